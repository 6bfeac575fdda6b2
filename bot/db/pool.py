"""Lends SQLite's connections. Taking one from SQLAlchemy's pool costs more than a press's query does."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine


class Lender:
    """A connection that ran only quick statements has nothing to reset, so it is kept for the next."""

    def __init__(self, engine: AsyncEngine, connections: int) -> None:
        self._engine = engine
        self._free = asyncio.Semaphore(connections)
        self._kept: list[AsyncConnection] = []

    @asynccontextmanager
    async def connect(self, wait_seconds: float) -> AsyncIterator[AsyncConnection]:
        try:
            async with asyncio.timeout(wait_seconds):
                await self._free.acquire()
        except TimeoutError as error:
            raise sa.exc.TimeoutError from error
        try:
            connection = self._kept.pop() if self._kept else await self._engine.connect()
            is_clean = False
            try:
                yield connection
                is_clean = not connection.in_transaction()
            finally:
                if is_clean:
                    self._kept.append(connection)
                else:
                    await asyncio.shield(connection.close())
        finally:
            self._free.release()

    async def close(self) -> None:
        while self._kept:
            await self._kept.pop().close()
