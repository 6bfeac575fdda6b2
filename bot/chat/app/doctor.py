"""What Discord knows about the bot, read without changing anything."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import aiohttp
import discord

from bot.chat.app.command_tree import command_tree, digest_of
from bot.chat.app.connection import LOGIN_SECONDS, named_failures, redirect
from bot.settings import Settings

_CLOCK_QUESTIONS = 12
# Every release has had these. One name alone could be left from another bot on the same application.
_OUR_COMMANDS = {"new", "daily", "challenge"}


class Application(NamedTuple):
    """The bot's entry in the Developer Portal."""

    id: int
    name: str
    has_endpoint: bool  # interactions go to a web address, and so never reach the gateway
    missing_commands: list[str]
    digest: str  # of this release's commands
    clock_error: float | None = None  # seconds by which this machine is ahead of Discord


async def inspect_application(settings: Settings) -> Application:
    async with _logged_in(settings) as client:
        tree = command_tree(client)
        application = await client.application_info()
        known = await _command_names(client)
        clock_error = await _clock_error()
    missing = [command.name for command in tree.get_commands() if command.name not in known]
    return Application(
        application.id,
        application.name,
        bool(application.interactions_endpoint_url),
        missing,
        digest_of(tree),
        clock_error,
    )


async def application_name(settings: Settings) -> str:
    async with _logged_in(settings) as client:
        return (await client.application_info()).name


async def holds_our_commands(settings: Settings) -> bool:
    async with _logged_in(settings) as client:
        return await _command_names(client) >= _OUR_COMMANDS


@asynccontextmanager
async def _logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    token = settings.require_token()
    redirect(settings)
    with named_failures():
        async with asyncio.timeout(LOGIN_SECONDS), discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            yield client


async def _command_names(client: discord.Client) -> set[str]:
    return {command["name"] for command in await client.http.get_global_commands(client.application_id or 0)}


async def _clock_error() -> float | None:
    """Discord gives its time in whole seconds, so this asks until the second turns."""
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(10)) as session:
        stamps: list[str] = []
        while len(set(stamps)) < 2 and len(stamps) < _CLOCK_QUESTIONS:
            await asyncio.sleep(0.1)
            async with session.get(f"{discord.http.Route.BASE}/gateway") as answer:
                stamps.append(answer.headers.get("Date", ""))
    if stamps[-1]:
        return time.time() - parsedate_to_datetime(stamps[-1]).timestamp()
    return None
