"""Runs errands side by side: newest first, one at a time in a channel, and behind the players' presses."""

import asyncio
import logging
from collections.abc import Callable

import discord

from bot.chat.core.codes import Code
from bot.chat.core.failures import logged
from bot.chat.core.posting import DOERS, Desk, is_lasting
from bot.chat.core.rate_limit import gate_of
from bot.i18n import in_language
from bot.model.outbox import Errand
from bot.service.services import Services

log = logging.getLogger(__name__)

# Discord allows a bot 50 requests a second, over all its processes.
ERRANDS_A_SECOND = 35
# Each interaction in hand takes the place of one errand, down to the fewest.
_MOST_RUNNING = 24
_FEWEST_RUNNING = 4
# About a week of them.
_MOST_TRIES = 170


async def keep_running(client: discord.Client, services: Services, *, presses: Callable[[], int]) -> None:
    """Start errands until it is cancelled. No round waits for an earlier, so no channel holds up another."""
    desk = Desk(client, services)
    gate = gate_of(client)
    busy: set[int] = set()

    async def run_in_channel(errand: Errand, channel_id: int) -> None:
        try:
            await run(desk, errand)
        finally:
            busy.discard(channel_id)

    async with asyncio.TaskGroup() as running:
        while True:
            errands: list[Errand] = []
            with logged("Looking for errands"):
                due = [] if gate.is_shut else await services.errands.due(ERRANDS_A_SECOND, busy)
                gate.note_round()
                # One process at a time starts a round, so that together they keep to the rate.
                errands = [*due] if due and await services.context.claim("round", 1) else []
            for errand in errands:
                while len(busy) >= max(_MOST_RUNNING - presses(), _FEWEST_RUNNING):  # noqa: ASYNC110
                    await asyncio.sleep(1 / ERRANDS_A_SECOND)
                busy.add(errand.channel_id or 0)
                running.create_task(run_in_channel(errand, errand.channel_id or 0))
                await asyncio.sleep(1 / ERRANDS_A_SECOND)
            await asyncio.sleep(1 - len(errands) / ERRANDS_A_SECOND)


async def run_all(client: discord.Client, services: Services) -> None:
    """Run every errand that is due, and wait for them."""
    while not gate_of(client).is_shut and (errands := await services.errands.due(_MOST_RUNNING)):
        await asyncio.gather(*(run(Desk(client, services), errand) for errand in errands))


async def run(desk: Desk, errand: Errand) -> None:
    """Take one errand and do it. One that fails stays in the queue, and comes up again.

    It has no time limit here: cancelled in discord.py's sleep, a request would hold up all later ones.
    """
    gate = gate_of(desk.client)
    # It may run after someone's press, whose language is not the channel's.
    with logged(f"The errand {errand.name}"), in_language(""):
        if gate.is_shut or not (taken := await desk.services.errands.take(errand)):
            return
        if taken.tries > _MOST_TRIES:
            log.warning("Gave up the errand %s", errand.name)
            await desk.services.errands.give_up(taken)
            return
        try:
            await DOERS[taken.task](desk, taken)
        except discord.RateLimited as limit:
            await desk.services.errands.put_off(
                taken, errand.due if gate.is_shut else desk.services.context.clock() + limit.retry_after
            )
        except discord.HTTPException as error:
            if not is_lasting(error) and error.code != Code.ARCHIVED_THREAD:
                raise
            log.info("The errand %s was refused: %s", errand.name, error)
