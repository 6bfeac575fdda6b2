"""Where things lie on the table. One fixed size keeps the buttons below the picture still."""

from functools import cache
from typing import NamedTuple

Point = tuple[int, int]

WIDTH, HEIGHT = 800, 780
CARD_WIDTH, CARD_HEIGHT = 74, 86
CORNER = 7

HOME_Y = 6
RAIL_HEIGHT = 98
LABEL_Y = 102
TALON_Y = 134
NUMBER_Y = 225
COLUMN_Y = 257

WASTE_SLOT = 1
RESERVE_SLOT = 8
HOME_SLOT = 2
# The waste's top card, and the edges of those below it.
WASTE_SHOWN = 14
EDGE_WIDTH, EDGE_HEIGHT = 35, 72
# The stock's next cards, once it has been seen.
NEXT_SHOWN = 7
CHIP_WIDTH, CHIP_HEIGHT = 55, 28
# The last face-down card shows enough of itself to carry their number.
COUNT_HEIGHT = 24
_ROOMY_UP = 39
_ROOMY_DOWN = 6
_RESERVE_STEP = 39


def slot_x(slot: int) -> int:
    return 7 + slot * 79


def waste_edge(depth: int) -> Point:
    """Of the card that lies so far below the top one."""
    return slot_x(WASTE_SLOT + 1) + 2 + (depth - 1) * EDGE_WIDTH, TALON_Y + (CARD_HEIGHT - EDGE_HEIGHT) // 2


def reserve_place(place: int) -> Point:
    """Parked Kings overlap as the waste does, because only the last can leave."""
    return slot_x(RESERVE_SLOT) + 1 + place * _RESERVE_STEP, TALON_Y


class Spread(NamedTuple):
    """The top edge of each card of a column."""

    down: tuple[int, ...]
    up: tuple[int, ...]


@cache
def spread(down: int, up: int) -> Spread:
    """Fan a column out, closing up the face-down cards and then the others if it would not fit."""
    room = HEIGHT - 4 - COLUMN_Y - CARD_HEIGHT - (COUNT_HEIGHT if down else 0)
    down_gaps = max(down - 1, 0)
    up_gaps = max(up - 1, 0)
    down_step = min(max((room - up_gaps * _ROOMY_UP) // max(down_gaps, 1), 2), _ROOMY_DOWN)
    up_step = min((room - down_gaps * down_step) // max(up_gaps, 1), _ROOMY_UP)
    first_up = COLUMN_Y + (down_gaps * down_step + COUNT_HEIGHT if down else 0)
    return Spread(
        tuple(COLUMN_Y + n * down_step for n in range(down)), tuple(first_up + n * up_step for n in range(up))
    )


def home_slot(suit: int, pile: int) -> Point:
    return slot_x(HOME_SLOT + 2 * suit + pile), HOME_Y
