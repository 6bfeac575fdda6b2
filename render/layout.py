"""Where things lie on the table.

A phone scales the picture by its width, and a desktop by its height. So it is no taller than its cards need.
"""

from functools import cache
from typing import NamedTuple

from engine.position import View

Point = tuple[int, int]

WIDTH = 800
# Few, so that it seldom changes. The first is the tallest that a desktop shows at its full width.
HEIGHTS = (508, 576, 644, 712, 780)
CARD_WIDTH, CARD_HEIGHT = 74, 100
CORNER = 8
SHADOW = 4

HOME_Y = 8
HOME_HEIGHT = 64
LABEL_Y = 80
TALON_Y = 112
RAIL_HEIGHT = 222
NUMBER_Y = 237
COLUMN_Y = 252

HOME_SLOT = 2
WASTE_SLOT = 8
STOCK_SLOT = 9
# A waste is shown whole up to this many cards. Of a longer one, fewer are easier to read.
WASTE_WHOLE = 14
WASTE_TOP = 10
EDGE_HEIGHT = 80
_WIDEST_EDGE = 52
RESERVE_STEP = 39
# The stock's next cards, once it has been seen.
NEXT_SHOWN = 7
CHIP_WIDTH, CHIP_HEIGHT = 55, 28

# How much shows of a covered card: with all the room, and in the least that is comfortable.
_UP, _SNUG_UP = 41, 35
_DOWN, _SNUG_DOWN, _TIGHT_DOWN = 15, 6, 3


def slot_x(slot: int) -> int:
    return 7 + slot * 79


def home_slot(suit: int, pile: int) -> Point:
    return slot_x(HOME_SLOT + 2 * suit + pile), HOME_Y


def reserve_place(place: int) -> Point:
    """Parked Kings overlap as the waste does, with the free one on the right."""
    return slot_x(0) + place * RESERVE_STEP, TALON_Y


def waste_shown(size: int) -> int:
    return size if size <= WASTE_WHOLE else WASTE_TOP


def waste_step(shown: int) -> int:
    room = slot_x(WASTE_SLOT) - slot_x(2) - 6
    return min(room // max(shown - 1, 1), _WIDEST_EDGE)


def waste_edge(depth: int, shown: int) -> Point:
    """Of the card that lies so far below the top one. They zigzag, so that their ranks make no one number."""
    lift = 3 if depth % 2 == 0 else CARD_HEIGHT - EDGE_HEIGHT - 3
    return slot_x(WASTE_SLOT) - depth * waste_step(shown), TALON_Y + lift


def height_for(view: View) -> int:
    needed = max(
        down * _SNUG_DOWN + (len(run) - 1) * _SNUG_UP for down, run in zip(view.down, view.up, strict=True)
    )
    return next((height for height in HEIGHTS if needed <= _room(height)), HEIGHTS[-1])


class Spread(NamedTuple):
    """The top edge of each card of a column."""

    down: tuple[int, ...]
    up: tuple[int, ...]


@cache
def spread(down: int, up: int, height: int) -> Spread:
    """Fan a column out, closing up the face-down cards and then the others if it would not fit."""
    room = _room(height)
    gaps = max(up - 1, 0)
    down_step = min(max((room - gaps * _SNUG_UP) // max(down, 1), _TIGHT_DOWN), _DOWN)
    up_step = min((room - down * down_step) // max(gaps, 1), _UP)
    first_up = COLUMN_Y + down * down_step
    return Spread(
        tuple(COLUMN_Y + n * down_step for n in range(down)), tuple(first_up + n * up_step for n in range(up))
    )


def _room(height: int) -> int:
    return height - COLUMN_Y - CARD_HEIGHT - SHADOW - 2
