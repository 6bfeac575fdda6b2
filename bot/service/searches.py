"""Searches with a budget, as the workers and the command line run them."""

import gc
import time

from engine.coach.hints import follow_hints
from engine.coach.solver import Solution, solve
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


def bot_log(variant: Variant, seed: int) -> str:
    """How the bot plays a deal: by the hints that players get."""
    return follow_hints(Game(variant, seed)).done
