"""Moves that can be made for the player because they cannot cost the game."""

from collections.abc import Iterator
from functools import lru_cache

from engine.cards import Card
from engine.moves import COLUMNS, DRAW, HOME, RESERVE, WASTE, Move
from engine.position import Foundations, Position, View
from engine.rules import carried, play
from engine.variants import Variant


def is_safe(variant: Variant, foundations: Foundations, card: Card) -> bool:
    """Whether the card can go home, and no card still out could ever need it on the table."""
    rank, suit = card
    if foundations[suit][1] != rank - 1:
        return False
    other_colour = min(foundations[suit ^ 2][1], foundations[suit ^ 3][1])
    if other_colour >= rank - 2 and foundations[suit ^ 1][1] >= rank - 3:
        return True
    return not variant.cards_come_back and other_colour >= rank - 1


def is_automatic(view: View, move: Move) -> bool:
    """Whether autoplay would make this move."""
    return move.target == HOME and is_safe(view.variant, view.foundations, carried(view, move)[0])


def safe_move(view: View) -> Move | None:
    for card, move in _moves_home(view):
        if is_safe(view.variant, view.foundations, card):
            return move
    return None


def autoplay(position: Position) -> tuple[Position, list[Move]]:
    moves = []
    while move := safe_move(position.view):
        position = play(position, move)
        moves.append(move)
    return position, moves


def finishing_moves(view: View) -> list[Move]:
    """Moves that sweep every card home, or none if that is not sure to win from what has been seen."""
    if view.cards_unseen:
        return []
    position = Position(view, ((),) * len(COLUMNS), view.seen_stock)
    moves = []
    while not position.view.won:
        lowest = min(_moves_home(position.view), default=None, key=lambda option: option[0].rank)
        if lowest is None and not position.view.can_draw:
            return []
        moves.append(lowest[1] if lowest else DRAW)
        position = play(position, moves[-1])
    return moves


def can_finish(view: View) -> bool:
    return not view.cards_unseen and _sweep_wins(view)


# One table asks several times.
@lru_cache(maxsize=64)
def _sweep_wins(view: View) -> bool:
    return bool(finishing_moves(view))


def _moves_home(view: View) -> Iterator[tuple[Card, Move]]:
    for source, pile in ((WASTE, view.waste), (RESERVE, view.reserve), *enumerate(view.up)):
        if pile and view.can_go_home(pile[-1]):
            yield pile[-1], Move(source, HOME)
