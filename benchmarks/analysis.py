"""How near the analysis comes to the last position that a much longer search can win. Needs a C compiler."""

import argparse
import asyncio
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import count, islice

from benchmarks.figures import share
from bot.service.analysis import analyse
from bot.service.searches import solve_briefly
from engine.coach.hints import follow_hints
from engine.coach.solver import Solution
from engine.coach.tuned import solver_weights
from engine.game import Game
from engine.position import Position
from engine.variants import BATSFORD
from testkit.mirror import Mirror

NEAR_MOVES = 5
REFERENCE_STATES = 450_000
mirror = cache(Mirror)


async def solve(position: Position, seconds: float) -> Solution:
    return solve_briefly(position, seconds)


def shortfall(game: Game) -> tuple[int, float]:
    """By how many moves the reference does better, if that is not near; and the analysis's seconds."""
    start = time.process_time()
    _, last_won, first_lost, _ = asyncio.run(analyse(game, solve))
    seconds = time.process_time() - start
    reached = 0 if last_won is None else game.rewind(last_won).move_count
    # The reference tries every position between, from the last one back.
    for later in map(
        game.rewind, reversed(range(len(game.actions) + 1 if first_lost is None else first_lost))
    ):
        if later.move_count <= reached + NEAR_MOVES:
            break
        if mirror().can_win(later.position, solver_weights(game.variant), REFERENCE_STATES):
            return later.move_count - reached, seconds
    return 0, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="that the hints lose")
    parser.add_argument("--first-seed", type=int, default=2001, help="the analysis was tuned on lower ones")
    options = parser.parse_args()
    played = (follow_hints(Game(BATSFORD, seed)) for seed in count(options.first_seed))
    lost = list(islice((game for game in played if not game.view.won), options.games))
    with ProcessPoolExecutor() as pool:
        misses, seconds = zip(*pool.map(shortfall, lost), strict=True)
    print(f"Within {NEAR_MOVES} moves: {share(misses.count(0), len(lost))}")
    print("Moves short, by seed:", {game.seed: miss for game, miss in zip(lost, misses, strict=True) if miss})
    print(f"Processor time: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
