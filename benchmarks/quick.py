"""Quick games: the presses that they take, how often unlike players win them, and what they cost to make."""

import argparse
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.figures import mean, percentile, share
from benchmarks.presses import presses
from bot.service.deals.generate import make_deal
from engine.coach.hints import follow_hints
from engine.coach.levels import Level
from engine.position import View
from engine.variants import VARIANTS, Variant
from tests.support.casual import beginner_win, casual_win, random_win

GAMES_OF_A_DEAL = 6
AIM = range(25, 46)
PLAYERS = {
    "casual": partial(casual_win, take_backs=2),
    "casual, no take-back": casual_win,
    "beginner": partial(beginner_win, take_backs=2),
    "beginner, no take-back": beginner_win,
    "random buttons": random_win,
}


class Trial(NamedTuple):
    seconds: float
    start: View
    presses: int
    wins: dict[str, float]


def trial(variant: Variant, number: int) -> Trial:
    start = time.process_time()
    game = make_deal(variant, Level.QUICK)
    seconds = time.process_time() - start
    chance = random.Random(number)
    wins = {
        name: statistics.fmean(win(game.position, chance) for _ in range(GAMES_OF_A_DEAL))
        for name, win in PLAYERS.items()
    }
    return Trial(seconds, game.view, presses(follow_hints(game), single=False), wins)


def report(trials: list[Trial]) -> None:
    counts = [each.presses for each in trials]
    print(f"  presses: median {statistics.median(counts):g}, from {min(counts)} to {max(counts)}")
    print(f"  {AIM[0]} to {AIM[-1]} presses: {share(sum(count in AIM for count in counts), len(trials))}")
    for name in PLAYERS:
        print(f"  {name}: wins {mean([each.wins[name] for each in trials], '.0%')}")
    views = [each.start for each in trials]
    print(f"  a King in the reserve: {share(sum(bool(view.reserve) for view in views), len(trials))}")
    sizes = [(view.cards_home, view.cards_down, view.stock_size, len(view.waste)) for view in views]
    medians = map(statistics.median, zip(*sizes, strict=True))
    print("  median start: {:g} home, {:g} face down, {:g} in the stock, {:g} in the waste".format(*medians))
    costs = [each.seconds for each in trials]
    print(f"  seconds to make: mean {mean(costs, '.1f')}; 95% within {percentile(costs, 0.95):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="of each variant")
    games = parser.parse_args().games
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS.values():
            print(variant.name, flush=True)
            report([*pool.map(partial(trial, variant), range(games))])


if __name__ == "__main__":
    main()
