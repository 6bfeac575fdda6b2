"""How a server's dailies add up: stars for each day, its streak, and a champion each week.

Stars are added as a game gains them. None is ever taken away, so nothing is counted again.
"""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from bot.db import uptime
from bot.db.database import Connection
from bot.model.calendar import Calendar, follows, week_end, week_of
from bot.model.contest import Contest
from bot.model.daily import Entry, ServerDay
from bot.model.game import StoredGame
from bot.model.outbox import DayJob, Job, Task
from bot.model.server import Server
from bot.model.session import GameSession
from bot.model.stars import stars_of
from bot.service.daily.days import blank_day, change_day
from bot.service.daily.queries import dailies as daily_queries
from bot.service.daily.queries import days as day_queries
from bot.service.daily.queries import league as league_queries
from bot.service.daily.queries import reminders as reminder_queries
from bot.service.notifications.outbox import REFILL_SECONDS
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.servers import queries as server_queries
from engine.variants import Variant


async def begin_day(connection: Connection, server: Server, day: date) -> None:
    # The week is settled with its Sunday, even if nobody plays on that day.
    await day_queries.begin(connection, [blank_day(server, each) for each in sorted({day, week_end(day)})])


def scores_in_league(contest: Contest, variant: Variant) -> bool:
    """Whether a daily gives stars on a day when `variant` scores."""
    return contest.is_puzzle or contest.deal.variant == variant


async def attempt_changed(connection: Connection, attempt: GameSession, entry: Entry) -> None:
    """Add the stars that an attempt has gained, and have its post edited. Hold the server's lock."""
    assert attempt.contest
    server_day = await change_day(connection, entry.guild_id, attempt.contest.daily.day, played=True)
    # A press in a day's last moment may be stored after it is final, and its week crowned.
    if not server_day.final and scores_in_league(attempt.contest, server_day.variant):
        await _add_stars(connection, attempt.stored, entry, server_day.day)
    await reminder_queries.renew(connection, entry.guild_id, attempt.stored.player_id, server_day.day)
    await _refill(connection, [server_day], attempt.now, pause=REFILL_SECONDS)


async def refill_posts(
    connection: Connection, guild_ids: Collection[int], since: date, now: float, pause: int = 0
) -> None:
    await _refill(connection, await day_queries.since(connection, guild_ids, since), now, pause)


async def settle(connection: Connection, server_day: ServerDay, now: float) -> None:
    """Make a day that is over final, and give a week its champion, once."""
    guild_id = server_day.guild_id
    day = server_day.day
    await server_queries.lock(connection, [guild_id])
    server_day = await change_day(connection, guild_id, day)
    # Another process may have settled it, or a change of zone put its end off.
    if server_day.final or server_day.final_at > now:
        return
    outages = await uptime.long_outages(connection)
    eve = Calendar(server_day.zone).served_day_before(day, outages)
    near = await day_queries.since(connection, [guild_id], eve - timedelta(2))
    before = (
        each
        for each in near
        if each.day < day and follows(day, server_day.zone, each.day, each.zone, outages)
    )
    streak = 1 + max((each.streak for each in before), default=0)
    streak = streak if any(each.played for each in near if each.day == day) else 0
    await day_queries.update(connection, guild_id, day, final=True, streak=streak)
    if day == week_end(day):
        await league_queries.crown(connection, guild_id, week_of(day))
        if channel := await daily_queries.channel(connection, guild_id):
            await outbox_queries.add(connection, now, DayJob(Task.RECAP, guild_id, day, channel))
    await _refill(connection, [each for each in near if each.day >= day], now)


async def _add_stars(connection: Connection, stored: StoredGame, entry: Entry, day: date) -> None:
    stars = stars_of(stored)
    # An entry from before there were stars may have been given more.
    if stars <= entry.stars:
        return
    await daily_queries.save_stars(connection, entry.guild_id, stored, stars)
    days = await league_queries.days_of(connection, entry.guild_id, week_of(day), stored.player_id)
    days[day.weekday()] += stars - entry.stars
    await league_queries.save_days(
        connection, entry.guild_id, week_of(day), stored.player_id, entry.name, days
    )


async def _refill(connection: Connection, days: Sequence[ServerDay], now: float, pause: int = 0) -> None:
    due_times: dict[Job, float] = {
        DayJob(Task.REFILL, each.guild_id, each.day, each.channel_id): max(now, each.edited_at + pause)
        for each in days
        if each.channel_id and not each.refused
    }
    await outbox_queries.add_each(connection, due_times)
