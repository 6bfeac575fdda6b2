"""Posting and editing as the bot, which needs it to be a member of the server."""

import hashlib
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from http import HTTPStatus

import discord

from bot.chat.core.codes import Code
from bot.chat.core.rate_limit import rate_limit_of
from bot.chat.core.reply import Reply
from bot.i18n import in_language
from bot.service.services import Services

log = logging.getLogger(__name__)

_NONCE_LENGTH = 25
# With code 0, the answer may be a proxy's.
_MAY_PASS = (0, Code.TOO_MANY_OLD_EDITS, Code.ARCHIVED_THREAD)
_GONE = (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_MESSAGE)


@asynccontextmanager
async def for_everyone(services: Services, guild_id: int | None, poster: str = "") -> AsyncIterator[None]:
    """Speak a server's language, or else the `poster`'s. With neither, that of whoever is asking stays."""
    if guild_id:
        language = (await services.admin.stored(guild_id)).speaks(poster)
    else:
        language = poster
    with in_language(language) if language else nullcontext():
        yield


def is_lasting(error: discord.HTTPException) -> bool:
    """Whether Discord itself has said no, and asking again at once would get the same answer."""
    is_passing = error.status in (
        HTTPStatus.UNAUTHORIZED,
        HTTPStatus.REQUEST_TIMEOUT,
        HTTPStatus.TOO_MANY_REQUESTS,
    )
    return error.status < HTTPStatus.INTERNAL_SERVER_ERROR and not is_passing and error.code not in _MAY_PASS


async def send(client: discord.Client, channel_id: int, reply: Reply, name: str) -> int:
    """Post as the bot, and give the id. Discord drops a repeat of a name, as after a crash."""
    nonce = hashlib.sha256(f"{channel_id}:{name}".encode()).hexdigest()[:_NONCE_LENGTH]
    parts = (await reply.drawn()).to_send()
    rate_limit_of(client).require_open()
    return (await client.get_partial_messageable(channel_id).send(**parts, nonce=nonce)).id


async def try_to_send(
    client: discord.Client, channel_id: int, reply: Reply, name: str, *, insist: bool = False
) -> bool:
    """Post, or give False if Discord refuses. A passing failure is raised, and any if we `insist`."""
    try:
        await send(client, channel_id, reply, name)
    except discord.HTTPException as error:
        # An unknown message is here one that was sent with the same nonce, which soon lapses.
        if insist and error.code == Code.UNKNOWN_MESSAGE:
            raise
        _give_up(error, channel_id, insist)
        return False
    return True


async def try_to_edit(
    client: discord.Client,
    channel_id: int | None,
    message_id: int | None,
    reply: Reply,
    *,
    insist: bool = False,
) -> bool:
    """Edit as the bot, or give False if Discord refuses. It raises as `try_to_send` does."""
    if not channel_id or not message_id:
        return False
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    rate_limit_of(client).require_open()
    try:
        await message.edit(**(await reply.drawn()).to_edit())
    except discord.HTTPException as error:
        _give_up(error, channel_id, insist)
        return False
    return True


async def try_to_delete(client: discord.Client, channel_id: int, message_id: int) -> None:
    with suppress(discord.HTTPException, discord.RateLimited):
        rate_limit_of(client).require_open()
        await client.get_partial_messageable(channel_id).get_partial_message(message_id).delete()


def _give_up(error: discord.HTTPException, channel_id: int, insist: bool) -> None:
    if not is_lasting(error) or (insist and error.code not in _GONE):
        raise error
    log.info("Channel %d refused a message: %s", channel_id, error)
