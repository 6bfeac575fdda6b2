"""One secret deal for each variant and UTC day."""

import asyncio
from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from typing_extensions import deprecated

from bot.errors import Refusal
from bot.records import Actor, Contest, ContestKind, SavedGame, Table
from bot.service import league
from bot.service.attempts import enter
from bot.service.calendar import GRACE_SECONDS as GRACE_SECONDS
from bot.service.calendar import day_end as day_end  # type: ignore[deprecated]
from bot.service.calendar import week_end, week_of
from bot.service.closing import spent_attempt
from bot.service.context import Context
from bot.service.deals import DAILY_PUZZLE, Deals, daily_shelf
from bot.service.kinds import kind_of
from bot.service.play import Play, Ref
from bot.standings import LeagueLine, Page, Wanted
from bot.store import claims, contests, dailies, games, pruning, server_days
from bot.store import league as league_queries
from bot.store.database import Connection
from bot.store.deals import Shelf
from engine.coach.levels import Level
from engine.phrases import phrase
from engine.variants import VARIANTS, Variant

KEPT_DAYS = 14
_DAYS_AT_A_TIME = 100
_EVERYONE = Wanted(limit=2**31 - 2)

Standings = dict[Variant, list[tuple[int, SavedGame]]]
DailyPages = dict[Variant, Page[SavedGame]]


class Recap(NamedTuple):
    """A server's day, once it is final."""

    day: date
    pages: DailyPages
    streak: int
    league: Page[LeagueLine]

    @property
    def ends_the_week(self) -> bool:
        return self.day == week_end(self.day)


class Daily:
    """Deals each day's games, and settles each server's day when it is over."""

    def __init__(self, context: Context, deals: Deals) -> None:
        self._context, self._deals = context, deals
        # Whoever comes first makes a day's deal, and the others wait for that one.
        self._making: defaultdict[Shelf, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def play(self, actor: Actor, variant: Variant) -> Table:
        today = self._context.today()
        contest = await self._contest(today, daily_shelf(today, variant))
        async with self._context.database.transaction() as connection:
            table = await enter(connection, actor, contest, self._context.clock())
            if actor.guild_id and await dailies.seat(connection, actor, contest.id) and table.saved.has_moved:
                # An attempt begun in another server joins this one's standings as it stands.
                await dailies.rank(connection, table.saved)
                await league.take_part(connection, actor, today)
                await league.post_changed(connection, actor.guild_id, today, table.now)
        return table

    async def puzzle(self, actor: Actor) -> Table:
        contest = await self._contest(self._context.today(), DAILY_PUZZLE)
        async with self._context.database.transaction() as connection:
            return await enter(connection, actor, contest, self._context.clock())

    async def has_finished_puzzle(self, actor: Actor) -> bool:
        now = self._context.clock()
        async with self._context.database.read() as connection:
            if not (contest := await _dealt(connection, self._context.today(), DAILY_PUZZLE)):
                return False
            table = await games.attempt(connection, actor.id, contest.id, now)
            spent = spent_attempt(contest.id, claims.mark_on(connection, actor.id))
            return table.has_ended if table else await claims.is_held(connection, spent, now)

    async def levels(self, day: date) -> dict[Variant, Level | None]:
        """Of the day's deals, which are made now if nobody has asked for them yet."""
        return {
            variant: (await self._contest(day, daily_shelf(day, variant))).level
            for variant in VARIANTS.values()
        }

    async def share(self, actor: Actor, ref: Ref) -> Table:
        """An attempt whose figures its player may post."""
        table = await Play(self._context).table(actor, ref)
        if not table.contest or kind_of(table.contest).has_card:
            raise Refusal(phrase("Only a daily can be shared."))
        await self._context.only_once(f"share:{table.saved.id}")
        return table

    async def pages(self, guild_id: int, day: date, wanted: Wanted) -> DailyPages:
        pages: DailyPages = {}
        async with self._context.database.snapshot() as connection:
            for variant in VARIANTS.values():
                contest = await dailies.load(connection, day, variant)
                pages[variant] = (
                    await dailies.page(connection, guild_id, contest.id, wanted) if contest else Page()
                )
        return pages

    async def standings(self, guild_id: int, day: date, wanted: Wanted = _EVERYONE) -> Standings:
        return {variant: [*page.lines] for variant, page in (await self.pages(guild_id, day, wanted)).items()}

    async def recap(self, guild_id: int, day: date) -> Recap:
        pages = await self.pages(guild_id, day, Wanted())
        async with self._context.database.read() as connection:
            streak = (await server_days.load(connection, guild_id, day)).streak
            return Recap(
                day, pages, streak, await league_queries.page(connection, guild_id, week_of(day), Wanted())
            )

    async def settle_days(self) -> None:
        """Make final every server's days on which no more can be played."""
        database, now = self._context.database, self._context.clock()
        first_open = self._context.calendar.day_of(now - GRACE_SECONDS)
        while True:
            async with database.read() as connection:
                days = await server_days.unsettled(connection, first_open, _DAYS_AT_A_TIME)
            if not days:
                return
            for server_day in days:
                async with database.transaction() as connection:
                    await league.settle(connection, server_day, now)

    async def prune(self) -> None:
        async with self._context.database.write(patient=True) as connection:
            await pruning.prune(connection, self._context.today() - timedelta(KEPT_DAYS))

    async def set_channel(self, guild_id: int, channel_id: int | None) -> None:
        """Posts begin tomorrow."""
        async with self._context.database.transaction() as connection:
            await dailies.set_channel(connection, guild_id, channel_id, self._context.today())

    async def channel(self, guild_id: int) -> int | None:
        async with self._context.database.read() as connection:
            return await dailies.channel(connection, guild_id)

    @deprecated("Use News.queue_posts.")
    async def channels_due(self, day: date, limit: int) -> list[tuple[int, int]]:
        async with self._context.database.read() as connection:
            return await dailies.channels_due(connection, day, limit)

    @deprecated("Use News.queue_posts.")
    async def mark_posted(self, guild_id: int, day: date) -> None:
        async with self._context.database.write() as connection:
            await dailies.mark_posted(connection, guild_id, day)  # type: ignore[deprecated]

    async def _contest(self, day: date, shelf: Shelf) -> Contest:
        """If two processes make a day's deal at once, the database keeps one."""
        async with self._making[shelf]:
            while True:
                async with self._context.database.read() as connection:
                    if contest := await _dealt(connection, day, shelf):
                        return contest
                deal = await self._deals.for_contest(shelf, day)
                new = Contest(
                    id=0,
                    kind=_kind(shelf),
                    variant=shelf.variant,
                    seed=deal.seed,
                    secret=True,
                    deadline=self._context.calendar.final_at(day),
                    day=day,
                    level=deal.level,
                    setup=deal.setup,
                )
                async with self._context.database.write() as connection:
                    await contests.add(connection, new)


def _kind(shelf: Shelf) -> ContestKind:
    return ContestKind.PUZZLE if shelf == DAILY_PUZZLE else ContestKind.DAILY


async def _dealt(connection: Connection, day: date, shelf: Shelf) -> Contest | None:
    return await dailies.load(connection, day, shelf.variant, _kind(shelf))
