"""Deletes the rows that nothing reads any more."""

from datetime import UTC, date, datetime, time, timedelta

import sqlalchemy as sa

from bot.db.database import Connection
from bot.db.schema import (
    activity,
    contests,
    daily_entries,
    games,
    league,
    outages,
    ready_deals,
    reminders,
    server_days,
    tallies,
)

# A league is kept longer than the rest, so that a player can look back on five weeks of stars.
_LEAGUE_WEEKS = 4


async def prune(connection: Connection, before: date) -> None:
    """Drop the standings of every day, week and month that had ended by this day."""
    old_dailies = sa.select(contests.c.id).where(contests.c.day < before)
    period = tallies.c.period
    month = f"{before:%Y-%m}"
    old_day = period.like("____-__-__") & (period < before.isoformat())
    old_month = period.like("____-__") & (period < month)
    long_ago = int(datetime.combine(before, time(), UTC).timestamp())
    for statement in (
        daily_entries.delete().where(daily_entries.c.contest_id.in_(old_dailies)),
        games.delete().where(games.c.player_id < 0, games.c.contest_id.in_(old_dailies)),
        server_days.delete().where(server_days.c.day < before, server_days.c.final),
        league.delete().where(league.c.week < before - timedelta(weeks=_LEAGUE_WEEKS)),
        activity.delete().where(activity.c.week < before),
        outages.delete().where(outages.c.ended < long_ago),
        ready_deals.delete().where(ready_deals.c.day < before),
        reminders.delete().where(reminders.c.day < before),
        tallies.delete().where(old_day | old_month),
    ):
        await connection.execute(statement)
