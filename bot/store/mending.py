"""Undoes what was put off while the machine's clock ran far ahead."""

from datetime import date, timedelta

import sqlalchemy as sa

from bot.errands import Task
from bot.store.database import Connection
from bot.store.schema import daily_channels, errands, server_days, servers

# Two processes whose clocks differ a little must not undo each other's work.
_SLACK_SECONDS = 2 * 3600
# A server's date can be one ahead of UTC's, and one more just after a change of zone.
_ZONES_AHEAD = timedelta(2)


async def is_ahead(connection: Connection, today: date, now: float) -> bool:
    return bool(
        await connection.scalar(
            sa.select(sa.exists().where(_posted_ahead(today)) | sa.exists().where(_due_ahead(now)))
        )
    )


async def mend(connection: Connection, today: date, now: float) -> None:
    ahead = server_days.c.day > today + _ZONES_AHEAD
    for statement in (
        servers.update().values(post_at=None),
        servers.update().where(servers.c.held_day > today + _ZONES_AHEAD).values(held_day=None),
        daily_channels.update().where(_posted_ahead(today)).values(posted_on=today - timedelta(1)),
        server_days.update().where(ahead).values(channel_id=None, message_id=None, edited_at=0, final=False),
        errands.update().where(_due_ahead(now)).values(due=int(now)),
    ):
        await connection.execute(statement)


def _posted_ahead(today: date) -> sa.ColumnElement[bool]:
    return daily_channels.c.posted_on > today + _ZONES_AHEAD


def _due_ahead(now: float) -> sa.ColumnElement[bool]:
    return (errands.c.due > int(now) + _SLACK_SECONDS) & (errands.c.task != Task.REMINDER)
