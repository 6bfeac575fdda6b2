"""The copies that the bot makes unasked, before a migration or a restore: their names, and their end."""

import asyncio
import logging
import re
import time
from pathlib import Path

import sqlalchemy as sa

from bot.db.database import Database, upsert
from bot.db.schema import seen_copies

log = logging.getLogger(__name__)

KEPT_DAYS = 30
# What SQLite adds to a file's name for the files that go with it.
PARTS = ("", "-wal", "-shm", "-journal")
_STAMP = r"\d{8}_\d{6}"
_FILE_ENDING = rf"\.(?:v\d+_{_STAMP}\.bak(?:\.partial)?|replaced_{_STAMP})(?:{'|'.join(PARTS)})"
_SCHEMA = re.compile(rf"backup_v\d+_{_STAMP}")
_OWN_SCHEMAS = sa.text(
    "SELECT schemaname FROM pg_tables WHERE tablename = 'alembic_version' AND tableowner = current_user"
)


def backup_file(file: Path, version: int) -> Path:
    return file.with_name(f"{file.name}.v{version}_{_stamp()}.bak")


def backup_schema(version: int) -> str:
    return f"backup_v{version}_{_stamp()}"


def replaced_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.replaced_{_stamp()}")


def files_of(file: Path) -> list[Path]:
    """The copies beside a database."""
    pattern = re.compile(re.escape(file.name) + _FILE_ENDING)
    return [each for each in file.parent.iterdir() if pattern.fullmatch(each.name)]


async def drop_old(database: Database, now: float) -> None:
    """They hold the names of people who have since asked to be forgotten."""
    if file := database.file:
        names = [copy.name for copy in await asyncio.to_thread(files_of, file)]
        for name in await _old_among(database, names, now):
            await asyncio.to_thread(file.with_name(name).unlink, missing_ok=True)
            log.info("Deleted %s, which was %d days old or more", name, KEPT_DAYS)
        return
    async with database.read() as connection:
        names = [*filter(_SCHEMA.fullmatch, await connection.scalars(_OWN_SCHEMAS))]
    for name in await _old_among(database, names, now):
        async with database.write() as connection:
            await connection.exec_driver_sql(f"DROP SCHEMA IF EXISTS {name} CASCADE")
        log.info("Deleted the schema %s, which was %d days old or more", name, KEPT_DAYS)


async def _old_among(database: Database, names: list[str], now: float) -> list[str]:
    """A copy's age counts from when it was first seen, since its stamp is by a clock that may be wrong."""
    async with database.transaction() as connection:
        await connection.execute(seen_copies.delete().where(seen_copies.c.name.not_in(names)))
        for name in names:
            insert = upsert(connection, seen_copies).values(name=name, seen_at=int(now))
            await connection.execute(insert.on_conflict_do_nothing())
        is_old = seen_copies.c.seen_at <= int(now) - KEPT_DAYS * 86_400
        return [*await connection.scalars(sa.select(seen_copies.c.name).where(is_old))]


def _stamp() -> str:
    return time.strftime("%Y%m%d_%H%M%S", time.gmtime())
