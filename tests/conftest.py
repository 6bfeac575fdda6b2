import os
import uuid

import pytest
from hypothesis import settings

from bot.service.services import open_services
from bot.store.database import Database
from tests.support.clock import Clock

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

POSTGRES = os.environ.get("BATSFORD_TEST_POSTGRES")


@pytest.fixture
async def postgres_url():
    """An empty database on the server that BATSFORD_TEST_POSTGRES names."""
    if not POSTGRES:
        pytest.skip("BATSFORD_TEST_POSTGRES names no PostgreSQL server")
    server, name = Database(POSTGRES), f"batsford_test_{uuid.uuid4().hex}"
    async with server.write() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
    yield f"{POSTGRES.rpartition('/')[0]}/{name}"
    async with server.write() as connection:
        await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/batsford.db"


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def services(database_url, clock):
    async with open_services(Database(database_url), clock=clock) as services:
        yield services
