"""Asks Discord whether the channels and the role that a server chose are still there."""

import asyncio
from contextlib import suppress
from typing import Any

import discord

from bot.chat.core.codes import Code
from bot.chat.core.failures import NO_ANSWER
from bot.chat.core.rate_limit import rate_limit_of
from bot.model.server import Findings
from bot.service.admin.service import Overview


async def audit(interaction: discord.Interaction, overview: Overview) -> Findings:
    """Only Discord's own word counts. A check that cannot have it finds nothing, and the others go on."""
    server = overview.server
    gone = set[int]()
    is_silent = False
    if chosen := {*server.public_channels, *filter(None, [server.daily_channel_id])}:
        with suppress(*NO_ANSWER):
            gone |= await _deleted_channels(interaction.client, server.guild_id, chosen)
    if server.role_id:
        with suppress(*NO_ANSWER):
            role = await _role(interaction.client, server.guild_id, server.role_id)
            if role:
                is_silent = not (role["mentionable"] or interaction.app_permissions.mention_everyone)
            else:
                gone.add(server.role_id)
    return Findings(frozenset(gone), is_silent)


async def _deleted_channels(client: discord.Client, guild_id: int, chosen: set[int]) -> set[int]:
    rate_limit_of(client).require_open()
    listed = {int(each["id"]) for each in await client.http.get_all_guild_channels(guild_id)}
    # That list leaves out threads, so each that is not on it is asked for by itself.
    unlisted = [*chosen - listed]
    answers = await asyncio.gather(*map(client.http.get_channel, unlisted), return_exceptions=True)
    codes = (getattr(answer, "code", 0) for answer in answers)
    return {id_ for id_, code in zip(unlisted, codes, strict=True) if code == Code.UNKNOWN_CHANNEL}


async def _role(client: discord.Client, guild_id: int, role_id: int) -> Any:
    rate_limit_of(client).require_open()
    roles = await client.http.get_roles(guild_id)
    return next((role for role in roles if int(role["id"]) == role_id), None)
