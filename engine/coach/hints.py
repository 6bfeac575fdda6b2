"""Hints: a move and the reason for it, from the player's view alone."""

from typing import NamedTuple

from engine.autoplay import finishing_moves
from engine.coach.planner import Planner
from engine.coach.reasons import Reason, after, best_reason
from engine.coach.tuned import hint_weights
from engine.game import Game
from engine.moves import DRAW, Move
from engine.phrases import phrase
from engine.position import View
from engine.search.realise import realise
from engine.search.weights import Weights


class Hint(NamedTuple):
    """A move to make, if any helps, and a phrase that says why."""

    move: Move | None
    reason: str


def hint(view: View, weights: Weights | None = None) -> Hint:
    if advice := advise(view, weights):
        move, claim = advice
        return Hint(move, claim.reason(view, move))
    return Hint(
        None,
        phrase("Every card is home.") if view.won else phrase("I can't find a useful move from here."),
    )


def advise(view: View, weights: Weights | None = None) -> tuple[Move, Reason] | None:
    """The hint's move, and the claim that its reason makes."""
    line = _line(view, weights)
    return (line[0], best_reason(view, line)) if line else None


def follow_hints(game: Game, weights: Weights | None = None) -> Game:
    """Play on as a player would who took every hint, with safe moves made automatically."""
    while line := _line(game.view, weights):
        game = game.act(line[:1], automatic=True)
    return game


def _line(view: View, weights: Weights | None) -> list[Move]:
    """The moves that the hints will give, up to the first lasting gain."""
    if view.won:
        return []
    if finishing := finishing_moves(view):
        return finishing[:1]
    line: list[Move] = []
    for step in Planner(view, weights or hint_weights(view.variant)).plan():
        reached = after(view, line)
        assert reached
        line += realise(reached, step)
    if not line and view.can_draw:
        return [DRAW]
    return line
