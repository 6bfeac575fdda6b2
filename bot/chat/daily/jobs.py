"""The messages of a server's day: its post, the edits that fill it in, and the week's champion."""

import logging
from datetime import date

import aiohttp
import discord

from bot.chat.core.codes import Code
from bot.chat.core.posting import (
    Desk,
    does,
    for_everyone,
    insists,
    is_lasting,
    send,
    try_to_delete,
    try_to_edit,
    try_to_send,
)
from bot.chat.core.reply import Reply
from bot.chat.daily.post import champion_reply, post_reply
from bot.i18n import in_language
from bot.model.calendar import Calendar, week_of
from bot.model.outbox import Errand, Task
from bot.service.daily.post_content import Bulletin
from bot.service.services import Services

log = logging.getLogger(__name__)


@does(Task.POST)
async def post(desk: Desk, errand: Errand) -> None:
    """Post a day in the channel that its server has by now, unless the day is over or the posts are off."""
    guild_id, day, _ = _place(errand)
    services = desk.services
    bulletin = await services.daily.bulletin(guild_id, day)
    channel_id = await services.daily.channel(guild_id)
    is_today = day == Calendar.of(bulletin.server).day_of(services.context.clock())
    is_there = bulletin.day.message_id and bulletin.day.channel_id == channel_id
    if channel_id and is_today and not is_there:
        bulletin = await services.daily.with_what_is_ready(bulletin)
        try:
            await _post_anew(desk, bulletin, channel_id)
        except (aiohttp.ClientError, OSError):
            await services.posts.post_failed(guild_id, day, 0)
            raise
        except discord.HTTPException as error:
            await services.posts.post_failed(guild_id, day, error.code or error.status)
            is_gone = error.code == Code.UNKNOWN_CHANNEL
            may_pass = insists(errand) or not is_lasting(error) or error.code == Code.UNKNOWN_MESSAGE
            if may_pass and not is_gone:
                raise
            log.warning("Cannot post the daily in channel %d: %s", channel_id, error)
            if await services.posts.post_refused(guild_id, day, is_gone=is_gone):
                log.warning("Stopped the daily posts in channel %d", channel_id)
    await services.errands.done(errand)


async def post_daily(
    client: discord.Client, services: Services, guild_id: int, channel_id: int, day: date
) -> None:
    """Make sure that this channel has the day's post, and that no other has."""
    bulletin = await services.daily.bulletin(guild_id, day)
    message_id = bulletin.day.message_id if bulletin.day.channel_id == channel_id else None
    if not await try_to_edit(client, channel_id, message_id, _worded(bulletin), insist=True):
        await services.posts.begin_post(bulletin.day)
        await _post_anew(Desk(client, services), bulletin, channel_id)


async def _post_anew(desk: Desk, bulletin: Bulletin, channel_id: int) -> None:
    """Send a day's post, and remove the one that another channel has."""
    old = bulletin.day
    name = f"post:{old.day}:{old.message_id}" if old.message_id else f"post:{old.day}"
    message_id = await send(desk.client, channel_id, _worded(bulletin), name)
    await desk.services.posts.place_post(old.guild_id, old.day, channel_id, message_id)
    if old.channel_id and old.message_id and old.channel_id != channel_id:
        await try_to_delete(desk.client, old.channel_id, old.message_id)


@does(Task.REFILL)
async def refill(desk: Desk, errand: Errand) -> None:
    guild_id, day, _ = _place(errand)
    services = desk.services
    shown = await services.posts.post_to_edit(guild_id, day)
    reply = _worded(await services.daily.bulletin(guild_id, day))
    await try_to_edit(desk.client, shown.channel_id, shown.message_id, reply, insist=insists(errand))
    await services.errands.done(errand)


@does(Task.RECAP)
async def recap(desk: Desk, errand: Errand) -> None:
    """Announce the week's champion, however late."""
    guild_id, day, _ = _place(errand)
    services = desk.services
    found = await services.daily.recap(guild_id, day)
    channel_id = await services.daily.channel(guild_id)
    if channel_id and found.ends_the_week and found.league.lines:
        async with for_everyone(services, guild_id):
            reply = champion_reply(week_of(day), found.league)
            await try_to_send(desk.client, channel_id, reply, errand.name, insist=insists(errand))
    await services.errands.done(errand)


def _worded(bulletin: Bulletin) -> Reply:
    with in_language(bulletin.server.speaks()):
        return post_reply(bulletin)


def _place(errand: Errand) -> tuple[int, date, int]:
    assert errand.guild_id
    assert errand.day
    assert errand.channel_id
    return errand.guild_id, errand.day, errand.channel_id
