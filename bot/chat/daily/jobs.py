"""The messages of a server's day: its post, the edits that fill it in, and the week's champion."""

import logging
from datetime import date

import aiohttp
import discord

from bot.chat.core.codes import Code
from bot.chat.core.outbox import Run, runs
from bot.chat.core.posting import (
    for_everyone,
    is_lasting,
    send,
    try_to_delete,
    try_to_edit,
    try_to_send,
)
from bot.chat.core.reply import Reply
from bot.chat.daily.champion import champion_reply
from bot.chat.daily.post import post_reply
from bot.i18n import in_language
from bot.model.calendar import Calendar, week_of
from bot.model.outbox import DayJob, Task
from bot.service.daily.post_content import DailyPost
from bot.service.services import Services

log = logging.getLogger(__name__)


@runs(Task.DAILY_POST)
async def post(run: Run, job: DayJob) -> None:
    """Post a day in the channel that its server has by now, unless the day is over or the posts are off."""
    guild_id = job.guild_id
    day = job.day
    services = run.services
    daily_post = await services.daily.daily_post(guild_id, day)
    channel_id = await services.daily.channel(guild_id)
    is_today = day == Calendar.of(daily_post.server).day_of(services.context.clock())
    is_there = daily_post.day.message_id and daily_post.day.channel_id == channel_id
    if channel_id and is_today and not is_there:
        daily_post = await services.daily.with_what_is_ready(daily_post)
        try:
            await _post_anew(run.client, services, daily_post, channel_id)
        except (aiohttp.ClientError, OSError):
            await services.posts.post_failed(guild_id, day, 0)
            raise
        except discord.HTTPException as error:
            await services.posts.post_failed(guild_id, day, error.code or error.status)
            is_gone = error.code == Code.UNKNOWN_CHANNEL
            may_pass = run.insists or not is_lasting(error) or error.code == Code.UNKNOWN_MESSAGE
            if may_pass and not is_gone:
                raise
            log.warning("Cannot post the daily in channel %d: %s", channel_id, error)
            if await services.posts.post_refused(guild_id, day, is_gone=is_gone):
                log.warning("Stopped the daily posts in channel %d", channel_id)


async def post_daily(
    client: discord.Client, services: Services, guild_id: int, channel_id: int, day: date
) -> None:
    """Make sure that this channel has the day's post, and that no other has."""
    daily_post = await services.daily.with_what_is_ready(await services.daily.daily_post(guild_id, day))
    message_id = daily_post.day.message_id if daily_post.day.channel_id == channel_id else None
    if not await try_to_edit(client, channel_id, message_id, _worded(daily_post), insist=True):
        await services.posts.begin_post(daily_post.day)
        await _post_anew(client, services, daily_post, channel_id)


async def _post_anew(
    client: discord.Client, services: Services, daily_post: DailyPost, channel_id: int
) -> None:
    """Send a day's post, and remove the one that another channel has."""
    old = daily_post.day
    name = f"post:{old.day}:{old.message_id}" if old.message_id else f"post:{old.day}"
    message_id = await send(client, channel_id, _worded(daily_post), name)
    await services.posts.place_post(old.guild_id, old.day, channel_id, message_id)
    if old.channel_id and old.message_id and old.channel_id != channel_id:
        await try_to_delete(client, old.channel_id, old.message_id)


@runs(Task.REFILL)
async def refill(run: Run, job: DayJob) -> None:
    guild_id = job.guild_id
    day = job.day
    services = run.services
    shown = await services.posts.post_to_edit(guild_id, day)
    reply = _worded(await services.daily.daily_post(guild_id, day))
    await try_to_edit(run.client, shown.channel_id, shown.message_id, reply, insist=run.insists)


@runs(Task.RECAP)
async def recap(run: Run, job: DayJob) -> None:
    """Announce the week's champion, however late."""
    guild_id = job.guild_id
    day = job.day
    services = run.services
    found = await services.daily.recap(guild_id, day)
    channel_id = await services.daily.channel(guild_id)
    if channel_id and found.ends_the_week and found.league.lines:
        async with for_everyone(services, guild_id):
            reply = champion_reply(week_of(day), found.league)
            await try_to_send(run.client, channel_id, reply, run.name, insist=run.insists)


def _worded(daily_post: DailyPost) -> Reply:
    with in_language(daily_post.server.speaks()):
        return post_reply(daily_post)
