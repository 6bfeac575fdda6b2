"""What an action, or a move that might be made, does that a player would want to be told."""

from collections.abc import Iterable

from engine.moves import COLUMNS, RESERVE, WASTE, Move
from engine.position import View
from engine.rules import carried, foresee


def turns_a_card(view: View, move: Move) -> bool:
    return _takes_whole_run(view, move) and view.down[move.source] > 0


def empties_a_column(view: View, move: Move) -> bool:
    return _takes_whole_run(view, move) and not view.down[move.source]


def was_possible(earlier: View, view: View, moves: Iterable[Move]) -> bool:
    """Whether the same cards could have gone to the same places on an earlier table. No move is a draw."""
    for move in moves:
        same = _same_move(earlier, view, move)
        if not same:
            return False
        earlier = foresee(earlier, same)
        view = foresee(view, move)
    return True


def _same_move(earlier: View, view: View, move: Move) -> Move | None:
    """The card may have been on another pile then."""
    source, target = move
    if target in COLUMNS and earlier.up[target][-1:] != view.up[target][-1:]:
        return None
    card = carried(view, move)[0]
    if carried(earlier, move)[:1] == (card,):
        return move
    if source == WASTE:
        return None
    for pile in (WASTE, RESERVE, *COLUMNS):
        has_left = card in earlier.offered(pile) and card not in view.offered(pile)
        if has_left and carried(earlier, Move(pile, target))[:1] == (card,):
            return Move(pile, target)
    return None


def _takes_whole_run(view: View, move: Move) -> bool:
    return move.source in COLUMNS and carried(view, move) == view.up[move.source]
