import logging

import pytest

from testkit.thrifty_sqlite import thrifty_sqlite
from tests.support.world import World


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
