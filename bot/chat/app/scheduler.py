"""Work that the clock asks for. Any number of processes may do it at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.chat.app.client import Client
from bot.chat.core import outbox
from bot.chat.core.failures import logged
from bot.model.calendar import DAY_SECONDS
from bot.service.services import Services

log = logging.getLogger(__name__)

PAUSE_SECONDS = 5
_CLOCK_SECONDS = 300


async def run_scheduler(
    client: discord.Client, services: Services, *, presses: Callable[[], int] = lambda: 0
) -> None:
    """Runs until it is cancelled. `presses` tells how many interactions are in hand."""
    async with asyncio.TaskGroup() as loops:
        loops.create_task(_repeat("Proving deals", services.deals.restock))
        loops.create_task(_repeat("Closing contests", lambda: _end_contests(services)))
        loops.create_task(_repeat("Turning the day", lambda: _turn_the_day(services)))
        loops.create_task(_repeat("Tidying the database", services.tidy_database))
        loops.create_task(outbox.keep_running(client, services, presses=presses))


async def note_uptime(client: Client) -> None:
    """Runs until it is cancelled. Time counts as served only while players can reach the bot."""

    async def note() -> None:
        if client.connected_shards:
            await client.services.uptime.note()

    async with asyncio.TaskGroup() as loops:
        loops.create_task(_repeat("Noting the time", note))
        loops.create_task(_repeat("Checking the clock", client.check_clock, _CLOCK_SECONDS))


async def settle_contests(client: discord.Client, services: Services) -> None:
    """One pass of what `run_scheduler` does about deadlines, with all that comes of it."""
    await _end_contests(services)
    await outbox.run_all(client, services)


async def turn_the_day(client: discord.Client, services: Services) -> None:
    """One pass of what `run_scheduler` does about days, with all that comes of it."""
    await _turn_the_day(services)
    await outbox.run_all(client, services)


async def _end_contests(services: Services) -> None:
    await services.drop_expired_leases()
    if services.uptime.is_current:
        await services.play.finish_before_closes()
        await services.challenges.close_overdue()
        await services.daily.close_overdue()


async def _turn_the_day(services: Services) -> None:
    if not services.uptime.is_current:
        return
    await services.posts.queue_posts()
    with logged("Settling days"):
        await services.play.finish_before_closes()
        await services.daily.settle_days()
    if await services.context.start_cooldown("prune", DAY_SECONDS):
        await services.daily.prune()


async def _repeat(name: str, work: Callable[[], Awaitable[None]], pause: float = PAUSE_SECONDS) -> None:
    while True:
        with logged(name):
            await work()
        await asyncio.sleep(pause)
