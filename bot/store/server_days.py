"""Each server's days: whether anyone played, the streak, and where the day's post is."""

from collections.abc import Sequence
from datetime import date

import sqlalchemy as sa

from bot.standings import ServerDay
from bot.store.database import Connection, upsert
from bot.store.schema import columns_for, server_days

_COLUMNS = columns_for(ServerDay, server_days)


async def load(connection: Connection, guild_id: int, day: date) -> ServerDay:
    """The defaults stand in for a day of which nothing is stored."""
    query = sa.select(*_COLUMNS).where(server_days.c.guild_id == guild_id, server_days.c.day == day)
    row = (await connection.execute(query)).first()
    return ServerDay(*row) if row else ServerDay(guild_id, day)


async def change(connection: Connection, guild_id: int, day: date, **values: object) -> ServerDay:
    """Create or update a day, which locks its row."""
    insert = upsert(connection, server_days).values(vars(ServerDay(guild_id, day)) | values)
    statement = insert.on_conflict_do_update(
        index_elements=server_days.primary_key, set_=values or {"day": day}
    )
    return ServerDay(*(await connection.execute(statement.returning(*_COLUMNS))).one())


async def unsettled(connection: Connection, before: date, limit: int) -> Sequence[ServerDay]:
    """Oldest first, because a streak builds on the day before."""
    query = sa.select(*_COLUMNS).where(server_days.c.final == sa.false(), server_days.c.day < before)
    return [
        ServerDay(*row) for row in await connection.execute(query.order_by(server_days.c.day).limit(limit))
    ]
