"""Makes a database safe to serve after a time of which it knows nothing, as when a backup is restored."""

import sqlalchemy as sa

from bot.store import claims
from bot.store.database import Connection
from bot.store.schema import contests, games, ready_deals

# While this claim is held, the database has been served of late, and so has lost nothing.
SERVED = "served"
_SERVED_SECONDS = 300
# Ids keep ahead of the clock, which counts from 2026 and runs faster than any bot makes games.
_FIRST_MOMENT = 1_767_225_600
_IDS_A_SECOND = 200
_LOCK = 0xBA75F02E


async def note_served(connection: Connection, now: float) -> None:
    await claims.renew(connection, SERVED, now, _SERVED_SECONDS)


async def drop_doubtful_deals(connection: Connection, now: float) -> None:
    """A secret deal that was in stock before a gap may have been dealt in it."""
    if not await claims.is_held(connection, SERVED, now):
        await connection.execute(ready_deals.delete().where(ready_deals.c.secret))


async def skip_used_ids(connection: Connection, now: float) -> None:
    """Number new games and contests past any that a lost time can have used, and its buttons hold."""
    floor = int((now - _FIRST_MOMENT) * _IDS_A_SECOND)
    if connection.dialect.name == "sqlite":
        statements = [
            "INSERT INTO sqlite_sequence SELECT :name, 0 WHERE :name NOT IN (SELECT name FROM "
            "sqlite_sequence)",
            "UPDATE sqlite_sequence SET seq = max(seq, :floor) WHERE name = :name",
        ]
    else:
        await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")
        sequence = "pg_get_serial_sequence(:name, 'id')"
        statements = [f"SELECT setval({sequence}, :floor) WHERE nextval({sequence}) < :floor"]
    for table in (games, contests):
        for statement in statements:
            await connection.execute(sa.text(statement), {"name": table.name, "floor": floor})
