"""How near the analysis comes to the last position that a much longer search can win. Needs a C compiler."""

import argparse
import asyncio
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import count, islice

from benchmarks.figures import share
from bot.service.coach.analysis import Analysis, analyse, look_harder
from bot.workers.searches import solve_briefly
from engine.coach.hints import follow_hints
from engine.coach.solver import Solution
from engine.coach.tuned import solver_weights
from engine.game import Game
from engine.position import Position
from engine.variants import BATSFORD
from tools.mirror import Mirror

NEAR_MOVES = 5
REFERENCE_STATES = 450_000
mirror = cache(Mirror)


async def solve(position: Position, seconds: float) -> Solution:
    return solve_briefly(position, seconds)


def trial(game: Game) -> tuple[int, float, int, float]:
    """The shortfall and the seconds of the analysis, and of a harder look if it fell short."""
    start = time.process_time()
    first = asyncio.run(analyse(game, solve))
    seconds, best = time.process_time() - start, reference(game, first)
    if not (miss := shortfall(game, first, best)):
        return 0, seconds, 0, 0
    start = time.process_time()
    deep = asyncio.run(look_harder(game, first))
    return miss, seconds, shortfall(game, deep, best), time.process_time() - start


def shortfall(game: Game, analysis: Analysis, best: int) -> int:
    """By how many moves the reference does better, if that is not near."""
    behind = best - (0 if analysis.last_won is None else game.rewind(analysis.last_won).move_count)
    return behind if behind > NEAR_MOVES else 0


def reference(game: Game, analysis: Analysis) -> int:
    """It tries every position that is left open, from the last one back."""
    end = len(game.actions) + 1 if analysis.first_lost is None else analysis.first_lost
    for later in map(game.rewind, reversed(range(end))):
        if not shortfall(game, analysis, later.move_count):
            break
        if mirror().can_win(later.position, solver_weights(game.variant), REFERENCE_STATES):
            return later.move_count
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="that the hints lose")
    parser.add_argument("--first-seed", type=int, default=3001, help="the analysis was tuned on lower ones")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    options = parser.parse_args()
    played = (follow_hints(Game(BATSFORD, seed)) for seed in count(options.first_seed))
    lost = list(islice((game for game in played if not game.view.won), options.games))
    with ProcessPoolExecutor(options.workers) as pool:
        columns = [*zip(*pool.map(trial, lost), strict=True)]
    for name, misses, seconds in (("The analysis", *columns[:2]), ("With a harder look", *columns[2:])):
        print(f"{name} is within {NEAR_MOVES} moves: {share(misses.count(0), len(lost))}")
        print(
            "Moves short, by seed:",
            {game.seed: miss for game, miss in zip(lost, misses, strict=True) if miss},
        )
        seconds = [*filter(None, seconds)] or [0]
        print(f"Processor time: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
