"""PostgreSQL as providers offer it: their addresses, their poolers, and their dropped connections."""

import asyncio
import getpass
import shutil
import socket
import struct
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from bot.db import database
from bot.db.database import Database
from bot.db.url import read_address
from bot.errors import SetupError, StorageError
from tests.support.processes import batsford, until
from tests.support.relay import Relay, free_port
from tests.support.standin.people import Person, game_shown
from tests.support.standin.process import BotProcess

pytestmark = pytest.mark.slow

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def through(url, port):
    return url.replace(f":{urlsplit(url).port}/", f":{port}/")


async def play(discord, presses=2):
    async def one(number):
        person = Person(discord, 100 + number)
        table = await person.slash("new", seed="2")
        for _ in range(presses):
            table = await person.press(table, "Draw")
        assert game_shown(table)[1] == presses
        return person, table

    return await asyncio.gather(*map(one, range(10)))


async def test_a_providers_options_connect_or_are_named(discord, tmp_path, postgres_url):
    options = "sslmode=prefer&channel_binding=prefer&connect_timeout=5&pgbouncer=true&application_name=x"
    assert (
        "ok   database"
        in (await batsford(discord, tmp_path, "doctor", DATABASE_URL=f"{postgres_url}?{options}")).output
    )
    status, output = await batsford(discord, tmp_path, DATABASE_URL=f"{postgres_url}?sslmode=require")
    assert (status, "rejected SSL" in output) == (1, True)


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("sslrootcert=/no/ca.pem", "sslrootcert"),
        ("connect_timeout=soon", "connect_timeout"),
        ("colour=red", "colour"),
        ("sslmode=", "sslmode must be one of"),
        ("sslmode&application_name=x", "sslmode must be one of"),
        ("ssl=", "sslmode must be one of"),
        ("sslmode=&channel_binding=require", "sslmode must be one of"),
        ("channel_binding=", "channel_binding must be one of"),
        ("channel_binding=required", "channel_binding must be one of"),
    ],
)
def test_a_bad_option_is_named(query, named):
    with pytest.raises(SetupError, match=named):
        Database(f"postgresql://me:secret@127.0.0.1/games?{query}")


@pytest.mark.parametrize("variable", ["PGSSLMODE", "PGCHANNELBINDING"])
def test_an_empty_mode_in_the_environment_is_named(monkeypatch, variable):
    monkeypatch.setenv(variable, "")
    with pytest.raises(SetupError, match=variable):
        read_address("postgresql://me:secret@127.0.0.1/games")


@pytest.mark.parametrize(
    ("query", "variables", "is_sent"),
    [
        ("channel_binding=prefer", {}, True),
        ("channel_binding=require", {}, False),
        ("channel_binding=require&sslmode=disable", {}, False),
        ("sslmode=prefer", {"PGCHANNELBINDING": "require"}, False),
    ],
)
async def test_channel_binding_keeps_the_password_from_an_unproven_server(
    discord, tmp_path, query, variables, is_sent
):
    heard = bytearray()

    async def ask_in_clear(reader, writer):
        while data := await reader.read(1000):
            heard.extend(data)
            if b"secret" in data:
                break
            is_tls_request = len(data) == 8
            writer.write(b"N" if is_tls_request else b"R" + struct.pack("!ii", 8, 3))
        writer.close()

    async with await asyncio.start_server(ask_in_clear, "127.0.0.1") as server:
        url = f"postgresql://me:secret@127.0.0.1:{server.sockets[0].getsockname()[1]}/games?{query}"
        _, output = await batsford(discord, tmp_path, "doctor", DATABASE_URL=url, **variables)
    assert heard
    assert (b"secret" in heard) == is_sent
    assert "FAIL database" in output


@pytest.mark.parametrize("password", ["p@ss", "p%40ss", "p@s/s?x=#:y"])
def test_a_password_is_read_whole_however_it_is_written(password):
    address = read_address(f"postgres://me:{password}@127.0.0.1:1/games")
    assert address.shown == "games on 127.0.0.1:1"
    assert urlsplit(address.dsn).password == {"p@s/s?x=#:y": "p%40s%2Fs%3Fx%3D%23%3Ay"}.get(
        password, "p%40ss"
    )


@pytest.mark.parametrize("start", ["u:p@h/db", "u:p@ss@h/db", "h/db", "h:5432/db"])
def test_an_at_sign_in_an_option_is_no_end_of_a_password(start):
    address = read_address(f"postgres://{start}?application_name=bot@home")
    assert (urlsplit(address.dsn).hostname, urlsplit(address.dsn).query) == (
        "h",
        "application_name=bot%40home",
    )


async def test_no_part_of_a_password_is_shown(discord, tmp_path):
    url = f"postgresql://me:hunter@twotwo@127.0.0.1:{free_port()}/games"
    status, output = await batsford(discord, tmp_path, "doctor", DATABASE_URL=url)
    assert (status, "Connect call failed" in output) == (1, True)
    assert ("hunter" in output, "twotwo" in output) == (False, False)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=["session", "transaction"])
async def pooled_url(request, postgres_url):
    if not PGBOUNCER:
        pytest.skip("there is no PgBouncer on this machine")
    server, port = urlsplit(postgres_url), free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        await asyncio.to_thread(folder.chmod, 0o755)
        (folder / "users").write_text(f'"{server.username}" "{server.password or ""}"\n')
        # With fewer server connections than the bot opens, transactions really do change hands.
        (folder / "ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {folder}/users\npool_mode = {request.param}\n"
            f"default_pool_size = {3 if request.param == 'transaction' else 20}\n"
        )
        as_user = ["-u", "nobody"] if getpass.getuser() == "root" else []
        pooler = await asyncio.create_subprocess_exec(
            PGBOUNCER, *as_user, folder / "ini", stderr=subprocess.DEVNULL
        )
        await until(lambda: is_listening(port))
        yield through(postgres_url, port)
        pooler.kill()
        await pooler.wait()


async def test_it_plays_through_a_pooler(discord, tmp_path, pooled_url):
    async with BotProcess(discord, tmp_path, DATABASE_URL=pooled_url) as bot:
        await play(discord, presses=4)
    assert "ERROR" not in bot.log


async def test_connections_that_are_closed_or_go_silent_are_replaced_unseen(discord, tmp_path, postgres_url):
    async with (
        Relay(urlsplit(postgres_url).port) as relay,
        BotProcess(discord, tmp_path, DATABASE_URL=through(postgres_url, relay.port)),
    ):
        seated = await play(discord)
        for revision, mishap in ((3, relay.cut), (4, relay.silence)):
            await asyncio.sleep(0.3)
            mishap()
            await asyncio.sleep(0.3)
            tables = await asyncio.gather(*(person.press(table, "Draw") for person, table in seated))
            assert {game_shown(table)[1] for table in tables} == {revision}
            seated = [(person, table) for (person, _), table in zip(seated, tables, strict=True)]


async def test_a_connection_that_goes_silent_in_use_times_out_and_the_next_one_works(
    postgres_url, monkeypatch
):
    monkeypatch.setattr(database, "SILENCE_SECONDS", 0.5)
    async with Relay(urlsplit(postgres_url).port) as relay:
        stored = Database(through(postgres_url, relay.port))

        async def ctx(mishap):
            async with stored.transaction() as connection:
                mishap()
                return (await connection.exec_driver_sql("SELECT 7")).scalar()

        with pytest.raises(StorageError, match="does not answer"):
            await ctx(relay.silence)
        monkeypatch.undo()
        assert await ctx(lambda: None) == 7
        await stored.close()


@pytest.fixture
def tls_port(tmp_path, postgres_url):
    """A server of its own, with a certificate of its own making for localhost."""
    tools = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None) or pytest.skip("there is no initdb")
    as_user, port = ["runuser", "-u", "postgres", "--"] if getpass.getuser() == "root" else [], free_port()

    def run(command):
        return subprocess.run(
            [*as_user, *command.split()], cwd="/", check=True, capture_output=True, text=True
        )

    folder = run("mktemp -d").stdout.strip()
    run(f"{tools}/initdb -D {folder} -U me -A trust --no-sync")
    run(
        f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost "
        f"-keyout {folder}/server.key -out {folder}/server.crt"
    )
    shutil.copy(f"{folder}/server.crt", tmp_path / "ca.pem")
    with Path(folder, "postgresql.conf").open("a") as settings:
        settings.write(f"ssl = on\nport = {port}\nunix_socket_directories = ''\n")
    run(f"{tools}/pg_ctl start -D {folder} -l {folder}/log")
    yield port
    run(f"{tools}/pg_ctl stop -m immediate -D {folder}")
    shutil.rmtree(folder)


async def test_tls_is_used_and_verified_as_the_address_asks(tls_port, tmp_path, monkeypatch):
    async def is_encrypted(options, host="localhost"):
        stored = Database(f"postgresql://me@{host}:{tls_port}/postgres?{options}")
        try:
            async with stored.read() as connection:
                return (
                    await connection.exec_driver_sql(
                        "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
                    )
                ).scalar()
        finally:
            await stored.close()

    monkeypatch.setenv("HOME", str(tmp_path))
    assert not await is_encrypted("ssl=false")
    own = f"sslmode=verify-full&sslrootcert={tmp_path}/ca.pem"
    for options in ("ssl=true", "sslmode=require&sslsni=1&ssl_min_protocol_version=TLSv1.3", own):
        assert await is_encrypted(options)
    with pytest.raises(StorageError, match="mismatch"):
        await is_encrypted(f"channel_binding=require&sslrootcert={tmp_path}/ca.pem", "127.0.0.1")
    by_the_system = (
        "sslrootcert=system",
        "sslmode=verify-full&ssl_min_protocol_version=TLSv1.2",
        "sslmode=require&channel_binding=require",
    )
    for options in by_the_system:
        with pytest.raises(StorageError, match="certificate was not accepted"):
            await is_encrypted(options)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    for options in by_the_system:
        assert await is_encrypted(options)
        with pytest.raises(StorageError, match="mismatch"):
            await is_encrypted(options, "127.0.0.1")


async def test_the_limit_on_silence_is_for_each_statement(postgres_url, monkeypatch):
    monkeypatch.setattr(database, "SILENCE_SECONDS", 1.5)
    stored = Database(postgres_url)
    async with stored.transaction() as connection:
        answers = [
            (await connection.exec_driver_sql("SELECT 7 FROM pg_sleep(0.3)")).scalar() for _ in range(7)
        ]
    await stored.close()
    assert answers == [7] * 7


def test_a_sqlite_that_is_too_old_is_named(sqlite_url, monkeypatch):
    monkeypatch.setattr(database.sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"needs 3\.35"):
        Database(sqlite_url)
