"""Lists of players in order, as plain values."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, NamedTuple, TypeVar

from bot.servers import UTC
from engine.variants import BATSFORD, Variant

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


class LeagueLine(NamedTuple):
    """One player's week in one server."""

    name: str
    points: int


@dataclass(frozen=True)
class ServerDay:
    """One server's day of dailies, and its post."""

    guild_id: int
    day: date
    played: bool = False
    final: bool = False
    streak: int = 0  # days running on which someone here played; known once the day is final
    channel_id: int | None = None
    message_id: int | None = None
    edited_at: int = 0
    refused: bool = False
    zone: str = UTC
    variant: Variant = BATSFORD  # the one that scores
    final_at: int = 0


class Score(NamedTuple):
    """What the league needs to know of one attempt in one server."""

    contest_id: int
    player_id: int
    name: str
    merit: int  # higher is better
    won_unaided: bool
    is_benched: bool
    home: int = 0


class PlayedDay(NamedTuple):
    """An attempt at a daily in which a move was made, and the streak that it brought its player to."""

    game_id: int
    day: date
    zone: str
    streak: int
