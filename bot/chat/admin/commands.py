"""The panel for a server's managers. The services check the permission at every press."""

import aiohttp
import discord
from discord import app_commands

from bot.chat.admin import messages as pages
from bot.chat.admin.audit import audit
from bot.chat.core.context import ChatContext
from bot.chat.core.markup import say
from bot.chat.core.options import ChannelOption
from bot.chat.core.posting import is_lasting
from bot.chat.core.reply import MENU_LENGTH, Reply
from bot.chat.core.routes import Count, Outdated, Routes
from bot.chat.daily.jobs import post_daily
from bot.errors import Refusal
from bot.i18n.arguments import ChannelLink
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
async def setup(ctx: ChatContext, timezone: _Zone | None = None) -> None:
    """Set up this server: the daily post, its time zone, the language and more.

    Args:
        timezone: Where this server's day begins and ends. Type a large city, a country or an offset.
    """
    if timezone:
        await ctx.services.admin.choose_zone(ctx.actor, timezone)
    await ctx.send(await _page(ctx, "main", 0))


@routes.suggests("setup", "timezone")
async def suggest_timezones(ctx: ChatContext, typed: str) -> list[app_commands.Choice[str]]:
    now = ctx.services.context.clock()
    zones = zones_like(typed, now)[:MENU_LENGTH]
    return [app_commands.Choice(name=pages.zone_label(zone, now), value=zone) for zone in zones]


@routes.press("zone")
async def choose_zone(ctx: ChatContext, zone: str) -> None:
    await ctx.services.admin.choose_zone(ctx.actor, zone)
    await turn_page(ctx, "main")


@routes.press("setup")
async def turn_page(ctx: ChatContext, name: str, page: Count = 0) -> None:
    await ctx.edit(await _page(ctx, name, page))


@routes.press("public")
async def choose_public_channels(ctx: ChatContext) -> None:
    await _change(ctx, "tables", public_channels=ctx.picked)


@routes.press("hour")
async def choose_hour(ctx: ChatContext, hour: int, page: str = "daily") -> None:
    if hour not in pages.HOURS:
        raise Outdated
    await _change(ctx, page, hour=hour)


@routes.press("variants")
async def choose_variants(ctx: ChatContext, only: str, scoring: str = "") -> None:
    await _change(
        ctx, "daily", only_variant=VARIANTS.get(only), league_variant=VARIANTS.get(scoring, BATSFORD)
    )


@routes.press("tongue")
async def choose_language(ctx: ChatContext, code: str) -> None:
    await ctx.services.admin.choose_language(ctx.actor, code)
    await turn_page(ctx, "main")


@routes.press("role")
async def choose_role(ctx: ChatContext) -> None:
    await ctx.services.admin.choose_role(ctx.actor, next(iter(ctx.picked), None))
    await turn_page(ctx, "daily")


@routes.press("postin")
async def choose_channel(ctx: ChatContext, page: str = "daily") -> None:
    await _post_in(ctx, next(iter(ctx.picked), None))
    await turn_page(ctx, page)


@routes.press("bench")
async def exclude(ctx: ChatContext, player_id: int, off: int, page: Count) -> None:
    await ctx.services.admin.exclude(ctx.actor, player_id, off=bool(off))
    await turn_page(ctx, "boards", page)


@routes.command("daily-channel")
@app_commands.default_permissions(manage_guild=True)
@app_commands.guild_only()
@app_commands.guild_install()
async def daily_channel(ctx: ChatContext, channel: ChannelOption | None = None) -> None:
    """Choose where the daily deal is announced.

    Args:
        channel: It gets each day's post, and can be a thread. Leave it out to stop the posts.
    """
    is_posted = await _post_in(ctx, channel.id if channel else None)
    if not channel:
        await ctx.tell(say("The daily posts are off."))
    elif is_posted:
        await ctx.tell(
            say(
                "Today's post is in {channel}, and one follows each day. /setup has its hour and time zone.",
                channel=channel.mention,
            )
        )
    else:
        await ctx.tell(
            say(
                "The daily posts go to {channel}. Discord did not take today's, so I will try again.",
                channel=channel.mention,
            )
        )


async def _page(ctx: ChatContext, name: str, page: int) -> Reply:
    if name == "boards":
        wanted = Wanted(max(page, 0) * MENU_LENGTH, MENU_LENGTH + 1)
        return pages.boards_reply(page, *await ctx.services.admin.roster(ctx.actor, wanted))
    if name not in ("main", "tables", "daily"):
        raise Outdated
    before = await ctx.services.admin.overview(ctx.actor)
    findings = await audit(ctx.interaction, before)
    overview = await ctx.services.admin.drop_deleted(ctx.actor, before, findings)
    now = ctx.services.context.clock()
    if name == "main":
        reply = pages.overview_reply(overview, findings.gone, now)
    elif name == "tables":
        reply = pages.tables_reply(overview, findings.gone)
    else:
        reply = pages.daily_reply(overview)
    return pages.with_warnings(reply, before, findings, now)


async def _change(ctx: ChatContext, page: str, **values: object) -> None:
    await ctx.services.admin.change(ctx.actor, **values)
    await turn_page(ctx, page)


async def _post_in(ctx: ChatContext, channel_id: int | None) -> bool:
    """Today's post goes there at once, which shows that the bot can post. False if it must wait."""
    services = ctx.services
    guild_id = managed_by(ctx.actor)
    is_posted = True
    if channel_id:
        await services.admin.note_poster(ctx.actor)
        try:
            await post_daily(
                ctx.interaction.client, services, guild_id, channel_id, await services.daily.today(ctx.actor)
            )
        except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
            is_posted = False
            if isinstance(error, discord.HTTPException) and is_lasting(error):
                cause = pages.failure_text(error.code or error.status)
                raise Refusal(
                    phrase("I can't post in {channel}: {cause}", channel=ChannelLink(channel_id), cause=cause)
                ) from None
    await services.daily.set_channel(guild_id, channel_id, posted=is_posted)
    return is_posted
