"""How many deals, and positions from the middle of hint-played games, the solver decides in its budget."""

import argparse
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.figures import share
from bot.cli.arguments import seed_range
from bot.workers.searches import solve_within
from engine.coach.hints import follow_hints
from engine.coach.solver import Verdict
from engine.deal import deal
from engine.game import Game
from engine.moves import DRAW
from engine.position import Position
from engine.variants import BATSFORD, VARIANTS

DRAWS = (10, 25, 40, 49)


def timed(seconds: float, position: Position) -> tuple[Verdict, float]:
    start = time.process_time()
    return solve_within(position, seconds).verdict, time.process_time() - start


def after_draws(seed: int) -> dict[int, Position]:
    game = follow_hints(Game(BATSFORD, seed))
    drawing = [number for number, action in enumerate(game.actions, 1) if action[0] == DRAW]
    return {draws: game.rewind(drawing[draws - 1]).position for draws in DRAWS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default="1-200")
    parser.add_argument("--seconds", type=float, default=2)
    args = parser.parse_args()
    solve = partial(timed, args.seconds)
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS.values():
            results = list(pool.map(solve, [deal(variant, seed) for seed in args.seeds]))
            wins = [seconds for verdict, seconds in results if verdict == Verdict.WINNABLE]
            print(
                f"{variant.name} deals: solved {share(len(wins), len(results))}, "
                f"median {statistics.median(wins):.2f} s"
            )
        games, decided = list(pool.map(after_draws, args.seeds)), 0
        for draws in DRAWS:
            verdicts = Counter(verdict for verdict, _ in pool.map(solve, [game[draws] for game in games]))
            decided += len(games) - verdicts[Verdict.UNKNOWN]
            print(
                f"Batsford after {draws} draws:",
                ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict),
            )
        print(f"Batsford mid-game: decided {share(decided, len(games) * len(DRAWS))}")


if __name__ == "__main__":
    main()
