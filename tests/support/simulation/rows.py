"""The whole database as plain rows, read with none of the bot's own queries."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import date
from types import SimpleNamespace

import asyncpg

_UNREAD = ("ready_deals", "alembic_version", "sqlite_sequence")
_DATES = ("day", "week", "held_day", "last_daily", "posted_on", "failed_on")


class Rows(SimpleNamespace):
    """Each table is a list of rows, whose columns are attributes. The singular names are by id."""

    def __init__(self, tables: dict[str, list[dict]]) -> None:
        super().__init__(**{name: [*map(_row, rows)] for name, rows in tables.items()})
        self.tables = [*tables]
        self.game = {row.id: row for row in self.games}
        self.contest = {row.id: row for row in self.contests}
        # A challenge has the terms, the deadline and the state of its first deal.
        for row in self.challenges:
            vars(row).update(vars(self.contest[row.id]))
        self.challenge = {row.id: row for row in self.challenges}

    def one(self, table: str, **values: object) -> SimpleNamespace | None:
        fits = (row for row in getattr(self, table) if values.items() <= vars(row).items())
        return next(fits, None)


@asynccontextmanager
async def reading(url: str) -> AsyncIterator[Callable[[], Awaitable[Rows]]]:
    """Gives a function that reads it all afresh."""
    async with AsyncExitStack() as stack:
        if url.startswith("sqlite"):
            file = stack.enter_context(closing(sqlite3.connect(url.partition(":///")[2])))
            file.row_factory = sqlite3.Row
            listing = "SELECT name FROM sqlite_master WHERE type = 'table'"

            async def fetch(query: str) -> list:
                return file.execute(query).fetchall()
        else:
            server = await asyncpg.connect(url)
            stack.push_async_callback(server.close)
            listing = "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'"
            fetch = server.fetch

        async def read() -> Rows:
            names = [row["name"] for row in await fetch(listing) if row["name"] not in _UNREAD]
            return Rows({name: await fetch(f"SELECT * FROM {name}") for name in names})

        yield read


def _row(stored) -> SimpleNamespace:
    values = dict(zip(stored.keys(), stored, strict=True))
    for name in _DATES:
        if isinstance(values.get(name), str):
            values[name] = date.fromisoformat(values[name])
    return SimpleNamespace(**values)
