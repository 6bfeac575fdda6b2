"""A player's totals."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.variants import Variant


@dataclass(frozen=True)
class Career:
    """One player's results in one variant. A deal counts once, however often it is played."""

    variant: Variant
    games: int = 0
    wins: int = 0
    helped_wins: int = 0
    streak: int = 0
    best_streak: int = 0
    best_home: int = 0
    fewest_moves: int | None = None


class BoardLine(NamedTuple):
    """One player's results in one server and period. A harder win outranks any number of easier ones."""

    name: str
    wins: int
    helped_wins: int
    best_home: int
    hard_wins: int = 0
    medium_wins: int = 0
    hard_helped: int = 0


class ShortCareer(NamedTuple):
    """One player's puzzles, or their quick games. Neither are part of their `Career`."""

    played: int = 0
    won: int = 0
    helped: int = 0  # of those won
