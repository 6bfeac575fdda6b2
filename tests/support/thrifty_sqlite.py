"""For tests with one bot, whose subject is not the database: SQLite without its waits."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch


async def _at_once(self, function, *arguments, **options):
    return function(*arguments, **options)


def _unsynced(connection, _record) -> None:
    connection.cursor().execute("PRAGMA synchronous = OFF")


@contextmanager
def thrifty_sqlite() -> Iterator[None]:
    """The file is real. But no statement goes to a thread and back, and no commit waits for the disk."""
    with (
        patch("aiosqlite.Connection._execute", _at_once),
        patch("bot.db.database._tune_sqlite", _unsynced),
    ):
        yield
