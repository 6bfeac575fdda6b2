"""What lets several processes do a thing once between them."""

import hmac

import sqlalchemy as sa

from bot.store.database import Connection, upsert
from bot.store.schema import claims, installation, synced_commands


def mark(key: bytes, *player_ids: int) -> str:
    """A keyed hash: it recognises these players again, and holds no id or name."""
    return hmac.new(key, repr(player_ids).encode(), "sha256").hexdigest()[:32]


def mark_on(connection: Connection, *player_ids: int) -> str:
    """With the key that the connection's database was given."""
    return mark(connection.engine.get_execution_options().get("mark_key", b""), *player_ids)


def alias_on(connection: Connection, player_id: int) -> int:
    """The same hash as a negative number, for a column that holds ids."""
    return -int(mark_on(connection, player_id)[:15], 16)


async def take(connection: Connection, name: str, now: float, seconds: int) -> bool:
    """False if someone else holds the name and their time has not run out."""
    expires = {"expires": int(now) + seconds}
    insert = upsert(connection, claims).values(name=name, **expires)
    is_over = claims.c.expires <= int(now)
    statement = insert.on_conflict_do_update(index_elements=["name"], set_=expires, where=is_over)
    return await connection.scalar(statement.returning(claims.c.name)) is not None


async def lock_key(connection: Connection) -> bytes | None:
    """The key of the hashes, once a start has stored it."""
    await connection.execute(upsert(connection, installation).values(id=1).on_conflict_do_nothing())
    key = await connection.scalar(sa.select(installation.c.hash_key).with_for_update())
    return bytes.fromhex(key) if key else None


async def store_key(connection: Connection, key: bytes) -> bool:
    """False if the hashes that are stored already were made with another. Version 4 left a claim to tell."""
    await connection.execute(installation.update().values(hash_key=key.hex()))
    earlier = claims.delete().where(claims.c.name.startswith("key:")).returning(claims.c.name)
    return set(await connection.scalars(earlier)) <= {f"key:{mark(key)}"}


async def release(connection: Connection, name: str) -> None:
    await connection.execute(claims.delete().where(claims.c.name == name))


async def release_all(connection: Connection, prefix: str) -> None:
    await connection.execute(claims.delete().where(claims.c.name.startswith(prefix)))


async def is_held(connection: Connection, name: str, now: float) -> bool:
    query = claims.select().where(claims.c.name == name, claims.c.expires > int(now))
    return (await connection.execute(query)).first() is not None


async def drop_expired(connection: Connection, now: float) -> None:
    await connection.execute(claims.delete().where(claims.c.expires <= int(now)))


async def synced_digests(connection: Connection) -> dict[int, str]:
    """Of the commands that each application was last given."""
    return {row.application_id: row.digest for row in await connection.execute(synced_commands.select())}


async def forget_syncs(connection: Connection) -> None:
    """The rows stay, since they also show that the database has been used."""
    await connection.execute(synced_commands.update().values(digest=""))


async def mark_synced(connection: Connection, application_id: int, digest: str) -> None:
    insert = upsert(connection, synced_commands).values(application_id=application_id, digest=digest)
    await connection.execute(
        insert.on_conflict_do_update(index_elements=["application_id"], set_={"digest": digest})
    )
