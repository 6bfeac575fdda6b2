"""Connections to a PostgreSQL server, which may be far away, behind a pooler, or gone without a word."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

CONNECTIONS = 8
_PING_SECONDS = 2
# A connection that answered this recently is not asked again whether it is there.
_FRESH_SECONDS = 0.25
_PREPARED_STATEMENTS = 300


def tune(engine: AsyncEngine) -> None:
    sa.event.listen(engine.sync_engine, "connect", _keep_statements_prepared)
    sa.event.listen(engine.sync_engine, "before_cursor_execute", _note_statement)


@asynccontextmanager
async def connect(engine: AsyncEngine, opening: str, silence: float | None) -> AsyncIterator[AsyncConnection]:
    """A connection that is alive. `opening` begins a transaction, and doubles as the test of that.

    Only the test is ever retried, so nothing is done twice. `silence` is the limit for each statement.
    """
    for _ in range(CONNECTIONS + 1):
        async with engine.connect() as connection:
            driver = (await connection.get_raw_connection()).driver_connection
            notes = connection.info
            is_fresh = time.monotonic() - notes.get("used", 0) < _FRESH_SECONDS
            if (
                driver
                and not driver.is_closed()
                and ((is_fresh and not opening) or await _answers(driver, opening))
            ):
                watch = notes["watch"] = _Watch(driver, silence)
                try:
                    yield connection
                    notes["used"] = time.monotonic()
                finally:
                    watch.stop()
                return
            await connection.invalidate()
    raise TimeoutError


class _Watch:
    """Drops the socket of a silent server. Cancelling would ask it to stop, and wait for that too."""

    def __init__(self, driver: Any, seconds: float | None) -> None:
        self._driver = driver
        self._seconds = seconds
        self._timer: asyncio.TimerHandle | None = None
        self.restart()

    def restart(self) -> None:
        self.stop()
        if self._seconds:
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self._driver._transport.abort)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()


async def _answers(driver: Any, opening: str) -> bool:
    watch = _Watch(driver, _PING_SECONDS)
    try:
        with suppress(Exception):
            await driver.execute(opening or "SELECT 1")
            return True
    finally:
        watch.stop()
    driver.terminate()
    return False


def _note_statement(connection: sa.Connection, *_: object) -> None:
    # The engine's own first questions come before any watch, on a connection that has no notes.
    if watch := getattr(connection.connection, "info", {}).get("watch"):
        watch.restart()


def _keep_statements_prepared(adapter: Any, _record: object) -> None:
    """That halves the round trips. Behind a pooler, the next statement may reach another server process.

    A pooler shows itself by greeting with a process id of its own making.
    """
    answering = adapter.run_async(lambda driver: driver.fetchval("SELECT pg_backend_pid()"))
    if answering == adapter.driver_connection.get_server_pid():
        adapter._prepared_statement_cache = sa.util.LRUCache(_PREPARED_STATEMENTS)
        adapter._prepared_statement_name_func = lambda: None
