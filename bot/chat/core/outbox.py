"""Runs jobs side by side: newest first, one at a time in a channel, and behind the players' presses."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import discord

from bot.chat.core.codes import Code
from bot.chat.core.context import ChatContext
from bot.chat.core.failures import logged
from bot.chat.core.posting import is_lasting
from bot.chat.core.rate_limit import rate_limit_of
from bot.i18n import in_language
from bot.model.outbox import Queued, Task
from bot.service.services import Services

log = logging.getLogger(__name__)

# Discord allows a bot 50 requests a second, over all its processes.
JOBS_A_SECOND = 35
# Each interaction in hand takes the place of one job, down to the fewest.
_MOST_RUNNING = 24
_FEWEST_RUNNING = 4
# About a week of them.
_MOST_TRIES = 170
# A manager may be mending a permission, but each refusal counts towards a ban. These tries span 15 minutes.
_TRIES_WHEN_REFUSED = 5


class Run(NamedTuple):
    """One try at a job."""

    client: discord.Client
    services: Services
    name: str  # the job's, as it is stored
    insists: bool  # a refusal is worth another try


class NotYet(Exception):
    """A job asks to come up again later."""

    def __init__(self, until: float) -> None:
        self.until = until


Runner = Callable[[Run, Any], Awaitable[None]]
_RUNNERS: dict[Task, Runner] = {}


def runs(*tasks: Task) -> Callable[[Runner], Runner]:
    """Marks the function that runs the jobs of these tasks. A job is done when that returns."""

    def record(runner: Runner) -> Runner:
        _RUNNERS.update(dict.fromkeys(tasks, runner))
        return runner

    return record


async def keep_running(client: discord.Client, services: Services, *, presses: Callable[[], int]) -> None:
    """Start jobs until it is cancelled. No round waits for an earlier, so no channel holds up another."""
    rate_limit = rate_limit_of(client)
    busy: set[int] = set()

    async def run_in_channel(queued: Queued, channel_id: int) -> None:
        try:
            await run(client, services, queued)
        finally:
            busy.discard(channel_id)

    async with asyncio.TaskGroup() as running:
        while True:
            jobs: dict[int, Queued] = {}
            with logged("Looking for jobs"):
                due = {} if rate_limit.is_active else await services.outbox.due(JOBS_A_SECOND, busy)
                rate_limit.note_round()
                # One process at a time starts a round, so that together they keep to the rate.
                if due and await services.context.start_cooldown("round", 1):
                    jobs = due
            for channel_id, queued in jobs.items():
                while len(busy) >= max(_MOST_RUNNING - presses(), _FEWEST_RUNNING):  # noqa: ASYNC110
                    await asyncio.sleep(1 / JOBS_A_SECOND)
                busy.add(channel_id)
                running.create_task(run_in_channel(queued, channel_id))
                await asyncio.sleep(1 / JOBS_A_SECOND)
            await asyncio.sleep(1 - len(jobs) / JOBS_A_SECOND)


async def run_all(client: discord.Client, services: Services) -> None:
    """Run every job that is due, and wait for them."""
    while not rate_limit_of(client).is_active and (jobs := await services.outbox.due(_MOST_RUNNING)):
        await asyncio.gather(*(run(client, services, queued) for queued in jobs.values()))


async def run_for_challenge(ctx: ChatContext, challenge_id: int) -> None:
    """Run at once the jobs that an interaction has just made."""
    for queued in await ctx.services.outbox.due_for(challenge_id):
        await run(ctx.interaction.client, ctx.services, queued)
    ctx.expect_news(True)


async def run(client: discord.Client, services: Services, queued: Queued) -> None:
    """Take one job and do it. One that fails stays in the outbox, and comes up again.

    It has no time limit here: cancelled in discord.py's sleep, a request would hold up all later ones.
    """
    rate_limit = rate_limit_of(client)
    outbox = services.outbox
    # It may run after someone's press, whose language is not the channel's.
    with logged(f"The job {queued.name}"), in_language(""):
        if rate_limit.is_active or not (taken := await outbox.take(queued)):
            return
        try:
            if taken.tries > _MOST_TRIES:
                log.warning("Gave up the job %s", taken.name)
            else:
                this_run = Run(client, services, taken.name, taken.tries < _TRIES_WHEN_REFUSED)
                await _RUNNERS[taken.job.task](this_run, taken.job)
            await outbox.done(taken)
        except NotYet as wait:
            await outbox.put_off(taken.name, wait.until)
        except discord.RateLimited as limit:
            await outbox.put_off(
                taken.name,
                queued.due if rate_limit.is_active else services.context.clock() + limit.retry_after,
            )
        except discord.HTTPException as error:
            if not is_lasting(error) and error.code != Code.ARCHIVED_THREAD:
                raise
            log.info("The job %s was refused: %s", taken.name, error)
