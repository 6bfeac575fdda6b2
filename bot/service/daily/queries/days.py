"""Each server's days: whether anyone played, the streak, and where the day's post is."""

from collections.abc import Collection, Sequence
from datetime import date

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import columns_for, server_days
from bot.model.daily import ServerDay

_COLUMNS = columns_for(ServerDay, server_days)


async def update(connection: Connection, guild_id: int, day: date, **values: object) -> ServerDay:
    """Change a day that `begin` has stored. This locks its row, even with nothing to change."""
    statement = server_days.update().filter_by(guild_id=guild_id, day=day).values(values or {"day": day})
    return ServerDay(*(await connection.execute(statement.returning(*_COLUMNS))).one())


async def begin(connection: Connection, days: Sequence[ServerDay], *replacing: str) -> None:
    """Store these days. One that is stored already changes only in the fields that are named."""
    insert = upsert(connection, server_days)
    if replacing:
        statement = insert.on_conflict_do_update(
            index_elements=server_days.primary_key, set_={name: insert.excluded[name] for name in replacing}
        )
    else:
        statement = insert.on_conflict_do_nothing()
    if days:
        await connection.execute(statement, [vars(day) for day in days])


async def since(connection: Connection, guild_ids: Collection[int], day: date) -> list[ServerDay]:
    query = sa.select(*_COLUMNS).where(server_days.c.guild_id.in_(guild_ids), server_days.c.day >= day)
    return [ServerDay(*row) for row in await connection.execute(query.order_by(*server_days.primary_key))]


async def over(connection: Connection, now: float, limit: int) -> list[ServerDay]:
    """Those that have yet to be made final. Oldest first, because a streak builds on the day before."""
    query = sa.select(*_COLUMNS).where(server_days.c.final == sa.false(), server_days.c.final_at <= int(now))
    return [
        ServerDay(*row)
        for row in await connection.execute(query.order_by(server_days.c.final_at).limit(limit))
    ]
