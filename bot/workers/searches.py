"""Searches with a budget, as the workers and the command line run them."""

import gc
import time
from typing import NamedTuple

from engine.coach.hints import Hint, follow_hints, hint
from engine.coach.puzzles import short_win
from engine.coach.solver import Solution, Verdict, solve
from engine.game import Game
from engine.moves import Move
from engine.phrases import phrase
from engine.position import Position
from engine.variants import Variant


def solve_within(position: Position, seconds: float) -> Solution:
    """The budget is processor time, so a busy machine gives the same answers, only later."""
    end = time.process_time() + seconds
    # A search makes no garbage, and looking for some would take a fifth of its time.
    gc.disable()
    try:
        return solve(position, lambda: time.process_time() > end)
    finally:
        gc.enable()


def bot_log(variant: Variant, seed: int, start_log: str = "") -> str:
    """How the bot plays a deal: by the hints that need no solver."""
    return follow_hints(Game(variant, seed, start_log=start_log)).done


class Hindsight(NamedTuple):
    """What following the hints from some position comes to. The verdict is unknown if a search ran out."""

    first: Move | None
    verdict: Verdict


def play_the_hints(game: Game, seconds: float) -> Hindsight:
    """Follow them blind until no card is unseen. The solver then has so many seconds."""
    first = hint(game.view).move
    while game.view.cards_unseen:
        move = hint(game.view).move
        if not move:
            return Hindsight(first, Verdict.LOST)
        game = game.act([move], automatic=True)
    return Hindsight(first, solve_briefly(game.position, seconds).verdict)


def open_hint(game: Game, seconds: float) -> tuple[Solution, Hint | None]:
    """Solve a game with no card unseen. Unless that finds a win, it also gives the hint to show."""
    solution = solve_briefly(game.position, seconds)
    if solution.verdict == Verdict.WINNABLE:
        return solution, None
    return solution, _without_a_win(game, is_lost=solution.verdict == Verdict.LOST)


def solve_briefly(position: Position, seconds: float) -> Solution:
    """For a line that a player will follow: once no card is face down, a short one is looked for first."""
    if not position.view.cards_down and (line := short_win(position)):
        return Solution(Verdict.WINNABLE, tuple(line))
    return solve_within(position, seconds)


def _without_a_win(game: Game, *, is_lost: bool) -> Hint:
    """A puzzle is only for winning. In a game, more cards home are still worth having."""
    if not is_lost and game.is_puzzle:
        return Hint(None, phrase("I can't find a win from here."))
    if not is_lost:
        return hint(game.view)
    if not game.is_puzzle and follow_hints(game).view.cards_home > game.view.cards_home:
        reason = phrase("It can't be won from here, but this leads to more cards home.")
        return Hint(hint(game.view).move, reason)
    return Hint(None, phrase("It can't be won from here."))
