"""Piles, moves, and the exact notation that records use."""

from functools import cache
from typing import NamedTuple

from engine.cards import SUITS
from engine.errors import Unreadable, quote
from engine.phrases import phrase

# Piles are small integers, so that a column is also its own index.
COLUMNS = range(10)
WASTE, RESERVE, HOME, STOCK = range(10, 14)
# HOME is a target only: a card that comes back names its suit's foundations.
FOUNDATIONS = range(14, 14 + len(SUITS))

SOURCES = (WASTE, RESERVE, *COLUMNS, *FOUNDATIONS)
TARGETS = (HOME, *COLUMNS, RESERVE)
PILE_CODES = (*(str(column + 1) for column in COLUMNS), "w", "r", "f", "d", "fc", "fs", "fh", "fd")
_PILE_NAMES = {
    WASTE: phrase("the waste"),
    RESERVE: phrase("the reserve"),
    STOCK: phrase("the stock"),
    HOME: phrase("the foundation"),
}


class Move(NamedTuple):
    """From one pile to another. The target decides which cards go."""

    source: int
    target: int

    def __str__(self) -> str:
        if self == DRAW:
            return "d"
        return f"{PILE_CODES[self.source]}-{PILE_CODES[self.target]}"


DRAW = Move(STOCK, WASTE)
_BY_CODE = {str(move): move for move in (DRAW, *(Move(s, t) for s in SOURCES for t in TARGETS))}


def parse_move(code: str) -> Move:
    try:
        return _BY_CODE[code]
    except KeyError:
        raise Unreadable(
            phrase("{text} is not a move. Moves look like 3-7, w-f or d.", text=quote(code))
        ) from None


@cache
def pile_name(pile: int) -> str:
    if pile in COLUMNS:
        return phrase("column {number}", number=pile + 1)
    return _PILE_NAMES.get(pile, _PILE_NAMES[HOME])
