"""Where a game leaves a winning line. One press can hold several moves, so that may be inside an action."""

from typing import NamedTuple

from engine.autoplay import is_automatic
from engine.game import Action, Game
from engine.moves import DRAW, Move
from engine.position import View
from engine.rules import carried, legal_moves


class Parting(NamedTuple):
    """`game` has had the harmless beginning of the action, and `played` is the rest of it."""

    game: Game
    played: Action
    wins: Action


def parting(game: Game, line: Game, actions: int) -> Parting:
    """For a game and a line that have so many actions in common."""
    there = game.rewind(actions)
    played = game.actions[actions]
    wins, *later = line.actions[actions:]
    found = Parting(there, played, wins)
    for number, move in enumerate(played[:-1], 1):
        after = there.act([move])
        if move == wins[0]:
            wins = wins[1:] or later.pop(0)
        elif not (is_automatic(there.view, move) and _still_stands(wins[0], there.view, after.view)):
            break
        there = after
        if not is_automatic(there.view, played[number]):
            found = Parting(there, played[number:], wins)
    return found


def _still_stands(move: Move, before: View, after: View) -> bool:
    return move == DRAW or (move in legal_moves(after) and carried(after, move) == carried(before, move))
