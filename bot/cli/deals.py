"""`batsford deals`: deals of a level, made as the bot makes them."""

import sys

from bot.service.deals.generate import make_deal
from engine.coach.levels import Level
from engine.record import write_record
from engine.variants import VARIANTS


def main(variant: str, level: str, count: int) -> int:
    for made in range(1, count + 1):
        game = make_deal(VARIANTS[variant], Level(level))
        assert game
        print(write_record(game))
        print(f"{made:,} of {count:,} made", file=sys.stderr)
    return 0
