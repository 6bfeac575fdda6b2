"""The panel for a server's managers. The services check the permission at every press."""

import aiohttp
import discord
from discord import app_commands

from bot.chat.admin import messages as pages
from bot.chat.admin.audit import audit
from bot.chat.core.context import Exchange
from bot.chat.core.markup import say
from bot.chat.core.options import ChannelOption
from bot.chat.core.posting import is_lasting
from bot.chat.core.reply import MENU_LENGTH, Reply
from bot.chat.core.routes import Count, Outdated, Routes
from bot.chat.daily.jobs import post_daily
from bot.errors import Refusal
from bot.i18n.arguments import Channel
from bot.model.standings import Wanted
from bot.service.admin.service import managed_by
from bot.service.servers.timezones import zones_like
from engine.phrases import phrase
from engine.variants import BATSFORD, VARIANTS

routes = Routes()
_Zone = app_commands.Range[str, 1, 100]


@routes.command("setup")
@app_commands.default_permissions(manage_guild=True)
@app_commands.guild_only()
@app_commands.guild_install()
async def setup(ask: Exchange, timezone: _Zone | None = None) -> None:
    """Set up this server: public tables, the daily post, the boards and the language.

    Args:
        timezone: Where this server's day begins and ends. Type a large city, a country or an offset.
    """
    if timezone:
        await ask.services.setup.choose_zone(ask.actor, timezone)
    await ask.send(await _page(ask, "main", 0))


@routes.suggests("setup", "timezone")
async def suggest_timezones(ask: Exchange, typed: str) -> list[app_commands.Choice[str]]:
    now = ask.services.context.clock()
    zones = zones_like(typed, now)[:MENU_LENGTH]
    return [app_commands.Choice(name=pages.zone_label(zone, now), value=zone) for zone in zones]


@routes.press("zone")
async def choose_zone(ask: Exchange, zone: str) -> None:
    await ask.services.setup.choose_zone(ask.actor, zone)
    await turn_page(ask, "main")


@routes.press("setup")
async def turn_page(ask: Exchange, name: str, page: Count = 0) -> None:
    await ask.edit(await _page(ask, name, page))


@routes.press("public")
async def choose_public_channels(ask: Exchange) -> None:
    await _change(ask, "tables", public_channels=ask.picked)


@routes.press("hour")
async def choose_hour(ask: Exchange, hour: int, page: str = "daily") -> None:
    if hour not in pages.HOURS:
        raise Outdated
    await _change(ask, page, hour=hour)


@routes.press("variants")
async def choose_variants(ask: Exchange, only: str, scoring: str = "") -> None:
    await _change(
        ask, "daily", only_variant=VARIANTS.get(only), league_variant=VARIANTS.get(scoring, BATSFORD)
    )


@routes.press("tongue")
async def choose_language(ask: Exchange, code: str) -> None:
    await ask.services.setup.choose_language(ask.actor, code)
    await turn_page(ask, "main")


@routes.press("role")
async def choose_role(ask: Exchange) -> None:
    await ask.services.setup.choose_role(ask.actor, next(iter(ask.picked), None))
    await turn_page(ask, "daily")


@routes.press("postin")
async def choose_channel(ask: Exchange, page: str = "daily") -> None:
    await _post_in(ask, next(iter(ask.picked), None))
    await turn_page(ask, page)


@routes.press("bench")
async def bench(ask: Exchange, player_id: int, off: int, page: Count) -> None:
    await ask.services.setup.bench(ask.actor, player_id, off=bool(off))
    await turn_page(ask, "boards", page)


@routes.command("daily-channel")
@app_commands.default_permissions(manage_guild=True)
@app_commands.guild_only()
@app_commands.guild_install()
async def daily_channel(ask: Exchange, channel: ChannelOption | None = None) -> None:
    """Choose where the daily deal is announced.

    Args:
        channel: It gets each day's post, and can be a thread. Leave it out to stop the posts.
    """
    is_posted = await _post_in(ask, channel.id if channel else None)
    if not channel:
        await ask.tell(say("The daily posts are off."))
    elif is_posted:
        await ask.tell(
            say(
                "Today's post is in {channel}, and one follows each day. /setup has its hour and time zone.",
                channel=channel.mention,
            )
        )
    else:
        await ask.tell(
            say(
                "The daily posts go to {channel}. Discord did not take today's, so I will try again.",
                channel=channel.mention,
            )
        )


async def _page(ask: Exchange, name: str, page: int) -> Reply:
    if name == "boards":
        wanted = Wanted(max(page, 0) * MENU_LENGTH, MENU_LENGTH + 1)
        return pages.boards_reply(page, *await ask.services.setup.roster(ask.actor, wanted))
    if name not in ("main", "tables", "daily"):
        raise Outdated
    before = await ask.services.setup.overview(ask.actor)
    findings = await audit(ask.interaction, before)
    overview = await ask.services.setup.drop_deleted(ask.actor, before, findings)
    now = ask.services.context.clock()
    if name == "main":
        reply = pages.overview_reply(overview, findings.gone, now)
    elif name == "tables":
        reply = pages.tables_reply(overview, findings.gone)
    else:
        reply = pages.daily_reply(overview)
    return pages.with_warnings(reply, before, findings, now)


async def _change(ask: Exchange, page: str, **values: object) -> None:
    await ask.services.setup.change(ask.actor, **values)
    await turn_page(ask, page)


async def _post_in(ask: Exchange, channel_id: int | None) -> bool:
    """Today's post goes there at once, which shows that the bot can post. False if it must wait."""
    services = ask.services
    guild_id = managed_by(ask.actor)
    is_posted = True
    if channel_id:
        await services.setup.note_poster(ask.actor)
        try:
            await post_daily(
                ask.interaction.client, services, guild_id, channel_id, await services.daily.today(ask.actor)
            )
        except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
            is_posted = False
            if isinstance(error, discord.HTTPException) and is_lasting(error):
                cause = pages.failure_text(error.code or error.status)
                raise Refusal(
                    phrase("I can't post in {channel}: {cause}", channel=Channel(channel_id), cause=cause)
                ) from None
    await services.daily.set_channel(guild_id, channel_id, posted=is_posted)
    return is_posted
