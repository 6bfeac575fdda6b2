"""Keeps two processes from serving the same shards from one SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.db.database import named_failures
from bot.errors import SetupError


@contextmanager
def serving_alone(file: Path | None, shard_ids: Sequence[int] | None) -> Iterator[None]:
    """The locks are SQLite's own, on empty files beside the database, so they end with their process."""
    # Serving every shard shuts all others out. Those who serve some share that lock, and add their own.
    locks = {"all": not shard_ids, **{str(shard_id): True for shard_id in shard_ids or ()}}
    with ExitStack() as held:
        for name, is_exclusive in locks.items() if file else ():
            with named_failures():
                lock = held.enter_context(closing(sqlite3.connect(f"{file}.shard-{name}.lock", timeout=0)))
                _take(lock, is_exclusive, file)
        yield


@contextmanager
def bot_stopped(file: Path, deed: str) -> Iterator[None]:
    """For work that would lose a running bot's next moves. None can start meanwhile."""
    with ExitStack() as alone:
        try:
            alone.enter_context(serving_alone(file, None))
        except SetupError:
            raise SetupError(f"The bot is running on {file}. Stop it, and then {deed}.") from None
        yield


def _take(lock: sqlite3.Connection, is_exclusive: bool, file: Path | None) -> None:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE" if is_exclusive else "BEGIN")
        lock.execute("SELECT * FROM sqlite_master")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise SetupError(
            f"Another Batsford process is serving these shards from {file}, so this one will not. "
            "Stop that one first, or give each its own SHARD_IDS."
        ) from None
