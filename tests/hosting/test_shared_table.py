"""A shared table against the real process."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import groupby

import pytest

from tests.support.one_table import crowd_one_table
from tests.support.processes import until
from tests.support.standin.payloads import is_private, text_of
from tests.support.standin.people import Person, game_shown, route_of
from tests.support.standin.process import BotProcess
from tests.support.standin.server import Fault

pytestmark = pytest.mark.slow


async def test_a_crowd_at_one_table_loses_and_doubles_nothing(tmp_path, database_url, request):
    if is_sqlite := database_url.startswith("sqlite"):
        request.getfixturevalue("stocked_url")
    counts = await crowd_one_table(tmp_path, database_url, 300, kills=1, processes=1 if is_sqlite else 2)
    assert counts["changes"] > 1
    assert set(+counts) - {"cut off by a kill"} == {"presses", "answered", "changes"}


async def test_of_two_presses_at_once_one_is_played_and_the_other_is_told_by_whom(discord, ann, bob):
    table = await ann.slash("new", seed="2", together="anyone")
    presses = [await person.tap(table, route_of(table, "Draw")) for person in (ann, bob)]
    answers = sorted([await press.message() for press in presses], key=is_private)
    winner = text_of(answers[0]).split("**")[1]
    assert (is_private(answers[1]), f"**{winner}** was quicker" in text_of(answers[1])) == (True, True)
    assert game_shown(discord.messages[table["id"]])[1] == 1


@pytest.mark.usefixtures("never_deferring")
async def test_an_edit_that_another_process_overtakes_is_made_good(discord, tmp_path, stocked_url):
    async with (
        BotProcess(discord, tmp_path, SHARD_COUNT="2", SHARD_IDS="0"),
        BotProcess(discord, tmp_path, SHARD_COUNT="2", SHARD_IDS="1"),
    ):
        ann, bob, shown = Person(discord, 11), Person(discord, 12, shard=1), []
        table = await bob.slash("new", seed="2", together="anyone")
        discord.on_write = lambda message: shown.append(game_shown(message)[1])
        discord.faults.append(Fault("callback", until=lambda: 2 in shown))
        await ann.tap(table, route_of(table, "Draw"))
        await until(lambda: not discord.faults)
        await bob.tap(table, f"draw:{game_shown(table)[0]}.1")
        await until(lambda: [revision for revision, _ in groupby(shown)][-3:] == [2, 1, 2])
    assert game_shown(discord.messages[table["id"]])[1] == 2


@pytest.mark.usefixtures("never_deferring")
async def test_a_move_whose_process_died_before_showing_it_is_shown_with_no_press(
    discord, tmp_path, bot, ann
):
    table = await ann.slash("new", seed="2", together="anyone")
    await asyncio.sleep(0.3)
    discord.faults.append(Fault("callback", 503, delay=5))
    await ann.tap(table, route_of(table, "Draw"))
    await until(lambda: not discord.faults)
    await bot.kill()
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as database, database:
        database.execute("UPDATE errands SET due = due - 10")
    await bot.start()
    await until(lambda: game_shown(discord.messages[table["id"]])[1] == 1)


async def test_a_group_dm_plays_with_no_access_to_its_channel(discord, bot):
    ann, bob = (Person(discord, id_, None, installer=21) for id_ in (21, 22))
    table = await bob.press(await ann.slash("new", seed="2", together="relay"), "Draw")
    own = await ann.press(await ann.press(table, "My own view"), "Draw")
    await until(
        lambda: game_shown(discord.messages[table["id"]]) == game_shown(own) == (game_shown(table)[0], 2)
    )
    moved = await bob.press(discord.messages[table["id"]], "Show the table")
    await until(lambda: table["id"] not in discord.messages)
    assert (is_private(moved), [each for each in discord.requests if " /channels" in each]) == (False, [])


@pytest.mark.parametrize("installer", [None, 11])
async def test_where_discord_would_hide_it_there_is_a_refusal_and_no_table(discord, tmp_path, bot, installer):
    ann = Person(discord, 11, installer=installer)
    own = await ann.slash("new", seed="2")
    discord.faults += [Fault("POST /webhooks", 403, 50013)] * (not installer)
    await ann.tap(own, route_of(own, "Ask the channel"))
    await until(lambda: "will not show my messages" in str(discord.messages))
    assert game_shown(await Person(discord, 12).slash("new", together="anyone"))
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as database:
        assert database.execute("SELECT count(*), sum(help_elsewhere) FROM games").fetchone() == (2, 0)
