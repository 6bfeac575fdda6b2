"""What every service works with."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date

from cachetools import LRUCache

from bot.db import leases
from bot.db.database import Database
from bot.errors import Refusal
from bot.model.calendar import Calendar
from bot.model.game import StoredGame
from bot.model.server import Server
from bot.service.servers import queries as server_queries
from bot.workers.pool import Priority, WorkerFailed, Workers
from bot.workers.searches import solve_briefly
from engine.coach.solver import Solution, Verdict
from engine.phrases import phrase
from engine.position import Position

DOUBLE_TAP_SECONDS = 10
_LEASE_SECONDS = 60
_REMEMBERED_SERVERS = 5000
# Workers yield to presses, so on a busy machine a search takes many times its budget.
_OVERRUN_FACTOR = 15


@dataclass
class Context:
    """The database, the clock and the workers."""

    database: Database
    clock: Callable[[], float]
    # Hints have workers of their own, so that they never wait behind the solver.
    hint_workers: Workers
    slow_workers: Workers
    # These make the stock of deals and take harder looks, in time that nothing else wants.
    idle_workers: Workers

    # A server's interactions all reach one process, so its own changes are the only ones to follow.
    known_servers: LRUCache[int, Server] = field(
        default_factory=lambda: LRUCache(_REMEMBERED_SERVERS), repr=False
    )

    # Games with a lower id are from before this start, and may have had a life that a restore has lost.
    first_unused_number: int = 0

    def next_revision(self, stored: StoredGame) -> int:
        """One that no button holds, even from such a lost time."""
        if stored.id < self.first_unused_number:
            return max(stored.revision + 1, self.first_unused_number)
        return stored.revision + 1

    def today(self) -> date:
        """The date by UTC. For a player's day, ask the `Calendar` of their server."""
        return Calendar().day_of(self.clock())

    async def server(self, guild_id: int | None) -> Server | None:
        """A server's settings, remembered. A job, which any process may run, must read them afresh."""
        if guild_id and guild_id not in self.known_servers:
            async with self.database.read() as connection:
                return self.known_servers.setdefault(
                    guild_id, await server_queries.load(connection, guild_id)
                )
        return self.known_servers[guild_id] if guild_id else None

    async def day_in(self, guild_id: int | None) -> date:
        return Calendar.of(await self.server(guild_id)).day_of(self.clock())

    async def solve(
        self, position: Position, seconds: float, priority: Priority = Priority.SEARCH
    ) -> Solution:
        try:
            return await self.slow_workers.run(
                seconds * _OVERRUN_FACTOR, solve_briefly, position, seconds, priority=priority
            )
        except WorkerFailed:
            return Solution(Verdict.UNKNOWN)

    async def start_cooldown(self, name: str, seconds: int) -> bool:
        """True for the first process that asks, and then for none until this time has passed."""
        async with self.database.write() as connection:
            return await leases.take(connection, name, self.clock(), seconds)

    async def only_once(self, what: str) -> None:
        """Keep a double tap from posting twice."""
        if not await self.start_cooldown(what, DOUBLE_TAP_SECONDS):
            raise Refusal(phrase("You have just posted that."))

    @asynccontextmanager
    async def lease(self, name: str) -> AsyncIterator[bool]:
        """Whether this task has a piece of work to itself. If its process dies, the lease runs out."""
        held = await self.start_cooldown(name, _LEASE_SECONDS)
        try:
            yield held
        finally:
            if held:
                async with self.database.write() as connection:
                    await leases.release(connection, name)
