"""Removes the message that showed a table before its new one."""

from contextlib import suppress

import discord

from bot.chat.core.context import ChatContext, Sent
from bot.chat.core.posting import try_to_delete
from bot.model.session import GameSession


async def remove_earlier(ctx: ChatContext, session: GameSession, earlier: Sent | None) -> None:
    """Delete it by the token that last showed it, which works anywhere for a while; or else as the bot."""
    stored = session.stored
    if earlier and not earlier.has_expired:
        with suppress(discord.HTTPException):
            await earlier.delete()
            if earlier.id == stored.shown.message_id:
                return
    if stored.shown.channel_id and stored.shown.message_id and ctx.actor.bot_can_edit:
        await try_to_delete(ctx.interaction.client, stored.shown.channel_id, stored.shown.message_id)
