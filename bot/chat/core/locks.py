"""Keeps each player's actions in order, and keeps any one player from crowding out the rest."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, NamedTuple

from cachetools import LRUCache

from bot.errors import Refusal
from engine.phrases import phrase

MAX_WAITING = 8
MAX_IN_HAND = 1000
_REMEMBERED_TABLES = 500


class Drawn(NamedTuple):
    """What a shared table's message was last made to show, and when its last few edits were asked for."""

    revision: int = -1
    times: tuple[float, ...] = ()


class Locks:
    """A lock for each player and each public message, and a bound on how many actions may wait."""

    def __init__(self) -> None:
        self._locks: dict[int, asyncio.Lock] = {}
        self._waiting: Counter[int] = Counter()
        self._drawing: dict[str, asyncio.Lock] = {}
        self._drawers: Counter[str] = Counter()
        self._in_hand = 0
        self.drawn = LRUCache[int, Drawn](_REMEMBERED_TABLES)  # by shared game
        self._closing = False
        self._idle = asyncio.Event()
        self._idle.set()

    @property
    def in_hand(self) -> int:
        return self._in_hand

    @property
    def is_closing(self) -> bool:
        return self._closing

    def refusal(self, player_id: int) -> Refusal | None:
        if self._closing:
            return Refusal(
                phrase("I'm restarting, so nothing was done. Your game is saved; try again in a moment.")
            )
        if self._waiting[player_id] >= MAX_WAITING:
            return Refusal(phrase("You're going too fast for me, so I skipped that one."))
        if self._in_hand >= MAX_IN_HAND:
            return Refusal(
                phrase("I'm overloaded, so nothing was done. Your game is saved; try again in a moment.")
            )
        return None

    @contextmanager
    def admit(self, player_id: int) -> Iterator[asyncio.Lock]:
        """Count an action as waiting, and give the lock that is its player's turn."""
        self._waiting[player_id] += 1
        self._in_hand += 1
        self._idle.clear()
        try:
            yield self._locks.setdefault(player_id, asyncio.Lock())
        finally:
            self._waiting[player_id] -= 1
            self._in_hand -= 1
            if not self._waiting[player_id]:
                del self._waiting[player_id], self._locks[player_id]
            if not self._in_hand:
                self._idle.set()

    @asynccontextmanager
    async def drawing(self, name: str) -> AsyncIterator[None]:
        """A turn at editing a public message."""
        self._drawers[name] += 1
        try:
            async with self._drawing.setdefault(name, asyncio.Lock()):
                yield
        finally:
            self._drawers[name] -= 1
            if not self._drawers[name]:
                del self._drawers[name], self._drawing[name]

    def is_drawing(self, name: str, besides: int = 0) -> bool:
        return self._drawers[name] > besides

    async def drain(self) -> None:
        """Refuse new actions, and wait for those in hand."""
        self._closing = True
        await self._idle.wait()


def locks_of(client: Any) -> Locks:
    locks: Locks = client.dispatcher.locks
    return locks
