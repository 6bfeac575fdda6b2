"""How often a second plain player wins each level, and what each kind costs to make."""

import argparse
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.figures import mean
from bot.service.making import make_deal
from engine.coach.levels import Level
from engine.variants import VARIANTS, Variant
from testkit.casual import casual_win

GAMES_OF_A_DEAL = 10


def trial(variant: Variant, level: Level, number: int) -> tuple[float, float]:
    """The seconds that a fresh deal took to make, and the share of its games that were won."""
    start = time.process_time()
    game = make_deal(variant, level)
    seconds, chance = time.process_time() - start, random.Random(number)
    return seconds, statistics.fmean(casual_win(game.position, chance) for _ in range(GAMES_OF_A_DEAL))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="of each kind")
    deals = parser.parse_args().deals
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS.values():
            for level in Level:
                costs, wins = zip(*pool.map(partial(trial, variant, level), range(deals)), strict=True)
                print(
                    f"{variant.name}, {level}: won {mean(wins, '.1%')}; made in {mean(costs, '.1f')} s",
                    flush=True,
                )


if __name__ == "__main__":
    main()
