"""Brings a database up to this release's schema, or refuses it untouched."""

import asyncio
import logging
from pathlib import Path

import sqlalchemy as sa

from bot.db import copies, schema
from bot.db.backup import copy_sqlite
from bot.db.database import Connection, Database
from bot.db.permissions import make_private
from bot.db.wal import is_empty
from bot.errors import DamagedDatabase, SetupError

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0xBA75F02D


async def migrate(database: Database) -> None:
    await check_integrity(database)
    async with database.read() as connection:
        await stored_version(connection)
    if database.file:
        make_private(database.file)
        async with database.write() as connection:
            await connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    async with database.transaction(patient=True) as connection:
        if not database.file:
            await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        # Asked again, because another process may have migrated while this one waited.
        version = await stored_version(connection)
        if 0 < version < schema.VERSION:
            log.info("Backed up to %s", await _back_up(database, connection, version))
        if version < schema.VERSION:
            await connection.run_sync(_upgrade)
            log.info("Migrated the database from version %d to %d", version, schema.VERSION)
        await check_writable(connection)
    await database.checkpoint()


async def is_new(database: Database) -> bool:
    """True if no bot has served from it. This creates no file, and reads a database of any version."""
    if database.file and is_empty(database.file):
        return True
    async with database.read() as connection:
        if not await stored_version(connection):
            return True
        used = "SELECT EXISTS (SELECT 1 FROM synced_commands) OR EXISTS (SELECT 1 FROM players)"
        return not await connection.scalar(sa.text(used))


async def check_writable(connection: Connection) -> None:
    """Find out now, and not at someone's first move. The write changes nothing."""
    await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


async def stored_version(connection: Connection) -> int:
    """The schema's version, or 0 for an empty database."""
    tables = await connection.run_sync(_table_names)
    if not tables:
        return 0
    version = ""
    if "alembic_version" in tables:
        version = await connection.scalar(sa.text("SELECT version_num FROM alembic_version")) or ""
    if not version.isdecimal():
        raise SetupError("The database holds another program's tables. Point DATABASE_URL at an empty one.")
    if int(version) > schema.VERSION:
        raise SetupError(
            f"The database is from a newer release (its version is {version}; this release knows up to "
            f"{schema.VERSION}) and was left untouched. Upgrade Batsford, or restore a backup."
        )
    return int(version)


async def check_integrity(database: Database) -> None:
    if database.file:
        async with database.read() as connection:
            if await connection.scalar(sa.text("PRAGMA integrity_check(1)")) != "ok":
                raise DamagedDatabase


async def _back_up(database: Database, connection: Connection, version: int) -> str:
    if database.file:
        target = copies.backup_file(database.file, version)
        await asyncio.to_thread(copy_sqlite, database.file, target)
        return str(target)
    name = copies.backup_schema(version)
    await connection.exec_driver_sql(f"CREATE SCHEMA {name}")
    for table in await connection.run_sync(_table_names):
        await connection.exec_driver_sql(f'CREATE TABLE {name}."{table}" AS TABLE "{table}"')
    return f"the schema {name}"


def _table_names(connection: sa.Connection) -> list[str]:
    return sa.inspect(connection).get_table_names()


def _upgrade(connection: sa.Connection) -> None:
    # Alembic is large, and most starts have no need of it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
