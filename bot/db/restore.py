"""Puts a backup in the place of a SQLite database."""

import asyncio
from pathlib import Path

from bot.db import copies
from bot.db.backup import copy_sqlite
from bot.db.database import Database
from bot.db.migrate import stored_version
from bot.db.permissions import make_private
from bot.db.wal import take_in_log
from bot.errors import DamagedDatabase, SetupError


def restore_sqlite(backup: Path, file: Path) -> Path | None:
    """Restore a backup, if it is sound. Gives the new name of what it replaced, if anything."""
    if not backup.is_file():
        raise SetupError(f"There is no backup at {backup}.")
    if file.exists() and backup.samefile(file):
        raise SetupError(f"{backup} is the database itself. Name a backup of it.")
    staged = file.with_name(f"{file.name}.restoring")
    staged.unlink(missing_ok=True)
    try:
        copy_sqlite(backup, staged)
        asyncio.run(_prepare(staged, backup))
        replaced = _move_aside(file)
        staged.replace(file)
        make_private(file)
    except DamagedDatabase:
        raise SetupError(f"{backup} is damaged, or is no database. Nothing was restored.") from None
    finally:
        staged.unlink(missing_ok=True)
    return replaced


async def _prepare(staged: Path, backup: Path) -> None:
    database = Database(f"sqlite:///{staged}")
    try:
        async with database.write() as connection:
            if not await stored_version(connection):
                raise SetupError(f"{backup} is empty, so it is no backup of this bot.")
    finally:
        await database.close()


def _move_aside(file: Path) -> Path | None:
    kept = copies.replaced_file(file)
    if kept.exists():
        raise SetupError(f"{kept} exists already. Try again in a second.")
    take_in_log(file)
    # Left in place, the log of the old database would be played over the restored one.
    for part in copies.PARTS:
        if Path(f"{file}{part}").exists():
            Path(f"{file}{part}").rename(f"{kept}{part}")
    return kept if kept.exists() else None
