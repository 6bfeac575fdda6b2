"""The one place where the services are built and joined."""

import hashlib
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.service.blocking import Blocking
from bot.service.challenges import Challenges
from bot.service.coach import Coach
from bot.service.context import Context
from bot.service.daily import Daily
from bot.service.deals import Deals
from bot.service.errand_queue import ErrandQueue
from bot.service.harder import MAX_LOOKS, HarderLooks
from bot.service.homecoming import Homecomings
from bot.service.lobby import Lobby
from bot.service.lookback import Lookback
from bot.service.names import Names
from bot.service.play import Play
from bot.service.posts import Posts
from bot.service.rivals import Rivals
from bot.service.setup import Setup
from bot.service.together import SharedTables
from bot.service.untold import Untold
from bot.service.uptime import Uptime
from bot.service.whereabouts import Whereabouts
from bot.service.workers import Workers
from bot.store import blocks, claims, copies, gaps, servers
from bot.store.database import Connection, Database
from bot.store.migrate import migrate


class Services:
    """Every service, sharing one context."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.uptime = Uptime(context)
        self.names = Names(context)
        self.deals = Deals(context)
        self.play = Play(context)
        self.lobby = Lobby(context, self.play, self.deals)
        self.together = SharedTables(context, self.play, self.deals)
        self.coach = Coach(context, self.play, self.lobby)
        self.harder = HarderLooks(context, self.coach)
        self.challenges = Challenges(context, self.deals)
        self.blocking = Blocking(context)
        self.homecomings = Homecomings(context)
        self.whereabouts = Whereabouts(context)
        self.posts = Posts(context)
        self.errands = ErrandQueue(context)
        self.untold = Untold(context)
        self.daily = Daily(context, self.deals)
        self.setup = Setup(context)
        self.rivals = Rivals(context, self.lobby)
        self.lookback = Lookback(context, self.coach)

    async def begin_serving(self, token: str) -> None:
        """Once Discord has accepted the token, and before the first interaction."""
        context = self.context
        context.first_unused_number = gaps.first_unused_number(context.clock())
        async with context.database.transaction() as connection:
            await gaps.skip_used_ids(connection, context.first_unused_number)
            await gaps.drop_secret_deals(connection)
            key = await claims.lock_key(connection) or await _first_key(connection, token)
        context.database.mark_with(key)
        self.uptime.watch()

    async def synced_digest(self, application_id: int) -> str | None:
        async with self.context.database.read() as connection:
            return (await claims.synced_digests(connection)).get(application_id)

    async def mark_synced(self, application_id: int, digest: str) -> None:
        async with self.context.database.write() as connection:
            await claims.mark_synced(connection, application_id, digest)

    async def forget_syncs(self) -> None:
        async with self.context.database.write() as connection:
            await claims.forget_syncs(connection)

    async def tidy_database(self) -> None:
        await self.context.database.checkpoint()
        if await self.context.claim("drop copies", 3600):
            await copies.drop_old(self.context.database, self.context.clock())

    async def drop_expired_claims(self) -> None:
        async with self.context.database.write() as connection:
            await claims.drop_expired(connection, self.context.clock())


async def _first_key(connection: Connection, token: str) -> bytes:
    """HMAC turns a key as long as a token into this digest, so hashes made with the token itself hold."""
    key = hashlib.sha256(token.encode()).digest()
    if not await claims.store_key(connection, key):
        await blocks.drop_unnamed(connection)
        await servers.drop_unnamed(connection)
    return key


@asynccontextmanager
async def open_services(
    database: Database, workers: int = 1, clock: Callable[[], float] = time.time
) -> AsyncIterator[Services]:
    quick = Workers(workers, max_jobs=64 * workers, niceness=5)
    slow = Workers(workers, max_jobs=24 * workers, niceness=10)
    # One makes deals, so a harder look needs a second.
    idle = Workers(2, max_jobs=2 + MAX_LOOKS, niceness=19)
    try:
        await migrate(database)
        yield Services(Context(database, clock, quick, slow, idle))
    finally:
        for pool in (quick, slow, idle):
            await pool.close()
        await database.close()
