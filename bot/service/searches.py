"""Searches with a budget, as the workers and the command line run them."""

import gc
import time

from engine.coach.hints import follow_hints
from engine.coach.puzzles import short_win
from engine.coach.solver import Solution, Verdict, solve
from engine.game import Game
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


def bot_log(variant: Variant, seed: int, setup: str = "") -> str:
    """How the bot plays a deal: by the hints that need no solver."""
    return follow_hints(Game(variant, seed, setup=setup)).done


def solve_briefly(position: Position, seconds: float) -> Solution:
    """For a line that a player will follow: once no card is face down, a short one is looked for first."""
    if not position.view.cards_down and (line := short_win(position)):
        return Solution(Verdict.WINNABLE, tuple(line))
    return solve_within(position, seconds)
