"""How a server's dailies add up: points for each day, its streak, and a champion each week."""

from datetime import date, timedelta

from bot.errands import Errand, Task
from bot.records import Actor
from bot.service.calendar import week_end, week_of
from bot.standings import ServerDay
from bot.store import dailies, errands, league, server_days
from bot.store.database import Connection
from engine.variants import VARIANTS

POINTS_FOR_PLAYING = 2
POINTS_FOR_PLACE = {1: 3, 2: 2, 3: 1}
DAYS_THAT_COUNT = 5
# The least time between two edits of a day's post.
REFILL_SECONDS = 300


async def take_part(connection: Connection, player: Actor, day: date) -> None:
    assert player.guild_id
    await server_days.change(connection, player.guild_id, day, played=True)
    # The week is settled with its Sunday, even if nobody plays on that day.
    await server_days.change(connection, player.guild_id, week_end(day))
    await _award(connection, player, day, POINTS_FOR_PLAYING)


async def post_changed(connection: Connection, guild_id: int, day: date, now: float) -> None:
    post = await server_days.load(connection, guild_id, day)
    if post.channel_id and not post.refused:
        due = max(int(now), post.edited_at + REFILL_SECONDS)
        await errands.add(connection, Errand(Task.REFILL, due, None, guild_id, day, post.channel_id))


async def settle(connection: Connection, server_day: ServerDay, now: float) -> None:
    """Give a day that is over its places and its recap, once."""
    guild_id, day = server_day.guild_id, server_day.day
    server_day = await server_days.change(connection, guild_id, day)
    if server_day.final:
        return
    streak = 0
    if server_day.played:
        streak = 1 + (await server_days.load(connection, guild_id, day - timedelta(1))).streak
        await _award_places(connection, guild_id, day)
        await post_changed(connection, guild_id, day, now)
    await server_days.change(connection, guild_id, day, final=True, streak=streak)
    if day == week_end(day):
        await league.crown(connection, guild_id, week_of(day))
    if (server_day.played or day == week_end(day)) and (
        channel := await dailies.channel(connection, guild_id)
    ):
        await errands.add(connection, Errand(Task.RECAP, int(now), None, guild_id, day, channel))


async def _award_places(connection: Connection, guild_id: int, day: date) -> None:
    for variant in VARIANTS.values():
        if contest := await dailies.load(connection, day, variant):
            for place, player in await dailies.podium(
                connection, guild_id, contest.id, len(POINTS_FOR_PLACE)
            ):
                if contest.is_a_person(player.id):
                    await _award(connection, player, day, POINTS_FOR_PLACE[place])


async def _award(connection: Connection, player: Actor, day: date, points: int) -> None:
    assert player.guild_id
    days = await league.lock_days(connection, player.guild_id, week_of(day), player.id, player.name)
    days[day.weekday()] += points
    total = sum(sorted(days)[-DAYS_THAT_COUNT:])
    await league.save(connection, player.guild_id, week_of(day), player.id, days, total)
