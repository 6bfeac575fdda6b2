"""What hosts meet outside the happy path, against the real process."""

import asyncio
import re
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing

import aiohttp
import pytest

from bot.db.shard_lock import serving_alone
from bot.errors import SetupError
from tests.support.clock import DAY, HOUR
from tests.support.processes import batsford, until
from tests.support.relay import free_port
from tests.support.standin import payloads
from tests.support.standin.payloads import text_of
from tests.support.standin.people import Person, game_shown, route_of, stock_shown
from tests.support.standin.process import BATSFORD, BotProcess
from tests.support.standin.server import Fault

pytestmark = pytest.mark.slow


def patched(patch):
    return sys.executable, "-c", f"{patch}\nimport sys, bot.cli; sys.exit(bot.cli.main(sys.argv[1:]))"


async def fetch(port, path):
    async with aiohttp.ClientSession() as session, session.get(f"http://127.0.0.1:{port}{path}") as answer:
        return answer.status, await answer.text()


def listening(bot):
    return [each.laddr for each in bot.usage.net_connections() if each.status == "LISTEN"]


@pytest.mark.usefixtures("never_deferring")
async def test_health_and_metrics_are_served_on_loopback_and_name_nobody(discord, tmp_path, stocked_url):
    port = free_port()
    async with BotProcess(discord, tmp_path, METRICS_PORT=str(port), HOST_CONTACT="help@example.org") as bot:
        ann = Person(discord, 1234567)
        assert "host: help@example.org" in text_of(await ann.slash("help"))
        table = await ann.slash("new", seed="7654321")
        discord.faults.append(Fault("callback", 404, 10062))
        await ann.tap(table, route_of(table, "Draw"))
        await until(lambda: "10062" in bot.log)
        assert (listening(bot), await fetch(port, "/healthz")) == ([("127.0.0.1", port)], (200, "ok\n"))
        _, figures = await fetch(port, "/metrics")
        discord.gateway.is_down = True
        await discord.gateway.sessions[0].socket.close(code=4000)
        await until(lambda: "reconnect" in bot.log)
        assert (await fetch(port, "/healthz"))[0] == 503
    assert re.search(r'\nbatsford_deals_in_stock{level="hard",variant="again"} 1\d', figures)
    for line in (
        "answer_seconds_count 3.0",
        "late_answers_total 1.0",
        'errors_total{cause="discord"} 1.0',
        'errors_total{cause="database"} 0.0',
        'queue_depth{queue="interactions"} 0.0',
        "undelivered_notices 0.0",
        "shards_connected 1.0",
    ):
        assert f"\nbatsford_{line}\n" in figures
    assert ("user1234567" in figures, "7654321" in figures.partition("batsford_")[2]) == (False, False)


async def test_by_default_no_port_is_open_and_an_odd_payload_is_one_log_line(discord, bot, ann):
    assert listening(bot) == []
    odd = payloads.interaction(2, payloads.command_data("help", {}), 11, 500, None)
    del odd["channel"]["name"]
    await discord.deliver(odd)
    assert game_shown(await ann.slash("new", seed="2"))[1] == 0
    assert bot.log.count("could not be read: KeyError('name')") == 1


async def test_a_gateway_outage_at_the_start_gets_a_line_a_try_for_as_long_as_it_lasts(
    discord, tmp_path, stocked_url
):
    hasty = patched(
        "import asyncio, sys; sys.setrecursionlimit(400); nap = asyncio.sleep\n"
        "asyncio.sleep = lambda seconds: nap(0 if seconds == 5.0 and isinstance(seconds, float) else seconds)"
    )
    discord.gateway.is_down, bot = True, BotProcess(discord, tmp_path, hasty)
    starting = asyncio.create_task(bot.start())
    await until(lambda: discord.gateway.refused > 250)
    discord.gateway.is_down = False
    await starting
    await bot.kill()
    assert bot.log.count("Failed to connect") == discord.gateway.refused
    assert len(bot.log.splitlines()) < discord.gateway.refused + 20


@pytest.mark.parametrize("error", [1.6, 2 * DAY, 365 * DAY, -365 * DAY])
async def test_a_wrong_clock_closes_settles_and_deletes_nothing(discord, tmp_path, stocked_url, error):
    def stored():
        with closing(sqlite3.connect(tmp_path / "batsford.db")) as database:
            tables = ("contests", "server_days", "seats", "league", "titles")
            return [database.execute(f"SELECT * FROM {table}").fetchall() for table in tables]

    def passes():
        with closing(sqlite3.connect(tmp_path / "batsford.db")) as database:
            return database.execute("SELECT count(*) FROM claims WHERE name = 'prune'").fetchone()[0]

    ann = Person(discord, 11)
    async with BotProcess(discord, tmp_path):
        await ann.slash("challenge", seed="1", days=14)
        daily = await ann.press(await ann.slash("daily"), "Draw")
    before = stored()
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as database, database:
        database.execute("DELETE FROM claims")

    wrong = patched(f"import time; real = time.time; time.time = lambda: real() + {error}")
    async with BotProcess(discord, tmp_path, wrong):
        table = await ann.slash("daily")
        form = await ann.press(table, "Type moves")
        await until(passes)
        status, output = await batsford(discord, tmp_path, "doctor", command=wrong)
    assert stored() == before
    assert game_shown(table) == game_shown(daily)
    assert form["title"] == "Type moves"
    assert (status, "which does no harm" in output) == (0, True)


async def test_a_start_after_an_outage_gives_a_duel_its_time_back(discord, tmp_path, bot, ann):
    card = await ann.slash("challenge", seed="1", days=1)
    await bot.kill()
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as database, database:
        database.execute(f"UPDATE contests SET deadline = deadline - {37 * HOUR}")
        database.execute(f"UPDATE installation SET served_until = served_until - {37 * HOUR}")
    await bot.start()
    assert stock_shown(await ann.press(await ann.press(card, "Play"), "Draw")) == 48


async def test_a_second_process_on_one_file_says_why_it_will_not_serve(discord, tmp_path, bot, ann):
    status, output = await batsford(discord, tmp_path)
    assert (status, "Another Batsford process is serving" in output) == (1, True)
    assert game_shown(await ann.slash("new", seed="2"))[1] == 0


@pytest.mark.parametrize(
    ("first", "second", "clash"),
    [([0], [1], False), ([0, 1], [1], True), ([0], None, True), (None, [0], True)],
)
def test_processes_share_a_file_only_on_different_shards(tmp_path, first, second, clash):
    clashed = False
    with serving_alone(tmp_path / "games.db", first):
        try:
            with serving_alone(tmp_path / "games.db", second):
                pass
        except SetupError:
            clashed = True
    assert clashed == clash


async def test_a_certificate_error_is_named(discord, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in -keyout pem -out pem"
    await (
        await asyncio.create_subprocess_exec(*make.split(), cwd=tmp_path, stderr=subprocess.DEVNULL)
    ).wait()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "pem")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api"
        status, output = await batsford(discord, tmp_path, "doctor", DISCORD_API_URL=url)
    assert (status, "self-signed certificate" in output, "Check the network" in output) == (1, True, False)


async def test_a_sync_keeps_an_entry_point_and_few_logins_left_are_spread_out(discord, tmp_path, stocked_url):
    discord.commands = [{"id": "1", "application_id": 900, "name": "launch", "type": 4, "description": ""}]
    discord.commands[0]["name_localizations"] = {"de": "starten"}
    discord.logins = {"total": 1000, "remaining": 100, "reset_after": 50_000}
    async with BotProcess(discord, tmp_path) as bot:
        assert {"launch", "new"} <= {command["name"] for command in discord.commands}
        assert discord.commands[-1]["name_localizations"] == {"de": "starten"}
    assert "Only 100 logins are left for today, so this one waits 1 s" in bot.log


@pytest.mark.parametrize(("command", "stocked"), [("daily", False), ("new", True)])
async def test_fifty_at_once_all_get_a_table(discord, tmp_path, request, command, stocked):
    if stocked:
        request.getfixturevalue("stocked_url")
    async with BotProcess(discord, tmp_path):
        asked = [
            await Person(discord, 100 + number).command(command, variant="again") for number in range(50)
        ]
        for each in asked:
            table = await each.message()
            assert any(kind in text_of(table) for kind in ("can be won", "secret deal", "Quick game"))


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("replay games.txt > /dev/full", "No space left"),
        ("replay /proc/self/mem", "Cannot read /proc/self/mem: Input/output error"),
        ("replay table.png", "not a text file"),
        ("backup copy.db", ".env is too large"),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's own files")
def test_the_command_line_gives_one_clear_line(tmp_path, command, words):
    (tmp_path / "games.txt").write_text("batsford 1 d")
    (tmp_path / "table.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0" + bytes(range(256)) * 999)
    with (tmp_path / ".env").open("wb") as settings:
        settings.truncate(200 * 2**20)
    done = subprocess.run(
        f"{BATSFORD[0]} {command}", shell=True, cwd=tmp_path, capture_output=True, text=True
    )
    [line] = done.stderr.splitlines()
    assert (done.returncode, words in line) == (1, True)
