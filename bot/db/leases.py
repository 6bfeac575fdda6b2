"""What lets several processes do a thing once between them."""

from bot.db.database import Connection, upsert
from bot.db.schema import leases


async def take(connection: Connection, name: str, now: float, seconds: int) -> bool:
    """False if someone else holds the name and their time has not run out."""
    expires = {"expires": int(now) + seconds}
    insert = upsert(connection, leases).values(name=name, **expires)
    is_over = leases.c.expires <= int(now)
    statement = insert.on_conflict_do_update(index_elements=["name"], set_=expires, where=is_over)
    return await connection.scalar(statement.returning(leases.c.name)) is not None


async def release(connection: Connection, name: str) -> None:
    await connection.execute(leases.delete().where(leases.c.name == name))


async def release_all(connection: Connection, prefix: str) -> None:
    await connection.execute(leases.delete().where(leases.c.name.startswith(prefix)))


async def is_held(connection: Connection, name: str, now: float) -> bool:
    query = leases.select().where(leases.c.name == name, leases.c.expires > int(now))
    return (await connection.execute(query)).first() is not None


async def drop_expired(connection: Connection, now: float) -> None:
    await connection.execute(leases.delete().where(leases.c.expires <= int(now)))
