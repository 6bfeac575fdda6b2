"""The one place where the services are built and joined."""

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
from bot.service.manners import Manners
from bot.service.news import News
from bot.service.play import Play
from bot.service.posts import Posts
from bot.service.rivals import Rivals
from bot.service.setup import Setup
from bot.service.together import SharedTables
from bot.service.untold import Untold
from bot.service.whereabouts import Whereabouts
from bot.service.workers import Workers
from bot.store import blocks, claims, gaps, servers
from bot.store.database import Database
from bot.store.migrate import migrate


class Services:
    """Every service, sharing one context."""

    def __init__(self, context: Context) -> None:
        self.context = context
        context.database.mark_with(context.key)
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
        # Released names, each for several of those above.
        self.manners = Manners(context)
        self.news = News(context)

    async def begin_serving(self) -> None:
        """Once Discord has accepted the token, and before the first interaction."""
        now = self.context.clock()
        async with self.context.database.transaction() as connection:
            await gaps.skip_used_ids(connection, now)
            await gaps.drop_doubtful_deals(connection, now)
            await gaps.note_served(connection, now)
            if await claims.note_key(connection, now):
                # These know a forgotten player by a hash, which a new token cannot make again.
                await blocks.drop_unnamed(connection)
                await servers.drop_unnamed(connection)

    async def note_served(self) -> None:
        async with self.context.database.write() as connection:
            await gaps.note_served(connection, self.context.clock())

    async def synced_digest(self, application_id: int) -> str | None:
        async with self.context.database.read() as connection:
            return (await claims.synced_digests(connection)).get(application_id)

    async def mark_synced(self, application_id: int, digest: str) -> None:
        async with self.context.database.write() as connection:
            await claims.mark_synced(connection, application_id, digest)

    async def forget_syncs(self) -> None:
        async with self.context.database.write() as connection:
            await claims.forget_syncs(connection)

    async def drop_expired_claims(self) -> None:
        async with self.context.database.write() as connection:
            await claims.drop_expired(connection, self.context.clock())


@asynccontextmanager
async def open_services(
    database: Database, workers: int = 1, clock: Callable[[], float] = time.time, key: str = ""
) -> AsyncIterator[Services]:
    quick = Workers(workers, max_jobs=64 * workers, niceness=5)
    slow = Workers(workers, max_jobs=24 * workers, niceness=10)
    # One makes deals, so a harder look needs a second.
    idle = Workers(2, max_jobs=2 + MAX_LOOKS, niceness=19)
    try:
        await migrate(database)
        yield Services(Context(database, clock, quick, slow, key.encode(), idle))
    finally:
        for pool in (quick, slow, idle):
            await pool.close()
        await database.close()
