"""When each server's daily post is due, and how posting it went."""

from dataclasses import replace
from datetime import date, timedelta

from bot.db.database import Connection
from bot.model.calendar import Calendar
from bot.model.daily import ServerDay
from bot.model.outbox import DayJob, Task
from bot.model.server import Server
from bot.service.context import Context
from bot.service.daily.days import blank_day, change_day, load_days
from bot.service.daily.queries import dailies as daily_queries
from bot.service.daily.queries import days as day_queries
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.servers import queries as server_queries

REFUSALS_TO_DROP = 3
_POSTS_AT_A_TIME = 100


class Posts:
    """Plans the daily posts, which the outbox's worker then sends."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database

    async def queue_posts(self) -> None:
        """Give each server that lacks today's post a job for it."""
        now = int(self._context.clock())
        while True:
            async with self._database.read() as connection:
                if not await daily_queries.channels_to_look_at(connection, now, 1):
                    return
            async with self._database.transaction() as connection:
                await _queue_some(connection, now)

    async def begin_post(self, day: ServerDay) -> None:
        """For a post that no job brings."""
        async with self._database.write() as connection:
            await day_queries.begin(connection, [day])

    async def place_post(self, guild_id: int, day: date, channel_id: int, message_id: int) -> None:
        async with self._database.write() as connection:
            await change_day(
                connection, guild_id, day, channel_id=channel_id, message_id=message_id, refused=False
            )
            await server_queries.clear_failure(connection, guild_id)

    async def post_to_edit(self, guild_id: int, day: date) -> ServerDay:
        async with self._database.write() as connection:
            return await change_day(connection, guild_id, day, edited_at=int(self._context.clock()))

    async def post_failed(self, guild_id: int, day: date, failure: int) -> None:
        async with self._database.write() as connection:
            await server_queries.change(connection, guild_id, failed_on=day, failure=failure)

    async def post_refused(self, guild_id: int, day: date, *, is_gone: bool) -> bool:
        """Drop a channel that is gone or has refused several days running. True if it was dropped."""
        async with self._database.transaction() as connection:
            channel_id = (await change_day(connection, guild_id, day, refused=True)).channel_id
            dates = [day - timedelta(back) for back in range(REFUSALS_TO_DROP)]
            days = await load_days(connection, await server_queries.load(connection, guild_id), dates)
            is_hopeless = is_gone or all(each.refused and each.channel_id == channel_id for each in days)
            if not is_hopeless or channel_id != await daily_queries.channel(connection, guild_id):
                return False
            await daily_queries.set_channel(connection, guild_id, None, day)
            return True


def next_post_at(server: Server, now: float) -> int:
    """It is in the past if today's is overdue."""
    calendar = Calendar.of(server)
    day = calendar.day_of(now)
    if server.posted_on:
        day = max(day, server.posted_on + timedelta(1))
    return calendar.time_of(day, server.hour)


async def _queue_some(connection: Connection, now: int) -> None:
    """Look at one batch of servers: queue the posts that are due, and note when to look again."""
    days = []
    plans = []
    for server in await daily_queries.channels_to_look_at(connection, now, _POSTS_AT_A_TIME):
        today = Calendar.of(server).day_of(now)
        is_posted = server.posted_on and server.posted_on >= today
        if not is_posted and next_post_at(server, now) <= now:
            days.append(replace(blank_day(server, today), channel_id=server.daily_channel_id))
            server = replace(server, posted_on=today)
        plans.append((server.guild_id, server.posted_on, max(next_post_at(server, now), now + 1)))
    if plans:
        await daily_queries.plan_posts(connection, plans)
    if days:
        await day_queries.begin(connection, days, "channel_id")
        posts = [DayJob(Task.DAILY_POST, day.guild_id, day.day, day.channel_id or 0) for day in days]
        await outbox_queries.add(connection, now, *posts)
