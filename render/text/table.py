"""The table as sentences, written to be heard in a screen reader."""

from collections import Counter
from functools import lru_cache

from engine.cards import CARDS_IN_PLAY, Cards, rank_sign
from engine.moves import COLUMNS
from engine.phrases import PLAIN, SPOKEN, Language, current_language, rank_word, suit_word
from engine.position import View
from render.layout import NEXT_SHOWN, WASTE_WHOLE

# Without it, a line may break between two signs.
_JOINER = "\u2060"

say = SPOKEN.say
say_count = SPOKEN.say_count


def table_text(view: View, start_home: int = 0) -> str:
    columns = (
        say("Column {number}: {cards}.", number=column + 1, cards=_column(view, column)) for column in COLUMNS
    )
    return "\n".join([*_upper_piles(view, start_home, WASTE_WHOLE, NEXT_SHOWN), *columns])


def alt_text(view: View, start_home: int = 0) -> str:
    """The table within Discord's 1,024 characters: runs by their two ends, and other piles by their tops."""
    columns = (f"{column + 1}: {_column(view, column, brief=True)}." for column in COLUMNS)
    return " ".join([*_upper_piles(view, start_home, 2, 1), say("Columns."), *columns])


def waste_text(view: View, *, spoken: bool) -> str:
    if not view.waste:
        return say("The waste is empty.")
    return (SPOKEN if spoken else PLAIN).say_count(
        "The waste holds {count} card: {cards}.",
        "The waste holds {count} cards, top first: {cards}.",
        len(view.waste),
        cards=[*reversed(view.waste)],
    )


def unseen_text(view: View, *, spoken: bool) -> str:
    """Every card that has not appeared, by rank; and the whole stock, if it has been seen."""
    formatter = SPOKEN if spoken else PLAIN
    unseen = view.unseen
    if view.coming:
        coming = formatter.say("The stock, next first: {cards}.", cards=[*view.coming]) + "\n"
    else:
        coming = ""
    if not unseen:
        return coming + say("Every card has been seen.")
    ranks = []
    for rank, number in sorted(Counter(card.rank for card in unseen).items()):
        cards = [card for card in unseen if card.rank == rank]
        if spoken:
            suits = [suit_word(card.suit) for card in cards]
            ranks.append(say("{rank}: {number} ({suits})", rank=rank_word(rank), number=number, suits=suits))
        else:
            ranks.append(f"**{rank_sign(rank)}**\u00a0{_JOINER.join(str(card)[-1] for card in cards)}")
    return coming + say("Unseen, by rank: {ranks}.", ranks="; ".join(ranks))


def _upper_piles(view: View, start_home: int, waste_shown: int, next_shown: int) -> list[str]:
    homes = "; ".join(
        f"{SPOKEN.word(suit_word(suit))} {_foundations(*ranks)}"
        for suit, ranks in enumerate(view.foundations)
    )
    stock = say_count(
        "Stock: {count} card, pass {number} of {passes}.",
        "Stock: {count} cards, pass {number} of {passes}.",
        view.stock_size,
        number=view.pass_number,
        passes=view.variant.passes,
    )
    if view.coming:
        coming = " " + say("Next: {cards}.", cards=[*view.coming[:next_shown]])
    else:
        coming = ""
    return [
        say_count(
            "{count} of {cards} cards home: {suits}.",
            "{count} of {cards} cards home: {suits}.",
            max(view.cards_home - start_home, 0),
            cards=CARDS_IN_PLAY - start_home,
            suits=homes,
        ),
        stock + coming,
        _waste(view, waste_shown),
        say("Reserve, top first: {cards}.", cards=[*reversed(view.reserve)])
        if view.reserve
        else say("Reserve: empty."),
        say_count("{count} King unseen.", "{count} Kings unseen.", view.kings_unseen),
    ]


def _foundations(high: int, low: int) -> str:
    if not high:
        return say("empty")
    return say("{high} and {low}", high=rank_word(high), low=rank_word(low) if low else say("empty"))


def _waste(view: View, shown: int) -> str:
    if not view.waste:
        return say("Waste: empty.")
    top, *below = view.waste[::-1][:shown]
    return say_count(
        "Waste: {count} card, {top} on top.",
        "Waste: {count} cards, {top} on top, then {below}.",
        len(view.waste),
        top=top,
        below=below,
    )


def _column(view: View, column: int, *, brief: bool = False) -> str:
    return _column_in(current_language(), view.down[column], view.up[column], brief)


@lru_cache(maxsize=1024)
def _column_in(_language: Language, down: int, run: Cards, brief: bool) -> str:
    """Every picture is described, and a press changes one column or two."""
    if not run:
        return say("empty")
    is_cut = brief and len(run) > 2
    if is_cut:
        cards = say("{first} down to {last}", first=run[0], last=run[-1])
    else:
        cards = SPOKEN.argument([*run])
    if down:
        return say_count(
            "{count} face down, then {cards}",
            "{count} face down, then {cards}",
            down,
            cards=cards,
        )
    return cards
