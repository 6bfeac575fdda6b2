"""Makes a database safe to serve after a time of which it knows nothing, as when a backup is restored."""

import sqlalchemy as sa

from bot.db.database import Connection
from bot.db.schema import contests, games, ready_deals

# The clock counts from 2026, faster than any bot makes games or any game changes.
_FIRST_MOMENT = 1_767_225_600
_NUMBERS_A_SECOND = 200
_LOCK = 0xBA75F02E


async def drop_secret_deals(connection: Connection) -> None:
    """Any that is in stock may have been dealt in a lost time."""
    await connection.execute(ready_deals.delete().where(ready_deals.c.secret))


def first_unused_number(now: float) -> int:
    """No id or revision has reached it, in this database or in any that it was restored from."""
    return int((now - _FIRST_MOMENT) * _NUMBERS_A_SECOND)


async def skip_used_ids(connection: Connection, floor: int) -> None:
    """Number new games and contests past any that a lost time can have used, and its buttons hold."""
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
