"""Moves that belong together, and so get one button. They are found from the view alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.autoplay import safe_move
from engine.cards import KING, Card
from engine.choices import best_target
from engine.effects import turns_a_card
from engine.moves import COLUMNS, FOUNDATIONS, HOME, RESERVE, WASTE, Move
from engine.position import View
from engine.rules import carried, foresee

# A button's id has room for so many moves, with the automatic ones.
_LONGEST = 14


class Combo(NamedTuple):
    """`steps` are the player's own moves, each with the view before it. `moves` has autoplay's too."""

    steps: tuple[tuple[View, Move], ...] = ()
    moves: tuple[Move, ...] = ()
    then_draws: bool = False  # until a card can be played

    @classmethod
    def of(cls, view: View, move: Move) -> "Combo":
        """A move on its own."""
        return cls(((view, move),), (move,))

    @property
    def presses_saved(self) -> int:
        if self.then_draws:
            return len(self.steps)
        return len(self.steps) - 1

    @property
    def replaces_its_first(self) -> bool:
        """Whether that is a sideways move or a take-back, whose only point is the next."""
        view, move = self.steps[0]
        is_split = move.source in COLUMNS and carried(view, move) != view.up[move.source]
        is_aside = move.target in COLUMNS and (is_split or move.source in FOUNDATIONS)
        return is_aside and len(self.steps) == 2


def combos(view: View, ordinary: Sequence[Move], *, automatic: bool) -> list[Combo]:
    """All that can go home one after another, and what each of the other moves leads to."""
    before = _gains(view)
    found = [all_home(view, automatic=automatic)]
    for move in ordinary:
        found += _led_by(view, move, before, automatic)
    distinct = {(*sorted(each.moves), each.then_draws): each for each in reversed(found)}
    return [
        each for each in reversed(distinct.values()) if each.presses_saved > 0 and len(each.moves) <= _LONGEST
    ]


def all_home(view: View, *, automatic: bool) -> Combo:
    """Every card that can go home without a choice between twins, as far as the first that turns a card."""
    *_, longest = Combo(), *_home_runs(Combo(), view, set(), automatic)
    return longest


def _led_by(view: View, move: Move, before: dict[object, Move], automatic: bool) -> list[Combo]:
    """A move with what it makes possible; or with drawing on, if nothing else is left to do."""
    first, after = _step(Combo(), view, move, automatic)
    if not after:
        return []
    if runs := [*_home_runs(first, after, _free_already(view, move, after), automatic)]:
        # `all_home` has whatever follows a move home.
        return [] if move.target == HOME else [runs[0], runs[-1]]
    gains = _gains(after)
    if onward := _only_new_gain(move, after, before, gains):
        both, _ = _step(first, after, onward, False)
        return [both]
    if after.stock_size and _leaves_only_the_draw(move, gains):
        return [first._replace(then_draws=True)]
    return []


def _free_already(view: View, move: Move, after: View) -> set[tuple[Card, Move]]:
    """What could go home without this move, and so is not its point."""
    moved = {(card, home) for card, home in _homeward(after) if card in carried(view, move)}
    return {*_homeward(view), *moved}


def _only_new_gain(
    move: Move, after: View, before: dict[object, Move], gains: dict[object, Move]
) -> Move | None:
    """The move to a column that this one has made possible, if there is just one."""
    new = [each for key, each in gains.items() if key not in before and each.target != HOME]
    from_columns = [each for each in new if each.source in COLUMNS]
    # A King that could leave the reserve at once had no need to be parked.
    onward = from_columns or [each for each in new if each.source != move.target]
    if len(onward) != 1 or onward[0].target == RESERVE:
        return None
    card = carried(after, onward[0])[0]
    has_a_twin = any(each != onward[0] and carried(after, each)[0] == card for each in new)
    return None if has_a_twin else onward[0]


def _leaves_only_the_draw(move: Move, gains: dict[object, Move]) -> bool:
    if move.source in FOUNDATIONS:
        return False
    if move.source != WASTE:
        return not gains
    # A card that can go home from the table still can after the draw.
    return all(each.target == HOME and each.source != WASTE for each in gains.values())


def _home_runs(
    combo: Combo, view: View | None, left_alone: set[tuple[Card, Move]], automatic: bool
) -> Iterator[Combo]:
    """The combination with one more card sent home, then two, and so on."""
    while view and (move := _next_home(view, left_alone)):
        combo, view = _step(combo, view, move, automatic)
        if len(combo.moves) > _LONGEST:
            return
        yield combo


def _next_home(view: View, left_alone: set[tuple[Card, Move]]) -> Move | None:
    """The lowest goes first. One that turns a card goes last, since that ends the combination."""
    free = [*_homeward(view)]
    wanted = [
        (turns_a_card(view, move), card, move)
        for card, move in free
        if (card, move) not in left_alone and not _is_a_choice(view, card, free, left_alone)
    ]
    return min(wanted)[2] if wanted else None


def _is_a_choice(
    view: View, card: Card, free: list[tuple[Card, Move]], left_alone: set[tuple[Card, Move]]
) -> bool:
    """Whether both of a card's twins are free, and the combination could take only one."""
    twins = [move for each, move in free if each == card]
    if len(twins) < 2:
        return False
    has_one_place = view.foundations[card.suit].count(card.rank - 1) < 2
    is_one_left = any((card, move) in left_alone for move in twins)
    return has_one_place or is_one_left or all(turns_a_card(view, move) for move in twins)


def _step(combo: Combo, view: View, move: Move, automatic: bool) -> tuple[Combo, View | None]:
    """With a move and autoplay's after it, as far as the first that turns a card. Then there is no view."""
    steps = (*combo.steps, (view, move))
    made = [*combo.moves, move]
    while not turns_a_card(view, made[-1]):
        view = foresee(view, made[-1])
        if not (automatic and move.source not in FOUNDATIONS and (safe := safe_move(view))):
            return Combo(steps, (*made,)), view
        made.append(safe)
    return Combo(steps, (*made,)), None


def _gains(view: View) -> dict[object, Move]:
    """The moves that bring a card home, turn one, or play the waste or the reserve, by what each achieves."""
    gains: dict[object, Move] = {(card, move): move for card, move in _homeward(view)}
    wanted = {(run[-1].rank - 1, not run[-1].red) for run in view.up if run}
    heads = [(column, run[0]) for column, run in enumerate(view.up) if view.down[column]]
    for source, card in (*heads, *_loose_tops(view)):
        if (card.rank, card.red) in wanted or (card.rank == KING and () in view.up):
            gains[card, source] = Move(source, best_target(view, source, card))
        elif source == WASTE and carried(view, parking := Move(WASTE, RESERVE)):
            gains[card, parking] = parking
    return gains


def _loose_tops(view: View) -> list[tuple[int, Card]]:
    return [(source, pile[-1]) for source, pile in ((WASTE, view.waste), (RESERVE, view.reserve)) if pile]


def _homeward(view: View) -> Iterator[tuple[Card, Move]]:
    for source, pile in ((WASTE, view.waste), (RESERVE, view.reserve), *enumerate(view.up)):
        if pile and view.can_go_home(pile[-1]):
            yield pile[-1], Move(source, HOME)
