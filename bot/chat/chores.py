"""Work that the clock asks for. Any number of processes may do it at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import date, timedelta

import discord

from bot.chat import cards
from bot.chat.failures import logged
from bot.chat.messages.daily import daily_post
from bot.service.services import Services

log = logging.getLogger(__name__)

PAUSE_SECONDS = 5
_POSTS_AT_A_TIME = 100
_POST_RETRY_SECONDS = 120


async def keep_house(client: discord.Client, services: Services) -> None:
    """Runs until it is cancelled."""
    async with asyncio.TaskGroup() as loops:
        loops.create_task(_repeat("Proving deals", services.deals.restock))
        loops.create_task(_repeat("Closing challenges", lambda: settle_contests(client, services)))
        loops.create_task(_repeat("Posting the daily", lambda: post_dailies(client, services)))


async def settle_contests(client: discord.Client, services: Services) -> None:
    await services.challenges.close_overdue()
    for contest_id in await services.news.stale_cards():
        with logged(f"Showing challenge {contest_id}"):
            await cards.refresh(client, services, contest_id)
    await services.drop_expired_claims()


async def post_dailies(client: discord.Client, services: Services) -> None:
    today = services.context.today()
    for guild_id, channel_id in await services.daily.channels_due(today, _POSTS_AT_A_TIME):
        with logged(f"The daily post in server {guild_id}"):
            # The claim is left to run out, so a process with an older list cannot post again.
            if await services.context.claim(f"daily:{guild_id}:{today}", _POST_RETRY_SECONDS):
                try:
                    await post_daily(client, services, guild_id, channel_id, today)
                except discord.HTTPException as error:
                    if not cards.is_lasting(error):
                        raise
                    log.warning("Cannot post the daily in channel %d: %s", channel_id, error)
                await services.daily.mark_posted(guild_id, today)


async def post_daily(
    client: discord.Client, services: Services, guild_id: int, channel_id: int, day: date
) -> None:
    reply = daily_post(day, await services.daily.standings(guild_id, day - timedelta(1)))
    # Discord drops a message whose nonce it has just seen, which covers a crash before the post is noted.
    nonce = f"{channel_id}{day:%j}"
    await client.get_partial_messageable(channel_id).send(**reply.to_send(), nonce=nonce)


async def _repeat(name: str, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        with logged(name):
            await work()
        await asyncio.sleep(PAUSE_SECONDS)
