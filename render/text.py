"""The table as sentences, written to be heard in a screen reader."""

from engine.cards import CARDS_IN_PLAY, SUIT_NAMES, Cards, rank_name
from engine.moves import COLUMNS
from engine.position import View
from render.words import card_text, count


def table_text(view: View) -> str:
    columns = (f"Column {column + 1}: {_column(view, column)}." for column in COLUMNS)
    return "\n".join([*_upper_piles(view), *columns])


def alt_text(view: View) -> str:
    """The table within Discord's 1,024 characters: each run is given by its two ends."""
    columns = (f"{column + 1}: {_column(view, column, brief=True)}." for column in COLUMNS)
    return " ".join([*_upper_piles(view), "Columns.", *columns])


def waste_text(view: View, *, spoken: bool = False) -> str:
    if not view.waste:
        return "The waste is empty."
    cards = ", ".join(card_text(card, spoken) for card in reversed(view.waste))
    return f"The waste holds {count(len(view.waste), 'card')}, top first: {cards}."


def _upper_piles(view: View) -> list[str]:
    homes = (
        f"{name} "
        f"{' and '.join(rank_name(rank) if rank else 'empty' for rank in ranks) if ranks[0] else 'empty'}"
        for name, ranks in zip(SUIT_NAMES, view.foundations, strict=True)
    )
    waste = f"{count(len(view.waste), 'card')}, {view.waste[-1].name} on top" if view.waste else "empty"
    return [
        f"{view.cards_home} of {CARDS_IN_PLAY} cards home: {'; '.join(homes)}.",
        f"Stock: {count(view.stock_size, 'card')}, pass {view.pass_number} of {view.variant.passes}.",
        f"Waste: {waste}.",
        f"Reserve, top first: {_names(view.reserve[::-1])}." if view.reserve else "Reserve: empty.",
    ]


def _column(view: View, column: int, *, brief: bool = False) -> str:
    run = view.up[column]
    if not run:
        return "empty"
    cards = f"{run[0].name} down to {run[-1].name}" if brief and len(run) > 2 else _names(run)
    return f"{view.down[column]} face down, then {cards}" if view.down[column] else cards


def _names(cards: Cards) -> str:
    return ", ".join(card.name for card in cards)
