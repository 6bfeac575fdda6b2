"""Whether every reason that a hint gives is true and of use, by a checker with rules of its own."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from bot.cli.arguments import seed_range
from engine.game import Game
from engine.variants import VARIANTS
from testkit.reasons import verdicts


def judge(game: Game) -> list[tuple[str, bool]]:
    return [*verdicts(game, automatic=game.seed % 2 == 0)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default="1-250", help="each is played in both variants")
    games = [Game(variant, seed) for variant in VARIANTS.values() for seed in parser.parse_args().seeds]
    kinds, wrong = Counter[str](), 0
    with ProcessPoolExecutor() as pool:
        for game, judged in zip(games, pool.map(judge, games), strict=True):
            for number, (reason, holds) in enumerate(judged, 1):
                kinds[getattr(reason, "template", reason)] += 1
                if not holds:
                    wrong += 1
                    print(f"{game.variant.name} {game.seed}, hint {number}: {reason}")
    for template, count in kinds.most_common():
        print(f"{count:7,} {template}")
    print(f"{wrong} of {kinds.total():,} reasons in {len(games)} games are false or of no use")


if __name__ == "__main__":
    main()
