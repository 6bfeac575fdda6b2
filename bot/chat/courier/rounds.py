"""Runs errands side by side: newest first, one at a time in a channel, and within Discord's rate limit."""

import asyncio

import discord

from bot.chat.courier import challenges, dailies  # noqa: F401 (each records the tasks that it does)
from bot.chat.courier.posting import DOERS, Desk
from bot.chat.exchange import Exchange
from bot.chat.failures import logged
from bot.errands import Errand
from bot.service.news import LEASE_SECONDS
from bot.service.services import Services

# Discord allows a bot 50 requests a second, over all its processes.
ERRANDS_A_SECOND = 35
_PATIENCE_SECONDS = LEASE_SECONDS - 15


async def keep_running(client: discord.Client, services: Services) -> None:
    """Runs until it is cancelled. No round waits for an earlier one, so a slow channel holds up no other."""
    desk = Desk(client, services)
    busy: set[int] = set()

    async def run_in_channel(errand: Errand, channel_id: int) -> None:
        try:
            await _run(desk, errand)
        finally:
            busy.discard(channel_id)

    async with asyncio.TaskGroup() as running:
        while True:
            errands: list[Errand] = []
            with logged("Looking for errands"):
                due = await services.news.due(ERRANDS_A_SECOND, busy)
                # One process at a time starts a round, so that together they keep to the rate.
                errands = [*due] if due and await services.context.claim("round", 1) else []
            for errand in errands:
                busy.add(errand.channel_id or 0)
                running.create_task(run_in_channel(errand, errand.channel_id or 0))
                await asyncio.sleep(1 / ERRANDS_A_SECOND)
            await asyncio.sleep(1 - len(errands) / ERRANDS_A_SECOND)


async def run_all(client: discord.Client, services: Services) -> None:
    """Run every errand that is due, and wait for them."""
    while errands := await services.news.due(ERRANDS_A_SECOND):
        await asyncio.gather(*(_run(Desk(client, services), errand) for errand in errands))


async def refresh_after(ask: Exchange, contest_id: int, *, pressed: bool = False) -> None:
    """Run at once the errands that an interaction has just made for a challenge."""
    desk = Desk(ask.interaction.client, ask.services)
    if pressed:
        await challenges.refresh(*desk, contest_id, ask)
    for errand in await ask.services.news.due_for(contest_id):
        await _run(desk, errand)
    ask.expect_news(True)


async def _run(desk: Desk, errand: Errand) -> None:
    """An errand that fails stays in the queue, and comes up again."""
    with logged(f"The errand {errand.name}"):
        if taken := await desk.services.news.take(errand):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await DOERS[taken.task](desk, taken)
