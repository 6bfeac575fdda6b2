import math

import pytest

from bot.chat.core import context
from tests.support.forking import DEFER_VARIABLE, fork_batsford
from tests.support.standin.people import Person
from tests.support.standin.process import BotProcess
from tests.support.standin.server import PATIENCE_SECONDS, TOKEN, StandIn

fork_batsford()
StandIn.excuses_a_busy_machine = True


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord
    assert discord.complaints == []


@pytest.fixture
def never_deferring(discord, monkeypatch):
    """For a fault that is aimed at an answer. On a slow machine it would hit the deferral before it."""
    discord.deadline_seconds = math.inf
    monkeypatch.setattr(context, "DEFER_SECONDS", PATIENCE_SECONDS)
    monkeypatch.setenv(DEFER_VARIABLE, str(PATIENCE_SECONDS))


@pytest.fixture
async def bot(discord, tmp_path, stocked_url):
    async with BotProcess(discord, tmp_path) as bot:
        yield bot
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log
    assert "token-" not in bot.log


@pytest.fixture
def ann(discord, bot):
    return Person(discord, 11)


@pytest.fixture
def bob(discord, bot):
    return Person(discord, 12)
