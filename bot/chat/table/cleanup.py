"""Removes the message that showed a table before its new one."""

from contextlib import suppress

import discord

from bot.chat.core.context import Exchange, Sent
from bot.chat.core.posting import try_to_delete
from bot.chat.core.reach import can_reach
from bot.model.session import Table


async def remove_earlier(ask: Exchange, table: Table, earlier: Sent | None) -> None:
    """Delete it by the token that last showed it, which works anywhere for a while; or else as the bot."""
    saved = table.saved
    if earlier and not earlier.has_expired:
        with suppress(discord.HTTPException):
            await earlier.delete()
            if earlier.id == saved.message_id:
                return
    if saved.channel_id and saved.message_id and can_reach(ask.interaction):
        await try_to_delete(ask.interaction.client, saved.channel_id, saved.message_id)
