"""Whether every reason that a hint gives is true and of use, by a checker with rules of its own."""

import argparse
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from bot.chat.coach.messages import hindsight_text
from bot.cli.arguments import seed_range
from bot.workers.searches import play_the_hints
from engine.autoplay import can_finish
from engine.game import Game
from engine.rules import legal_moves
from engine.variants import VARIANTS
from tests.support.casual import casual_game
from tests.support.reasons import is_true_in_hindsight, verdicts


def judge(game: Game) -> list[tuple[str, bool]]:
    """Each hint's reason, and what an analysis would say of the hints from one position of another game."""
    there = casual_game(game, random.Random(game.seed)).rewind(game.seed % 80)
    moves = legal_moves(there.view)
    judged = [*verdicts(game, automatic=game.seed % 2 == 0)]
    if moves and not can_finish(there.view):
        text = hindsight_text(there.view, moves[0], moves[-1], play_the_hints(there, 2))
        judged.append((text, is_true_in_hindsight(there, moves[0], moves[-1], text)))
    return judged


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
