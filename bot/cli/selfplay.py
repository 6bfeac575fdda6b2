"""`batsford selfplay`: deals played by the hints alone."""

import sys

from engine.coach.hints import follow_hints
from engine.game import Game
from engine.record import write_record
from engine.variants import VARIANTS

_LINES_APART = 25


def main(variant: str, seeds: range) -> int:
    wins = 0
    total = seeds.stop - seeds.start
    for played, seed in enumerate(seeds, 1):
        game = follow_hints(Game(VARIANTS[variant], seed))
        wins += game.view.won
        print(write_record(game))
        progress = f"{played:,} of {total:,} played, {wins:,} won ({wins / played:.1%})"
        if sys.stderr.isatty() and not sys.stdout.isatty() and played < total:
            print(progress, end=" \r", file=sys.stderr, flush=True)
        elif played == total or played % _LINES_APART == 0:
            print(progress, file=sys.stderr)
    return 0
