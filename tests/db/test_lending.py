import asyncio

import pytest

from bot.db import database as module
from bot.db import fast_path
from bot.db.database import Database
from bot.errors import StorageError


@pytest.fixture
async def database(sqlite_url):
    database = Database(sqlite_url)
    yield database
    await database.close()


async def test_only_a_connection_with_nothing_to_reset_is_kept(database):
    async with database.write() as first:
        await fast_path.run(first, "SELECT 1")
    async with database.write() as second:
        await second.exec_driver_sql("SELECT 1")
    assert (second is first, first.closed) == (True, True)


async def test_a_writer_waits_its_turn_and_one_that_waits_too_long_is_told_why(database, monkeypatch):
    async def write():
        async with database.write() as connection:
            await fast_path.run(connection, "SELECT 1")

    async with database.write():
        waiting, cancelled = asyncio.create_task(write()), asyncio.create_task(write())
        await asyncio.sleep(0)
        cancelled.cancel()
        monkeypatch.setattr(module, "_POOL_WAIT_SECONDS", 0.01)
        with pytest.raises(StorageError, match="too busy"):
            await write()
        assert not waiting.done()
    await waiting
    await write()
