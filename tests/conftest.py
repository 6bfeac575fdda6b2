import asyncio
import compileall
import gc
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import settings

from bot.db.database import Database
from bot.service.services import open_services
from tests.support.clock import Clock
from tests.support.friends import Friends
from tests.support.postgres import new_postgres
from tests.support.stock import fill_stock
from tests.support.thrift import remember_pure_answers, share_compiled_statements
from tests.support.thrifty_sqlite import thrifty_sqlite
from tests.support.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# Tests start many processes. Where Python is told to write no bytecode, each would compile the project anew.
for package in ("bot", "engine", "render"):
    compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)

os.environ["PYTHONPATH"] = str(Path(__file__).parent / "support" / "site")

share_compiled_statements()
remember_pure_answers()

POSTGRES = os.environ.get("BATSFORD_TEST_POSTGRES")


def pytest_collection_finish():
    """As in the bot itself, the collector is spared what has been imported."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


@pytest.fixture
async def postgres_url():
    """An empty database on the server that BATSFORD_TEST_POSTGRES names."""
    if not POSTGRES:
        pytest.skip("BATSFORD_TEST_POSTGRES names no PostgreSQL server")
    async with new_postgres(POSTGRES) as url:
        yield url


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/batsford.db"


@pytest.fixture(scope="session")
def stocked_template(tmp_path_factory):
    async def make():
        async with open_services(Database(f"sqlite:///{file}")) as services:
            await fill_stock(services)

    file = tmp_path_factory.mktemp("template") / "batsford.db"
    with ThreadPoolExecutor() as apart:
        apart.submit(asyncio.run, make()).result()
    return file


@pytest.fixture
def stocked_url(stocked_template, tmp_path, sqlite_url):
    """A SQLite file that is migrated and stocked already."""
    shutil.copy(stocked_template, tmp_path)
    return sqlite_url


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def services(request, database_url, clock):
    if is_sqlite := database_url.startswith("sqlite"):
        request.getfixturevalue("stocked_url")
    async with open_services(Database(database_url), clock=clock) as services:
        if not is_sqlite:
            await fill_stock(services)
        yield services


@pytest.fixture
async def world(stocked_url, clock, caplog):
    with thrifty_sqlite():
        async with World(stocked_url, clock) as world:
            yield world
    # The boundary turns a fault into an apology, which must not pass for a good answer.
    assert not [
        record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR
    ]


@pytest.fixture
def ann(world):
    return world.person("Ann")


@pytest.fixture
def bob(world):
    return world.person("Bob")


@pytest.fixture
def cy(world):
    return world.person("Cy")


@pytest.fixture
def friends(services):
    return Friends(services)
