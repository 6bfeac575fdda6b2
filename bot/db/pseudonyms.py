"""Keyed hashes, by which a forgotten player is recognised."""

import hmac

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import installation, leases


def pseudonym(key: bytes, *player_ids: int) -> str:
    """A keyed hash: it recognises these players again, and holds no id or name."""
    return hmac.new(key, repr(player_ids).encode(), "sha256").hexdigest()[:32]


def pseudonym_of(connection: Connection, *player_ids: int) -> str:
    """With the key that the connection's database was given."""
    return pseudonym(connection.engine.get_execution_options().get("mark_key", b""), *player_ids)


def numeric_pseudonym_of(connection: Connection, player_id: int) -> int:
    """The same hash as a negative number, for a column that holds ids."""
    return -int(pseudonym_of(connection, player_id)[:15], 16)


async def lock_key(connection: Connection) -> bytes | None:
    """The key of the hashes, once a start has stored it."""
    await connection.execute(upsert(connection, installation).values(id=1).on_conflict_do_nothing())
    key = await connection.scalar(sa.select(installation.c.hash_key).with_for_update())
    return bytes.fromhex(key) if key else None


async def store_key(connection: Connection, key: bytes) -> bool:
    """False if the hashes that are stored already were made with another. Version 4 left a lease to tell."""
    await connection.execute(installation.update().values(hash_key=key.hex()))
    earlier = leases.delete().where(leases.c.name.startswith("key:")).returning(leases.c.name)
    return set(await connection.scalars(earlier)) <= {f"key:{pseudonym(key)}"}
