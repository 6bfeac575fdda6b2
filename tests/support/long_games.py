"""Games of any length, made by moving one card back and forth."""

from dataclasses import replace
from itertools import count, cycle, islice

from engine.game import Game
from engine.moves import COLUMNS, DRAW, Move
from engine.rules import legal_moves
from engine.variants import BATSFORD


def shuffled_to(moves: int) -> Game:
    """Its last move can be reversed, and it still has cards to draw."""
    for seed in count(1):
        game = Game(BATSFORD, seed)
        for first in (move for move in legal_moves(game.view) if move != DRAW and move.target in COLUMNS):
            start = game.act([first], automatic=True)
            for there in legal_moves(start.view):
                back = Move(there.target, there.source)
                if there.source in COLUMNS and there.target in COLUMNS and _returns(start, there, back):
                    rest = islice(cycle((str(there), str(back))), moves - start.move_count)
                    return replace(start, done=" ".join([start.done, *rest]))
    raise AssertionError


def _returns(start: Game, there: Move, back: Move) -> bool:
    moved = start.act([there], automatic=True)
    return back in legal_moves(moved.view) and moved.act([back], automatic=True).position == start.position
