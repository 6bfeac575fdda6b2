"""What an action, or a move that might be made, does that a player would want to be told."""

from collections.abc import Iterable
from itertools import product, starmap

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
    """The card, and the one that it goes onto, may have been on other piles then."""
    card = carried(view, move)[0]
    sources = [move.source]
    if move.source != WASTE:
        piles = (WASTE, RESERVE, *COLUMNS)
        sources += [
            pile for pile in piles if card in earlier.offered(pile) and card not in view.offered(pile)
        ]
    targets = [move.target]
    if move.target in COLUMNS:
        parent = view.up[move.target][-1:]
        targets = [column for column in (move.target, *COLUMNS) if earlier.up[column][-1:] == parent]
    moves = starmap(Move, product(sources, targets))
    return next((each for each in moves if carried(earlier, each)[:1] == (card,)), None)


def _takes_whole_run(view: View, move: Move) -> bool:
    return move.source in COLUMNS and carried(view, move) == view.up[move.source]
