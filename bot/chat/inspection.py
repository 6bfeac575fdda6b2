"""What Discord knows about the bot, read without changing anything."""

import asyncio
from typing import NamedTuple

import discord

from bot.chat.commands import command_tree, digest_of
from bot.chat.connection import LOGIN_SECONDS, named_failures, redirect
from bot.settings import Settings


class Application(NamedTuple):
    """The bot's entry in the Developer Portal."""

    id: int
    name: str
    has_endpoint: bool  # interactions go to a web address, and so never reach the gateway
    missing_commands: list[str]
    digest: str  # of this release's commands


async def inspect_application(settings: Settings) -> Application:
    token = settings.require_token()
    redirect(settings)
    with named_failures():
        async with asyncio.timeout(LOGIN_SECONDS), discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            tree, application = command_tree(client), await client.application_info()
            known = {command.name for command in await tree.fetch_commands()}
    missing = [command.name for command in tree.get_commands() if command.name not in known]
    return Application(
        application.id,
        application.name,
        bool(application.interactions_endpoint_url),
        missing,
        digest_of(tree),
    )
