"""The copies that the bot makes unasked, before a migration or a restore: their names, and their end."""

import asyncio
import logging
import re
import time
from pathlib import Path

import sqlalchemy as sa

from bot.db.database import Database

log = logging.getLogger(__name__)

KEPT_DAYS = 30
# What SQLite adds to a file's name for the files that go with it.
PARTS = ("", "-wal", "-shm", "-journal")
_STAMP = r"(\d{8}_\d{6})"
_FILE_ENDING = rf"\.(?:v\d+_{_STAMP}\.bak(?:\.partial)?|replaced_{_STAMP})(?:{'|'.join(PARTS)})"
_SCHEMA = re.compile(rf"backup_v\d+_{_STAMP}")
_OWN_SCHEMAS = sa.text(
    "SELECT schemaname FROM pg_tables WHERE tablename = 'alembic_version' AND tableowner = current_user"
)


def backup_file(file: Path, version: int) -> Path:
    return file.with_name(f"{file.name}.v{version}_{_stamp(time.time())}.bak")


def backup_schema(version: int) -> str:
    return f"backup_v{version}_{_stamp(time.time())}"


def replaced_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.replaced_{_stamp(time.time())}")


def files_of(file: Path) -> dict[Path, str]:
    """The copies beside a database, each with the stamp in its name."""
    pattern = re.compile(re.escape(file.name) + _FILE_ENDING)
    names = (pattern.fullmatch(each.name) for each in file.parent.iterdir())
    return {file.with_name(name[0]): name[1] or name[2] for name in names if name}


async def drop_old(database: Database, now: float) -> None:
    """They hold the names of people who have since asked to be forgotten."""
    oldest = _stamp(now - KEPT_DAYS * 86_400)
    if database.file:
        await asyncio.to_thread(_drop_files, database.file, oldest)
    else:
        await _drop_schemas(database, oldest)


def _drop_files(file: Path, oldest: str) -> None:
    for copy, stamp in files_of(file).items():
        if stamp <= oldest:
            copy.unlink(missing_ok=True)
            log.info("Deleted %s, which was %d days old or more", copy, KEPT_DAYS)


async def _drop_schemas(database: Database, oldest: str) -> None:
    async with database.write() as connection:
        for name in (await connection.scalars(_OWN_SCHEMAS)).all():
            if (copy := _SCHEMA.fullmatch(name)) and copy[1] <= oldest:
                await connection.exec_driver_sql(f"DROP SCHEMA IF EXISTS {name} CASCADE")
                log.info("Deleted the schema %s, which was %d days old or more", name, KEPT_DAYS)


def _stamp(moment: float) -> str:
    """Stamps sort as their moments do."""
    return time.strftime("%Y%m%d_%H%M%S", time.gmtime(moment))
