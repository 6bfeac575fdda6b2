"""The messages of a server's day: its post, the edits that fill it in, and its recap."""

import logging
from datetime import date, timedelta

import aiohttp
import discord

from bot.chat.courier.posting import Desk, does, for_everyone, is_lasting, send, try_to_edit, try_to_send
from bot.chat.messages.daily import daily_post, recap_reply
from bot.chat.reply import Reply
from bot.errands import Errand, Task
from bot.languages import in_language
from bot.service.services import Services
from bot.standings import Wanted

log = logging.getLogger(__name__)

_YESTERDAYS_LINES = Wanted(limit=3)
_STALE_RECAP = timedelta(3)


@does(Task.POST)
async def post(desk: Desk, errand: Errand) -> None:
    (guild_id, day, channel_id), services = _place(errand), desk.services
    # After a long outage the day may be over, or the posts turned off.
    is_wanted = day == services.context.today() and channel_id == await services.daily.channel(guild_id)
    if is_wanted and not await services.news.is_posted(guild_id, day):
        try:
            await post_daily(*desk, guild_id, channel_id, day)
        except (aiohttp.ClientError, OSError):
            await services.news.post_failed(guild_id, day, 0)
            raise
        except discord.HTTPException as error:
            await services.news.post_failed(guild_id, day, error.code or error.status)
            if not is_lasting(error):
                raise
            log.warning("Cannot post the daily in channel %d: %s", channel_id, error)
            if await services.news.post_refused(guild_id, day, is_gone=isinstance(error, discord.NotFound)):
                log.warning("Stopped the daily posts in channel %d", channel_id)
    await services.news.done(errand)


async def post_daily(
    client: discord.Client, services: Services, guild_id: int, channel_id: int, day: date
) -> None:
    message_id = await send(client, channel_id, await _post(services, guild_id, day), f"post:{day}")
    await services.news.place_post(guild_id, day, channel_id, message_id)


@does(Task.REFILL)
async def refill(desk: Desk, errand: Errand) -> None:
    (guild_id, day, _), services = _place(errand), desk.services
    shown = await services.news.post_to_edit(guild_id, day)
    await try_to_edit(desk.client, shown.channel_id, shown.message_id, await _post(services, guild_id, day))
    await services.news.done(errand)


@does(Task.RECAP)
async def recap(desk: Desk, errand: Errand) -> None:
    (guild_id, day, channel_id), services = _place(errand), desk.services
    found = await services.daily.recap(guild_id, day)
    is_wanted = (
        channel_id == await services.daily.channel(guild_id) and services.context.today() - day < _STALE_RECAP
    )
    if is_wanted and (found.streak or found.league.lines):
        async with for_everyone(services, guild_id):
            await try_to_send(desk.client, channel_id, recap_reply(found), errand.name)
    await services.news.done(errand)


async def _post(services: Services, guild_id: int, day: date) -> Reply:
    server, today = await services.setup.stored(guild_id), await services.daily.pages(guild_id, day, Wanted())
    has_players = any(page.lines for page in today.values())
    yesterday = (
        {} if has_players else await services.daily.standings(guild_id, day - timedelta(1), _YESTERDAYS_LINES)
    )
    with in_language(server.language or server.locale):
        return daily_post(
            day,
            yesterday,
            today,
            now=services.context.clock(),
            levels=await services.daily.levels(day),
            server=server,
            calendar=services.context.calendar,
        )


def _place(errand: Errand) -> tuple[int, date, int]:
    assert errand.guild_id
    assert errand.day
    assert errand.channel_id
    return errand.guild_id, errand.day, errand.channel_id
