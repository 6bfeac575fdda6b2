"""The legal moves, sorted into those that a player ordinarily wants and the rest."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.autoplay import is_safe
from engine.cards import KING, Card, Cards
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, HOME, RESERVE, Move
from engine.position import View
from engine.rules import carried, legal_moves, takes


class Choices(NamedTuple):
    """Every legal move but the draw. Both lists run in the order of the piles, which gives no advice."""

    ordinary: list[Move]
    other: list[Move]


def choices(view: View) -> Choices:
    found = Choices([], [])
    for move in legal_moves(view):
        if move != DRAW:
            (found.ordinary if _is_ordinary(view, move) else found.other).append(move)
    return found


def distinct(view: View, moves: Iterable[Move], besides: Iterable[Move] = ()) -> list[Move]:
    """Without those that come to the same as an earlier one, as one `besides`, or as no move at all."""

    def outcome(move: Move) -> object:
        source, target = move
        if target not in COLUMNS:
            return move
        is_idle = source in COLUMNS and view.is_rooted(source) and not view.up[target]
        return None if is_idle else (source, view.up[target][-1:])

    seen = {None, *map(outcome, besides)}
    kept = []
    for move in moves:
        if outcome(move) not in seen:
            seen.add(outcome(move))
            kept.append(move)
    return kept


def best_target(view: View, source: int, card: Card) -> int:
    """One of the columns that take a card. All are alike, but leaving bare what can go home saves a tap."""
    columns = (column for column in COLUMNS if column != source and takes(view, column, card))
    return min(columns, key=lambda column: bool(view.up[column]) and view.can_go_home(view.up[column][-1]))


def _is_ordinary(view: View, move: Move) -> bool:
    source, target = move
    if target == HOME:
        return True
    cards = carried(view, move)
    if source not in FOUNDATIONS and len(cards) == 1 and is_safe(view.variant, view.foundations, cards[0]):
        # No other place can be better for it than home.
        return False
    if target == RESERVE and source in COLUMNS and view.is_rooted(source):
        # That only swaps a column for a place in the reserve, unless another King is waiting for one.
        return any(down and run[0].rank == KING for down, run in zip(view.down, view.up, strict=True))
    if target == RESERVE:
        return source not in FOUNDATIONS
    return _achieves_something(view, source, cards) and target == best_target(view, source, cards[0])


def _achieves_something(view: View, source: int, cards: Cards) -> bool:
    """Whether there is a point in moving these cards to a column."""
    if source in FOUNDATIONS:
        waiting = (*view.waste[-1:], *(run[0] for run in view.up if run))
        return any(card.fits_on(cards[0]) for card in waiting)
    if source in COLUMNS:
        left = view.up[source][: -len(cards)]
        # A sideways move changes nothing unless it bares a card that can go home.
        if left:
            return view.can_go_home(left[-1])
        return not view.is_rooted(source)
    return True
