"""How often two players that the grading does not use win each level, and what each kind costs to make."""

import argparse
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.figures import mean
from bot.service.deals.generate import make_deal
from engine.coach.levels import DEAL_LEVELS, Level
from engine.variants import VARIANTS, Variant
from tests.support.casual import beginner_win, casual_win

GAMES_OF_A_DEAL = 10


def trial(variant: Variant, level: Level, number: int) -> list[float]:
    """The seconds that a fresh deal took to make, and the share of its games that each player won."""
    start = time.process_time()
    game = make_deal(variant, level)
    seconds, chance = time.process_time() - start, random.Random(number)
    games = range(GAMES_OF_A_DEAL)
    wins = (statistics.fmean(win(game.position, chance) for _ in games) for win in (casual_win, beginner_win))
    return [seconds, *wins]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="of each kind")
    deals = parser.parse_args().deals
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS.values():
            for level in (*DEAL_LEVELS, Level.PUZZLE):
                results = pool.map(partial(trial, variant, level), range(deals))
                costs, casual, beginner = zip(*results, strict=True)
                print(
                    f"{variant.name}, {level}: casual {mean(casual, '.1%')}; "
                    f"beginner {mean(beginner, '.1%')}; made in {mean(costs, '.1f')} s",
                    flush=True,
                )


if __name__ == "__main__":
    main()
