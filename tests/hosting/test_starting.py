import sqlite3
from contextlib import closing

import pytest

from tests.support.processes import batsford
from tests.support.standin.process import BATSFORD, BotProcess
from tests.support.standin.server import TOKEN, StandIn

pytestmark = pytest.mark.slow


def syncs(discord):
    return sum(request.startswith("PUT") for request in discord.requests)


async def test_it_prints_its_invite_link_and_syncs_only_what_has_changed(discord, bot, tmp_path):
    assert "oauth2/authorize?client_id=900" in bot.log
    assert "permissions=274877942784" in bot.log
    await bot.kill()
    await bot.start()
    assert syncs(discord) == 1

    await bot.kill()
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as database, database:
        database.execute("UPDATE synced_commands SET digest = 'of an earlier release'")
    await bot.start()
    assert syncs(discord) == 2


async def test_a_notepad_file_with_a_pasted_token_works(discord, tmp_path):
    (tmp_path / ".env").write_text(f'DISCORD_TOKEN = "Bot {TOKEN} "\r\n', encoding="utf-16")
    async with BotProcess(discord, tmp_path, DISCORD_TOKEN=""):
        assert discord.commands


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, ["DISCORD_TOKEN is not set", "batsford demo"]),
        ({"DISCORD_TOKEN": "wrong.token"}, ["refused DISCORD_TOKEN"]),
        ({"DATABASE_URL": "sqlite:///no/such/folder.db"}, ["cannot be opened", "DATABASE_URL"]),
        ({"DATABASE_URL": "mysql://x"}, ["DATABASE_URL"]),
        ({"SHARD_IDS": "0"}, ["needs SHARD_COUNT"]),
    ],
)
@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_a_bad_setting_gets_one_clear_message(discord, tmp_path, settings, words, command):
    status, output = await batsford(discord, tmp_path, command, **settings)
    assert status == 1
    assert all(word in output for word in (words if command == "run" else words[-1:]))
    assert "wrong.token" not in output


async def test_no_network_gets_one_clear_message(tmp_path):
    async with StandIn() as gone:
        pass
    status, output = await batsford(gone, tmp_path)
    assert status == 1
    assert "Cannot reach Discord at 127.0.0.1" in output


async def test_a_database_from_a_newer_release_is_refused_untouched(discord, tmp_path):
    file = tmp_path / "batsford.db"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('99');"
        )
    before = file.read_bytes()
    status, output = await batsford(discord, tmp_path)
    assert status == 1
    assert "newer release" in output
    assert file.read_bytes() == before


async def test_the_doctor_follows_an_installation_from_new_to_healthy_to_out_of_sync(discord, tmp_path):
    assert "Start the bot" in (await batsford(discord, tmp_path, "doctor")).output
    assert not (tmp_path / "batsford.db").exists()
    async with BotProcess(discord, tmp_path):
        assert (await batsford(discord, tmp_path, "doctor")).status == 0
        discord.commands.pop()
        status, output = await batsford(discord, tmp_path, "doctor")
    assert status == 1
    assert "Discord lacks /" in output
    async with BotProcess(discord, tmp_path, (*BATSFORD, "run", "--sync")):
        assert (await batsford(discord, tmp_path, "doctor")).status == 0
