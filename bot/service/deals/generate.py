"""Finding a deal of a given level. The workers and the command line both run this."""

import secrets
import time

from bot.workers.searches import solve_within
from engine.coach.levels import Level, has_level
from engine.coach.puzzles import find_puzzle, par_of
from engine.coach.quick import find_quick_game
from engine.coach.solver import Verdict
from engine.deal import MAX_SEED, SEED_DIGITS
from engine.game import Game
from engine.position import Position
from engine.variants import Variant

PROOF_SECONDS = 1.5
# The most presses that a daily puzzle may take.
DAILY_PAR = 14
_SHORT_SEEDS = 10**7 - 1


def random_seed(secret: bool = False) -> int:
    lowest, highest = (10 ** (SEED_DIGITS - 1), MAX_SEED) if secret else (1, _SHORT_SEEDS)
    return lowest + secrets.randbelow(highest - lowest + 1)


def make_deal(
    variant: Variant, level: Level, secret: bool = False, seconds: float = float("inf"), short: bool = False
) -> Game | None:
    """Try random deals until one will do, or this much processor time has gone."""
    end = time.process_time() + seconds
    while time.process_time() < end:
        deal = Game(variant, random_seed(secret))
        if level == Level.PUZZLE:
            puzzle = find_puzzle(deal)
            if puzzle and not (short and par_of(puzzle) > DAILY_PAR):
                return puzzle
        elif level == Level.QUICK:
            if quick := find_quick_game(deal):
                return quick
        elif has_level(deal, level, _can_be_won):
            return deal
    return None


def _can_be_won(position: Position) -> bool:
    return solve_within(position, PROOF_SECONDS).verdict == Verdict.WINNABLE
