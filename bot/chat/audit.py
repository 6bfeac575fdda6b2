"""Asks Discord whether the channels and the role that a server chose are still there."""

import asyncio
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.chat.courier.gate import gate_of
from bot.chat.exchange import Code
from bot.servers import Findings
from bot.service.setup import Overview


async def audit(interaction: discord.Interaction, overview: Overview) -> Findings:
    """Only Discord's own word counts. If it cannot be had, nothing is found."""
    server, daily_channel, _ = overview
    http = interaction.client.http
    gone = set[int]()
    is_silent = False
    with suppress(discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError):
        gate_of(interaction.client).require_open()
        if chosen := {*server.public_channels, *filter(None, [daily_channel])}:
            # That list leaves out threads, so each that is not on it is asked for by itself.
            unlisted = [
                *chosen - {int(each["id"]) for each in await http.get_all_guild_channels(server.guild_id)}
            ]
            answers = await asyncio.gather(*map(http.get_channel, unlisted), return_exceptions=True)
            codes = (getattr(answer, "code", 0) for answer in answers)
            gone |= {id_ for id_, code in zip(unlisted, codes, strict=True) if code == Code.UNKNOWN_CHANNEL}
        if server.role_id:
            roles: dict[int, Any] = {int(role["id"]): role for role in await http.get_roles(server.guild_id)}
            if server.role_id not in roles:
                gone.add(server.role_id)
            else:
                is_silent = not (
                    roles[server.role_id]["mentionable"] or interaction.app_permissions.mention_everyone
                )
    return Findings(frozenset(gone), is_silent)
