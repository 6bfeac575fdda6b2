"""Lists of players in order, as plain values."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")
PAGE_LENGTH = 10


class Wanted(NamedTuple):
    """Which lines of a list to read, and whose line to add."""

    offset: int = 0
    limit: int = PAGE_LENGTH
    reader: int | None = None

    @classmethod
    def page(cls, number: int, reader: int | None) -> "Wanted":
        return cls(max(number, 0) * PAGE_LENGTH, PAGE_LENGTH, reader)


@dataclass(frozen=True)
class Page(Generic[T]):
    """Part of a list of standings. Each line has its place, and ties share one."""

    lines: Sequence[tuple[int, T]] = ()
    more: bool = False
    own: tuple[int, T] | None = None  # the reader's line, on whichever page it stands
    beyond: int = 0  # how many lines follow, where they were counted
    tied_beyond: int = 0  # how many of those share first place


def ranked(entrants: Iterable[T], key: Callable[[T], Any]) -> list[tuple[int, int, T]]:
    """Each entrant's place, how many are behind them, and the entrant. A lower key is better; ties share."""
    in_order = sorted(entrants, key=key)
    keys = [*map(key, in_order)]
    return [
        (bisect_left(keys, own) + 1, len(keys) - bisect_right(keys, own), entrant)
        for own, entrant in zip(keys, in_order, strict=True)
    ]


def paged(lines: Sequence[tuple[int, T]], wanted: Wanted, player_of: Callable[[T], int]) -> Page[T]:
    """One page of a list that is all at hand."""
    end = wanted.offset + wanted.limit
    own = next((line for line in lines if player_of(line[1]) == wanted.reader), None)
    return Page(lines[wanted.offset : end], len(lines) > end, own)
