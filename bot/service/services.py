"""The one place where the services are built and joined."""

import hashlib
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.db import command_sync, copies, leases, pseudonyms, recovery
from bot.db.database import Connection, Database
from bot.db.migrate import migrate
from bot.service.account.erasure import Erasure
from bot.service.admin.service import Admin
from bot.service.challenges.blocking import Blocking
from bot.service.challenges.issuing import Issuing
from bot.service.challenges.notifications import Notices
from bot.service.challenges.service import Challenges
from bot.service.coach.deep_analysis import MAX_LOOKS, DeepAnalysis
from bot.service.coach.replays import Replays
from bot.service.coach.rivals import Rivals
from bot.service.coach.service import Coach
from bot.service.context import Context
from bot.service.daily.post_schedule import Posts
from bot.service.daily.service import Daily
from bot.service.deals.stock import Deals
from bot.service.notifications.inbox import Inbox
from bot.service.notifications.outbox import Outbox
from bot.service.play.lobby import Lobby
from bot.service.play.service import Play
from bot.service.players.names import Names
from bot.service.players.queries import blocks as block_queries
from bot.service.players.service import Players
from bot.service.servers import queries as server_queries
from bot.service.shared_tables.service import SharedTables
from bot.service.stats.service import Statistics
from bot.service.uptime import Uptime
from bot.workers.pool import Workers


class Services:
    """Every service, sharing one context."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.uptime = Uptime(context)
        self.outbox = Outbox(context)
        self.inbox = Inbox(context)
        self.players = Players(context)
        self.names = Names(context)
        self.deals = Deals(context)
        self.play = Play(context)
        self.lobby = Lobby(context, self.play, self.deals, self.players)
        self.shared_tables = SharedTables(context, self.deals)
        self.issuing = Issuing(context, self.deals)
        self.challenges = Challenges(context)
        self.notices = Notices(context)
        self.blocking = Blocking(context)
        self.daily = Daily(context, self.deals)
        self.posts = Posts(context)
        self.coach = Coach(context, self.play, self.lobby)
        self.deep_analysis = DeepAnalysis(context, self.coach)
        self.rivals = Rivals(context, self.lobby)
        self.replays = Replays(context, self.coach)
        self.stats = Statistics(context)
        self.admin = Admin(context)
        self.erasure = Erasure(context, self.players, self.names)

    async def begin_serving(self, token: str) -> None:
        """Once Discord has accepted the token, and before the first interaction."""
        context = self.context
        context.first_unused_number = recovery.first_unused_number(context.clock())
        async with context.database.transaction() as connection:
            await recovery.skip_used_ids(connection, context.first_unused_number)
            await recovery.drop_secret_deals(connection)
            key = await pseudonyms.lock_key(connection) or await _first_key(connection, token)
        context.database.use_key(key)
        self.uptime.watch()

    async def synced_digest(self, application_id: int) -> str | None:
        async with self.context.database.read() as connection:
            return (await command_sync.synced_digests(connection)).get(application_id)

    async def mark_synced(self, application_id: int, digest: str) -> None:
        async with self.context.database.write() as connection:
            await command_sync.mark_synced(connection, application_id, digest)

    async def forget_syncs(self) -> None:
        async with self.context.database.write() as connection:
            await command_sync.forget_syncs(connection)

    async def tidy_database(self) -> None:
        await self.context.database.checkpoint()
        if await self.context.start_cooldown("drop copies", 3600):
            await copies.drop_old(self.context.database, self.context.clock())

    async def drop_expired_leases(self) -> None:
        async with self.context.database.write() as connection:
            await leases.drop_expired(connection, self.context.clock())


async def _first_key(connection: Connection, token: str) -> bytes:
    """HMAC turns a key as long as a token into this digest, so hashes made with the token itself hold."""
    key = hashlib.sha256(token.encode()).digest()
    if not await pseudonyms.store_key(connection, key):
        await block_queries.drop_unnamed(connection)
        await server_queries.drop_unnamed(connection)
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
