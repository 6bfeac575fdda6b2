"""A host who has read no warning loses and leaks nothing."""

import asyncio
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from bot.db import volumes
from bot.errors import SetupError
from tests.support.processes import batsford, until
from tests.support.standin.people import Person, game_shown
from tests.support.standin.process import BATSFORD, BotProcess
from tests.support.standin.server import PATIENCE_SECONDS, Fault

pytestmark = pytest.mark.slow


def alone(file, query):
    """What a copy of this one file answers."""
    copy = shutil.copy(file, file.with_name("by hand.db"))
    with closing(sqlite3.connect(copy)) as database:
        return database.execute(query).fetchall()


def expose(folder):
    for each in folder.glob("batsford.db*"):
        each.chmod(0o644)
    assert "batsford.db-wal" in exposed(folder)


def exposed(folder):
    return [each.name for each in folder.glob("batsford.db*") if each.stat().st_mode & 0o777 != 0o600]


@pytest.mark.parametrize("left", ["nothing", "0 bytes", "empty tables"])
async def test_a_lost_database_is_refused_each_time_until_the_host_starts_afresh(
    discord, tmp_path, bot, stocked_template, left
):
    await bot.kill()
    file = tmp_path / "elsewhere" / "batsford.db"
    file.parent.mkdir()
    if left == "0 bytes":
        file.touch()
    if left == "empty tables":
        shutil.copy(stocked_template, file)
    for arguments in (["run"], ["run", "--sync"], ["doctor"], []):
        status, output = await batsford(discord, file.parent, *arguments)
        assert (status, str(file) in output, "batsford run --fresh" in output) == (1, True, True)
    assert file.exists() == (left != "nothing")

    async with BotProcess(discord, file.parent, (*BATSFORD, "run", "--fresh")):
        pass
    async with BotProcess(discord, file.parent):
        assert game_shown(await Person(discord, 11).slash("new", seed="2"))[1] == 0


async def test_an_empty_postgresql_is_refused_and_can_still_be_copied_to(
    discord, tmp_path, bot, postgres_url
):
    await bot.kill()
    status, output = await batsford(discord, tmp_path, DATABASE_URL=postgres_url)
    assert (status, "--fresh" in output) == (1, True)
    assert (await batsford(discord, tmp_path, "copy-db", postgres_url)).status == 0
    async with BotProcess(discord, tmp_path, DATABASE_URL=postgres_url) as moved:
        assert moved.process.returncode is None


async def test_a_sync_that_was_cut_short_does_not_make_the_database_look_lost(discord, tmp_path):
    for arguments in (["run"], ["run", "--sync"]):
        discord.faults.append(Fault("PUT", 400, lands=True))
        assert "Discord answered with an error" in (await batsford(discord, tmp_path, *arguments)).output
        assert discord.commands
    async with BotProcess(discord, tmp_path) as bot:
        assert "Synced" in bot.log


async def test_a_process_that_asks_discord_late_is_not_refused(discord, tmp_path, database_url):
    late, early = (
        BotProcess(discord, tmp_path, DATABASE_URL=database_url, SHARD_COUNT="2", SHARD_IDS=shard)
        for shard in "01"
    )
    discord.faults.append(Fault("GET .*/commands", delay=4))
    starting = asyncio.create_task(late.start())
    try:
        await until(lambda: not discord.faults)
        await asyncio.gather(starting, early.start())
        assert set(discord.gateway.sessions) == {0, 1}
    finally:
        await late.kill()
        await early.kill()


async def test_another_bots_commands_do_not_stop_a_first_start(discord, tmp_path):
    discord.commands = [{"id": "1", "application_id": 900, "name": "help", "type": 1, "description": "Help"}]
    async with BotProcess(discord, tmp_path) as bot:
        assert "Synced" in bot.log


@pytest.mark.parametrize(
    ("host", "settings"),
    [
        ("Heroku", {"DYNO": "worker.1"}),
        ("Railway", {"RAILWAY_PROJECT_ID": "1"}),
        ("Railway", {"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/data"}),
        ("Render", {"RENDER": "true"}),
        ("Fly.io", {"FLY_APP_NAME": "cards"}),
    ],
)
async def test_a_disk_that_will_be_wiped_is_refused(discord, tmp_path, host, settings):
    for command in ("run", "doctor"):
        status, output = await batsford(discord, tmp_path, command, **settings)
        assert (status, f"{host} will wipe {tmp_path}/batsford.db" in output) == (1, True)
        assert ("PostgreSQL" in output, "volume" in output) == (True, True)
    assert (discord.commands, list(tmp_path.iterdir())) == ([], [])


async def test_a_volume_or_postgresql_is_a_way_out(discord, tmp_path, database_url):
    volume = str(tmp_path) if database_url.startswith("sqlite") else ""
    settings = {"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": volume}
    async with BotProcess(discord, tmp_path, DATABASE_URL=database_url, **settings):
        assert discord.commands


@pytest.mark.parametrize("variable", ["RENDER", "FLY_APP_NAME"])
def test_a_volume_must_hold_the_file(tmp_path, monkeypatch, variable):
    mounts = tmp_path / "mounts"
    mounts.write_text("a / ext4 rw\nb /my\\040disk ext4 rw\nc /my\\040disk/ram tmpfs rw\nd /tmp ext4 rw\n")
    monkeypatch.setattr(volumes, "MOUNTS", mounts)
    monkeypatch.setenv(variable, "true")
    volumes.refuse_wiped_disk(Path("/my disk/bot/batsford.db"))
    for folder in ("/app", "/my disk2", "/my disk/..", "/my disk/ram", "/tmp"):
        with pytest.raises(SetupError, match="will wipe"):
            volumes.refuse_wiped_disk(Path(folder, "batsford.db"))


async def test_the_one_file_soon_holds_every_move_and_no_file_a_forgotten_name(tmp_path, ann):
    def files_naming_her():
        return [each for each in tmp_path.glob("batsford.db*") if name.encode() in each.read_bytes()]

    file = tmp_path / "batsford.db"
    await ann.press(await ann.slash("new", seed="2"), "Draw")
    await until(lambda: alone(file, "SELECT revision FROM games") == [(1,)])
    [(name,)] = alone(file, "SELECT player_name FROM games")
    await ann.press(await ann.slash("daily", variant="again"), "Draw")
    await ann.slash("challenge")
    assert len(files_naming_her()) == 2
    await ann.press(await ann.slash("forget"), "Delete everything")
    await until(lambda: not files_naming_her())


@pytest.mark.parametrize("copy", ["copy.db", "by hand.db"])
async def test_a_backup_copied_into_place_after_a_crash_is_served_whole_or_refused(
    discord, tmp_path, bot, ann, copy
):
    file = tmp_path / "batsford.db"
    table = await ann.slash("new", seed="2")
    await until(lambda: alone(file, "SELECT id FROM games"))
    assert (await batsford(discord, tmp_path, "backup", "copy.db")).status == 0
    await ann.press(table, "Draw")
    await bot.kill()
    await bot.start()
    await ann.slash("draw")
    await bot.kill()

    shutil.copy(tmp_path / copy, file)
    for arguments in (["run"], ["run", "--fresh"], ["doctor"], ["backup", "mixed.db"]):
        status, output = await batsford(discord, tmp_path, *arguments)
        assert (status, f"{file}-wal was left by another copy" in output) == (1, True)
    assert file.read_bytes() == (tmp_path / copy).read_bytes()
    (tmp_path / "batsford.db-wal").rename(tmp_path / "old log")
    await bot.start()
    assert game_shown(await ann.slash("table")) == game_shown(table)


async def test_an_index_that_disagrees_with_its_table_is_damage(discord, tmp_path, stocked_url):
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as database:
        database.executescript(
            "CREATE INDEX wrong ON ready_deals (level); PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = replace(sql, 'level', 'seed') WHERE name = 'wrong'"
        )
    assert alone(tmp_path / "batsford.db", "PRAGMA quick_check") == [("ok",)]
    for arguments in (["run"], ["doctor"], ["backup", "copy.db"]):
        status, output = await batsford(discord, tmp_path, *arguments)
        assert (status, "damaged" in output) == (1, True)


async def test_every_file_is_private_and_old_copies_go(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        assert exposed(tmp_path) == []
        assert (await batsford(discord, tmp_path, "backup", "copy.db")).status == 0
        old = tmp_path / "batsford.db.v3_20200101_000000.bak"
        old.touch()
        with closing(sqlite3.connect(tmp_path / "batsford.db")) as database, database:
            database.execute("INSERT INTO seen_copies VALUES (?, 0)", [old.name])
            database.execute("DELETE FROM claims")  # copies are looked at once an hour
    expose(tmp_path)
    async with bot:
        await until(lambda: not old.exists())
        assert exposed(tmp_path) == []
    expose(tmp_path)
    assert (await batsford(discord, tmp_path, "restore", "copy.db")).status == 0
    assert exposed(tmp_path) == []


def test_git_ignores_every_file_with_a_secret(tmp_path):
    secret = [".env", ".env.txt", "batsford.db", "batsford.db-wal", "batsford.db-journal", "copy.partial"]
    secret += ["games.replaced_20260101_000000", "games.v4_20260101_000000.bak", "games.restoring"]
    shutil.copy(Path(__file__).parents[2] / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    asked = ["git", "check-ignore", *secret, ".env.example"]
    assert subprocess.check_output(asked, cwd=tmp_path, text=True).split() == secret


async def test_copy_db_is_refused_beside_a_running_bot(discord, tmp_path, bot, postgres_url):
    status, output = await batsford(discord, tmp_path, "copy-db", postgres_url)
    assert (status, "The bot is running" in output) == (1, True)
    await bot.kill()
    assert (await batsford(discord, tmp_path, "copy-db", postgres_url)).status == 0


@pytest.mark.parametrize("how", ["deleted", "moved over", "copied over"])
async def test_a_bot_whose_database_is_replaced_says_so_and_stops(tmp_path, bot, how):
    file, other = tmp_path / "batsford.db", tmp_path / "other.db"
    with closing(sqlite3.connect(other)) as database:
        database.executescript("PRAGMA user_version = 999; CREATE TABLE mine (id)")
    put_there = other.read_bytes()
    if how == "deleted":
        file.unlink()
    elif how == "moved over":
        other.replace(file)
    else:
        file.write_bytes(put_there)
    assert await asyncio.wait_for(bot.process.wait(), PATIENCE_SECONDS) == 1
    assert bot.log.count("was deleted or replaced while the bot ran") == 1
    if how == "deleted":
        # A connection that is opened in those seconds leaves a blank file, which the next start refuses.
        assert not file.exists() or b"games" not in file.read_bytes()
    else:
        assert file.read_bytes() == put_there


@pytest.mark.parametrize("kept", [0, 100_000])
async def test_restoring_a_damaged_backup_blames_the_backup(discord, tmp_path, stocked_url, kept):
    sound = (tmp_path / "batsford.db").read_bytes()
    (tmp_path / "cut.db").write_bytes(sound[:kept] + b"no database")
    status, output = await batsford(discord, tmp_path, "restore", "cut.db")
    assert (status, output) == (1, "cut.db is damaged, or is no database. Nothing was restored.\n")
    assert (tmp_path / "batsford.db").read_bytes() == sound
