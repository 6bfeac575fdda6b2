"""Moves a SQLite installation to PostgreSQL."""

import hashlib
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

import sqlalchemy as sa

from bot.db import schema
from bot.db.database import Connection, Database
from bot.db.migrate import migrate
from bot.errors import SetupError

_BATCH = 2000
Progress = Callable[[str, int, int], None]


async def transfer(source: Database, target: Database, progress: Progress) -> int:
    """Copy every row in one transaction, which commits only if all read back the same. Gives their number."""
    await migrate(source)
    await migrate(target)
    copied = 0
    async with source.snapshot() as old, target.transaction(patient=True) as new:
        for table in schema.metadata.sorted_tables:
            if await _count(new, table):
                raise SetupError(f"{target} is not empty: it has rows in {table.name}. Nothing was copied.")
        for table in schema.metadata.sorted_tables:
            copied += await _copy(old, new, table, progress)
        # Old buttons hold the ids of deleted rows too, so the counters carry over and not the highest ids.
        counters = {row.name: row.seq for row in await old.execute(sa.text("SELECT * FROM sqlite_sequence"))}
        for table in schema.metadata.sorted_tables:
            if (serial := table.autoincrement_column) is not None:
                last = counters.get(table.name) or await new.scalar(sa.select(sa.func.max(serial))) or 0
                sequence = sa.func.pg_get_serial_sequence(table.name, serial.name)
                await new.execute(
                    sa.select(sa.func.setval(sequence, sa.cast(last + 1, sa.BigInteger), False))
                )
    return copied


async def _copy(old: Connection, new: Connection, table: sa.Table, progress: Progress) -> int:
    total = await _count(old, table)
    done = 0
    sent = 0
    async for rows in _batches(old, table):
        # A row names its values as the database does, and an insert by the columns' keys.
        await new.execute(table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in rows])
        done = done + len(rows)
        sent = sent + _checksum(rows)
        progress(table.name, done, total)
    if sent != sum([_checksum(rows) async for rows in _batches(new, table)]):
        raise SetupError(f"The copy of {table.name} differs from the original, so nothing was kept.")
    return done


async def _batches(connection: Connection, table: sa.Table) -> AsyncIterator[Sequence[sa.Row[Any]]]:
    key = list(table.primary_key)
    query = first = table.select().order_by(*key).limit(_BATCH)
    while rows := (await connection.execute(query)).all():
        yield rows
        last = (sa.literal(rows[-1]._mapping[column], column.type) for column in key)
        query = first.where(sa.tuple_(*key) > sa.tuple_(*last))


def _checksum(rows: Sequence[sa.Row[Any]]) -> int:
    """A sum, because the two databases may sort text differently."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)


async def _count(connection: Connection, table: sa.Table) -> int:
    return await connection.scalar(sa.select(sa.func.count()).select_from(table)) or 0
