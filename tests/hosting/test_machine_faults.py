import asyncio
import os
import re
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.support.games import STUCK, WON_SECRET
from tests.support.kills import survive
from tests.support.processes import batsford, until
from tests.support.standin.payloads import text_of
from tests.support.standin.people import game_shown, route_of, stock_shown
from tests.support.standin.server import Fault

pytestmark = pytest.mark.slow


async def test_no_move_is_lost_or_doubled_by_sigkill(tmp_path, stocked_url):
    counts = await survive(tmp_path, kills=3, games=[STUCK, WON_SECRET])
    assert counts["presses shown"]
    assert (counts["lost"], counts["doubled"], counts["damaged"]) == (0, 0, 0)


async def test_sigterm_finishes_the_work_in_hand_and_leaves_no_worker(discord, bot, ann):
    table = await ann.press(await ann.slash("new", seed="2"), "Hint")
    workers = bot.usage.children()
    discord.faults.append(Fault("callback", delay=1))
    press = await ann.tap(table, route_of(table, "Draw"))
    await until(lambda: not discord.faults)
    bot.process.terminate()
    assert game_shown(await press.message())[1] == 1
    assert await bot.process.wait() == 0
    assert workers
    assert not any(worker.is_running() for worker in workers)


async def test_workers_end_when_the_bot_is_killed(bot, ann):
    await ann.press(await ann.slash("new", seed="2"), "Hint")
    # An idle worker ends too, but on a busy machine not soon.
    workers = [each for each in bot.usage.children() if each.nice() == bot.usage.nice()]
    assert workers
    assert os.getpgid(bot.process.pid) not in [os.getpgid(each.pid) for each in workers]
    await bot.kill()
    await until(lambda: not any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers))


async def test_a_locked_database_is_waited_for_and_then_named(tmp_path, ann):
    table = await ann.slash("new", seed="2")
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        press = await ann.tap(table, route_of(table, "Draw"))
        # The press may wait behind a chore of the bot's own, which is the one that meets the lock.
        assert re.search("locked by another program|too busy", text_of(await press.message()))
        assert press.deferred
    assert game_shown(await ann.press(table, "Draw"))[1] == 1


@pytest.mark.skipif(
    not hasattr(psutil, "RLIMIT_FSIZE"), reason="only Linux can limit another process's files"
)
async def test_on_a_full_disk_nothing_unsaved_is_shown(bot, ann):
    table = await ann.slash("new", seed="2")
    room = bot.usage.rlimit(psutil.RLIMIT_FSIZE)
    bot.usage.rlimit(psutil.RLIMIT_FSIZE, (4096, room[1]))
    assert "the disk is full" in text_of(await ann.press(table, "Draw"))
    assert "like Klondike" in text_of(await ann.slash("help"))
    bot.usage.rlimit(psutil.RLIMIT_FSIZE, room)
    table = await ann.press(table, "Draw")
    assert game_shown(table)[1] == 1
    assert "nothing was played" not in text_of(table)


async def test_a_damaged_file_is_refused_and_a_live_backup_restores_play(discord, tmp_path, bot, ann):
    table = await ann.press(await ann.slash("new", seed="2"), "Draw")
    assert (await batsford(discord, tmp_path, "backup", "copy.db")).status == 0
    bot.process.terminate()
    await bot.process.wait()

    file = tmp_path / "batsford.db"
    data = file.read_bytes()
    file.write_bytes(damaged := data[:8192] + bytes(len(data) - 8192))
    status, output = await batsford(discord, tmp_path)
    assert status == 1
    assert "damaged" in output
    assert "batsford restore" in output
    assert file.read_bytes() == damaged

    assert (await batsford(discord, tmp_path, "restore", "copy.db")).status == 0
    await bot.start()
    assert stock_shown(await ann.press(table, "Draw")) == 47


async def test_a_worker_that_dies_is_replaced(bot, ann):
    table = await ann.press(await ann.slash("new", seed="2"), "Hint")
    workers = bot.usage.children()
    for worker in workers:
        worker.kill()
    await until(lambda: not any(worker.is_running() for worker in workers))
    await asyncio.sleep(0.1)
    assert "Hint:" in text_of(await ann.press(await ann.press(table, "Draw"), "Hint"))
