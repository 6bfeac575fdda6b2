import pytest


@pytest.fixture
async def posts(world):
    """The server has daily posts. Gives the manager who turned them on."""
    boss = world.manager()
    await boss.slash("daily-channel", channel=world.channel)
    return boss
