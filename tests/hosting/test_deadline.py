"""The stand-in's deadline is Discord's: it excuses waiting for a core, and no other wait."""

import asyncio

import aiohttp
import pytest

pytestmark = pytest.mark.slow


async def test_an_answer_that_slept_past_the_deadline_is_refused(discord):
    discord.begin({"token": "late"})
    await asyncio.sleep(discord.deadline_seconds + 0.5)
    async with aiohttp.request(
        "POST", f"{discord.api_url}/interactions/1/late/callback", json={"type": 6}
    ) as answer:
        assert (await answer.json())["code"] == 10062
    assert discord.complaints.pop() == "an answer came after the deadline"
