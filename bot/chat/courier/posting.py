"""Posting and editing as the bot, which needs it to be a member of the server."""

import hashlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from http import HTTPStatus
from typing import NamedTuple

import discord

from bot.chat.reply import Reply
from bot.errands import Errand, Task
from bot.languages import in_language
from bot.service.services import Services

log = logging.getLogger(__name__)

_NONCE_LENGTH = 25


class Desk(NamedTuple):
    """What every errand is done with."""

    client: discord.Client
    services: Services


Doer = Callable[[Desk, Errand], Awaitable[None]]
DOERS: dict[Task, Doer] = {}


def does(*tasks: Task) -> Callable[[Doer], Doer]:
    """Marks the function that runs the errands of these tasks."""

    def record(doer: Doer) -> Doer:
        DOERS.update(dict.fromkeys(tasks, doer))
        return doer

    return record


@asynccontextmanager
async def for_everyone(services: Services, guild_id: int | None) -> AsyncIterator[None]:
    """Speak a server's language. Outside a server, that of whoever is asking stays."""
    server = await services.setup.stored(guild_id) if guild_id else None
    with in_language(server.language or server.locale) if server else nullcontext():
        yield


def is_member(interaction: discord.Interaction) -> bool:
    """Refused requests count towards a ban, so a user install does not try."""
    return interaction.is_guild_integration() or not interaction.is_user_integration()


def is_lasting(error: discord.HTTPException) -> bool:
    """Whether asking again would get the same answer."""
    return error.status < HTTPStatus.INTERNAL_SERVER_ERROR and error.status != HTTPStatus.TOO_MANY_REQUESTS


async def send(client: discord.Client, channel_id: int, reply: Reply, name: str) -> int:
    """Gives the message's id. Discord drops a repeat of a name, which covers a crash before it is noted."""
    nonce = hashlib.sha256(f"{channel_id}:{name}".encode()).hexdigest()[:_NONCE_LENGTH]
    parts = (await reply.drawn()).to_send()
    return (await client.get_partial_messageable(channel_id).send(**parts, nonce=nonce)).id


async def try_to_send(client: discord.Client, channel_id: int, reply: Reply, name: str) -> bool:
    """False if Discord will not take it. A passing failure is raised."""
    try:
        await send(client, channel_id, reply, name)
    except discord.HTTPException as error:
        _give_up(error, channel_id)
        return False
    return True


async def try_to_edit(
    client: discord.Client, channel_id: int | None, message_id: int | None, reply: Reply
) -> bool:
    """False if Discord will not take it. A passing failure is raised."""
    if not channel_id or not message_id:
        return False
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    try:
        await message.edit(**(await reply.drawn()).to_edit())
    except discord.HTTPException as error:
        _give_up(error, channel_id)
        return False
    return True


def _give_up(error: discord.HTTPException, channel_id: int) -> None:
    if not is_lasting(error):
        raise error
    log.info("Channel %d refused a message: %s", channel_id, error)
