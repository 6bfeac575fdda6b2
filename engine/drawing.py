"""Drawing on until there is something to do."""

from engine.autoplay import autoplay
from engine.cards import Card
from engine.choices import choices
from engine.moves import DRAW, TARGETS, WASTE, Move
from engine.position import Position, View
from engine.rules import carried, play


def draws_until_playable(position: Position, *, automatic: bool) -> list[Move]:
    """The moves as far as the draw that turns up a card which can be played, or else ends this pass.

    A card that autoplay takes is no reason to stop, unless that makes a new move possible.
    """
    moves = []
    before = position.view
    while True:
        moves.append(DRAW)
        position = play(position, DRAW)
        if not position.stock:
            return moves
        if not any(carried(position.view, Move(WASTE, target)) for target in TARGETS):
            continue
        after, safe = autoplay(position) if automatic else (position, [])
        if after.view.waste == position.view.waste or _on_offer(after.view) - _on_offer(before):
            return moves
        moves += safe
        position = after
        before = after.view


def _on_offer(view: View) -> set[tuple[Move, Card]]:
    return {(move, carried(view, move)[0]) for move in choices(view).ordinary}
