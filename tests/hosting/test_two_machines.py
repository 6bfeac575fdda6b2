import asyncio
from dataclasses import replace

import pytest

from bot.chat.app.scheduler import PAUSE_SECONDS
from bot.db.database import Database
from tests.support.processes import batsford, until
from tests.support.servers import owing_posts
from tests.support.standin.payloads import text_of
from tests.support.standin.people import Person, game_shown, route_of, stock_shown
from tests.support.standin.process import BotProcess

pytestmark = pytest.mark.slow


async def sql(url, statement):
    database = Database(url)
    async with database.write() as connection:
        result = await connection.exec_driver_sql(statement)
        value = result.scalar() if result.returns_rows else None
    await database.close()
    return value


async def test_two_processes_share_one_postgresql(discord, tmp_path, postgres_url):
    bots = [
        BotProcess(discord, tmp_path, DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=shard)
        for shard in "01"
    ]

    def logged(words):
        return sum(bot.log.count(words) for bot in bots)

    try:
        await asyncio.gather(*(bot.start() for bot in bots))
        assert (logged("Migrated"), logged("Synced")) == (1, 1)
        here = Person(discord, 11)
        there = replace(here, shard=1)

        table = await here.slash("new", seed="2")
        for revision in range(1, 11):
            presses = [await person.tap(table, route_of(table, "Draw")) for person in (here, there)]
            tables = [await press.message() for press in presses]
            assert {game_shown(table)[1] for table in tables} == {revision}
            table = tables[0]
        twice = await here.command("draw")
        await discord.deliver(twice.payload, shard=1)
        await twice.message()
        assert game_shown(await there.slash("table"))[1] == 11

        await asyncio.gather(
            *(Person(discord, 20 + n, shard=n % 2).slash("daily", variant="again") for n in range(4))
        )
        assert await sql(postgres_url, "SELECT count(*) FROM contests") == 1

        card = await here.slash("challenge", seed="2", variant="again")
        await there.press(await there.press(card, "Play"), "Draw")
        await sql(postgres_url, owing_posts(501, 501))
        await sql(postgres_url, "UPDATE contests SET deadline = 0 WHERE day IS NULL")
        await until(lambda: discord.files.get(card["id"]))
        await until(lambda: discord.requests.count("POST /channels/501/messages"))
        await asyncio.sleep(PAUSE_SECONDS + 1)
        assert logged("Closed contest") == 1
        assert discord.requests.count(f"PATCH /channels/500/messages/{card['id']}") <= 2
        assert discord.requests.count("POST /channels/501/messages") == 1
        assert discord.requests.count("POST /channels/500/messages") == 1

        await bots[0].kill()
        table = await there.press(table, "Draw")
        assert "nothing was played" in text_of(table)
        assert game_shown(await there.press(table, "Draw"))[1] == 12
        assert logged("Traceback") == 0
    finally:
        for bot in bots:
            await bot.kill()


async def test_an_installation_moves_to_postgresql_and_plays_on(discord, tmp_path, postgres_url, bot, ann):
    table = await ann.press(await ann.slash("new", seed="9" * 20), "Draw")
    await ann.slash("daily", variant="again")
    await bot.kill()

    status, output = await batsford(discord, tmp_path, "copy-db", postgres_url)
    assert status == 0
    assert "games: 2 of 2" in output
    status, output = await batsford(discord, tmp_path, "copy-db", "sqlite:///batsford.db", postgres_url)
    assert status == 1
    assert "is not empty" in output

    async with BotProcess(discord, tmp_path, DATABASE_URL=postgres_url):
        assert stock_shown(await ann.press(table, "Draw")) == 47
        assert game_shown(await ann.slash("new", seed="1")) > (game_shown(table)[0] + 1, 0)
