"""Piles, moves, and the exact notation that records use."""

from typing import NamedTuple

from engine.cards import SUITS
from engine.errors import Unreadable, quote

# Piles are small integers, so that a column is also its own index.
COLUMNS = range(10)
WASTE, RESERVE, HOME, STOCK = range(10, 14)
# HOME is a target only: a card that comes back names its suit's foundations.
FOUNDATIONS = range(14, 14 + len(SUITS))

SOURCES = (WASTE, RESERVE, *COLUMNS, *FOUNDATIONS)
TARGETS = (HOME, *COLUMNS, RESERVE)
PILE_CODES = (*(str(column + 1) for column in COLUMNS), "w", "r", "f", "d", "fc", "fs", "fh", "fd")


class Move(NamedTuple):
    source: int
    target: int

    def __str__(self) -> str:
        return "d" if self == DRAW else f"{PILE_CODES[self.source]}-{PILE_CODES[self.target]}"


DRAW = Move(STOCK, WASTE)
_BY_CODE = {str(move): move for move in (DRAW, *(Move(s, t) for s in SOURCES for t in TARGETS))}


def parse_move(code: str) -> Move:
    try:
        return _BY_CODE[code]
    except KeyError:
        raise Unreadable(f"{quote(code)} is not a move. Moves look like 3-7, w-f or d.") from None


def pile_name(pile: int) -> str:
    if pile in COLUMNS:
        return f"column {pile + 1}"
    return {WASTE: "the waste", RESERVE: "the reserve", STOCK: "the stock"}.get(pile, "the foundation")
