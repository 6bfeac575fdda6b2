"""How often following the hints wins, how long a hint takes, and how many buttons such games need."""

import argparse
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.figures import percentile, share
from bot.cli.arguments import seed_range
from engine.choices import choices
from engine.coach.hints import hint
from engine.game import Game
from engine.variants import VARIANTS, Variant


class Outcome(NamedTuple):
    won: bool
    milliseconds: list[float]
    ordinary_moves: list[int]


# Three rows of five.
MOVE_BUTTONS = 15


def follow(variant: Variant, seed: int) -> Outcome:
    game, times, widths = Game(variant, seed), [], []
    while True:
        view, start = game.view, time.process_time()
        move = hint(view).move
        times.append((time.process_time() - start) * 1000)
        widths.append(len(choices(view).ordinary))
        if not move:
            return Outcome(view.won, times, widths)
        game = game.act([move], automatic=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default="1-1000")
    seeds = parser.parse_args().seeds
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS.values():
            outcomes = list(pool.map(partial(follow, variant), seeds, chunksize=10))
            times = [ms for outcome in outcomes for ms in outcome.milliseconds]
            widths = [width for outcome in outcomes for width in outcome.ordinary_moves]
            print(f"{variant.name}: won {share(sum(outcome.won for outcome in outcomes), len(seeds))}")
            print(
                f"  a hint: median {statistics.median(times):.1f} ms, 99% {percentile(times, 0.99):.0f} ms, "
                f"most {max(times):.0f} ms"
            )
            crowded = sum(width > MOVE_BUTTONS for width in widths)
            print(
                f"  ordinary moves: median {statistics.median(widths):.0f}, most {max(widths)}; "
                f"more than fit as buttons in {crowded:,} of {len(widths):,} positions"
            )


if __name__ == "__main__":
    main()
