"""Throw-away databases on a PostgreSQL server."""

import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.db.database import Database


@asynccontextmanager
async def new_postgres(server_url: str) -> AsyncIterator[str]:
    """The address of an empty database, which is dropped afterwards."""
    server = Database(server_url)
    name = f"batsford_test_{uuid.uuid4().hex}"
    async with server.write() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
    try:
        yield f"{server_url.rpartition('/')[0]}/{name}"
    finally:
        async with server.write() as connection:
            await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()
