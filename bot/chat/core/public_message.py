"""The one way to keep a public message up to date: draw the latest, edit, and compare versions.

Two edits can reach Discord in the wrong order. Whichever lands last finds out if it showed an old version.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.chat.core.locks import locks_of
from bot.chat.core.posting import try_to_edit
from bot.chat.core.reply import Reply

# Past these, its job in the outbox sees to it.
_EDITS_AT_A_TIME = 3


class Latest(NamedTuple):
    """A public message as it should be now, and where it is."""

    reply: Reply
    channel_id: int | None
    message_id: int | None
    note_shown: Callable[[], Awaitable[bool]]  # False if there is a later version


# Gets a reply onto the message. False if the public did not get to see it.
Put = Callable[[Latest], Awaitable[bool]]


async def refresh(client: discord.Client, name: str, draw: Callable[[], Awaitable[Latest]], put: Put) -> None:
    """Edits of the message with this name take turns, so in one process they land in order."""
    locks = locks_of(client)
    async with locks.drawing(name):
        for _ in range(_EDITS_AT_A_TIME):
            latest = await draw()
            if not await put(latest) or await latest.note_shown() or locks.is_drawing(name, besides=1):
                return


def as_the_bot(client: discord.Client, *, insist: bool) -> Put:
    async def put(latest: Latest) -> bool:
        # What Discord refuses for good can never be shown, so it is not owed any more.
        await try_to_edit(client, latest.channel_id, latest.message_id, latest.reply, insist=insist)
        return True

    return put
