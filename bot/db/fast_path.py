"""The statements of every press, each run in one trip to SQLite's thread.

SQLAlchemy takes four trips for each, and waking a thread costs more than the query does.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection as Connection

_SQLITE = sqlite.dialect(paramstyle="named")


class FastStatement:
    """A statement that gives rows, whose parameters are plain numbers and text."""

    def __init__(self, statement: sa.Select[Any] | sa.Update) -> None:
        self._statement = statement
        self.sql = str(statement.compile(dialect=_SQLITE))
        readers = (
            column.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None)
            for column in statement.exported_columns
        )
        self._readers = [(place, read) for place, read in enumerate(readers) if read]

    async def first(self, connection: Connection, values: Mapping[str, object]) -> Sequence[Any] | None:
        if connection.dialect.name != _SQLITE.name:
            return (await connection.execute(self._statement, values)).first()
        for row in map(list, await _driver(connection).execute_fetchall(self.sql, values)):
            for place, read in self._readers:
                row[place] = read(row[place])
            return row
        return None


async def run(connection: Connection, sql: str) -> None:
    """For BEGIN and COMMIT, which need no preparing."""
    driver = _driver(connection)
    await (driver.execute_fetchall(sql) if connection.dialect.name == _SQLITE.name else driver.execute(sql))


def _driver(connection: Connection) -> Any:
    assert connection.sync_connection
    return connection.sync_connection.connection.driver_connection
