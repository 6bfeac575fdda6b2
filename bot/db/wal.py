"""SQLite's write-ahead log: kept short, and never played over a file that it does not belong to.

SQLite plays any log over any file of that name, and the mixture can pass every check of integrity. So each
log begins by raising `user_version`, which is then one more than in its own file, or the same.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError

# Presses wait behind a checkpoint, so it gives way to a long reader such as a backup.
_READER_WAIT_MS = 100


async def checkpoint(connection: AsyncConnection) -> None:
    """Move the log into the file and empty it, unless somebody is still reading it."""
    run = connection.exec_driver_sql
    number = (await run("PRAGMA user_version")).scalar_one()
    usual_wait = (await run("PRAGMA busy_timeout")).scalar_one()
    try:
        await run(f"PRAGMA busy_timeout = {_READER_WAIT_MS}")
        was_blocked = (await run("PRAGMA wal_checkpoint(TRUNCATE)")).scalar_one()
    finally:
        # A cancelled statement ends its connection, and an error from that would swallow the cancellation.
        if not connection.invalidated:
            await run(f"PRAGMA busy_timeout = {usual_wait}")
    if not was_blocked:
        await run(f"PRAGMA user_version = {number + 1}")


def refuse_foreign_log(file: Path) -> None:
    """Call this before opening the file to write, since closing it then would mix the two for good."""
    file = file.resolve()
    log = Path(f"{file}-wal")
    if is_empty(file) or is_empty(log):
        return
    with (
        closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as with_log,
        closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as alone,
    ):
        # This keeps a running bot from moving on between the two readings.
        with_log.execute("BEGIN")
        # A file is shorter than its header says in the middle of a checkpoint, and this lets it be read.
        alone.execute("PRAGMA writable_schema = ON")
        lead = _number(with_log) - _number(alone)
    if lead not in (0, 1):
        raise SetupError(
            f"{log} was left by another copy of the database, and would damage this one. "
            f"To use {file.name} as it is, move {log.name} out of that folder."
        )


def take_in_log(file: Path) -> None:
    """Leave a stopped database as one file. A damaged one, or one with another's log, is left as it is."""
    if is_empty(file):
        return
    with suppress(SetupError, sqlite3.Error):
        refuse_foreign_log(file)
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as reader:
            is_sound = reader.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        if is_sound:
            with closing(sqlite3.connect(file)) as writer:
                writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def was_replaced(file: Path, opened: os.stat_result) -> bool:
    """Or deleted, or written over. SQLite notices none of these, and goes on taking writes."""
    if is_empty(file) or not os.path.samestat(file.stat(), opened):
        return True
    try:
        refuse_foreign_log(file)
    except SetupError:
        return True
    return False


def is_empty(file: Path) -> bool:
    """Or missing."""
    try:
        return not file.stat().st_size
    except FileNotFoundError:
        return True


def _number(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
