"""Stats, leaderboards and replays."""

import discord

from bot.chat.core.context import ChatContext
from bot.chat.core.posting import for_everyone
from bot.chat.core.reply import Reply
from bot.chat.core.routes import Count, Outdated, Routes
from bot.chat.core.standings import tell_if_excluded
from bot.chat.stats.leaderboard import (
    ALL_TIME,
    DAILY,
    LEAGUE,
    MONTH,
    WINS,
    boards_reply,
    daily_reply,
    league_reply,
)
from bot.chat.stats.player import stats_reply
from bot.model.player import Display
from bot.model.standings import Wanted
from bot.service.stats.service import server_of

routes = Routes()


@routes.command("stats")
async def stats(ctx: ChatContext, player: discord.User | None = None) -> None:
    """Your stars, streaks and wins.

    Args:
        player: Whose, with their record against you. Default: yours.
    """
    subject = player or ctx.interaction.user
    viewer = await ctx.services.players.player(ctx.actor.id)
    name = await ctx.services.names.look_up(ctx.actor_for(subject))
    found = await ctx.services.stats.stats(subject.id, viewer.id)
    await ctx.send(
        stats_reply(name, found, as_text=viewer.display == Display.TEXT, viewer=ctx.actor.name),
        private=viewer.private,
    )


@routes.command("leaderboard")
async def leaderboard(ctx: ChatContext) -> None:
    """This server's league, today's game, and wins."""
    async with for_everyone(ctx.services, ctx.actor.guild_id):
        await ctx.send(await _standings(ctx, LEAGUE, 0), private=False)
    ctx.after(tell_if_excluded, ctx)


@routes.press("leaders")
async def turn_leaderboard(ctx: ChatContext, period: str, page: Count = 0) -> None:
    async with for_everyone(ctx.services, ctx.actor.guild_id):
        await ctx.edit(await _standings(ctx, period, page))


async def _standings(ctx: ChatContext, period: str, page: int) -> Reply:
    services = ctx.services
    actor = ctx.actor
    if period == LEAGUE:
        this, last = [await services.daily.league(actor, page, weeks_ago=ago) for ago in (0, 1)]
        return league_reply(page, this, last_week=last)
    if period == DAILY:
        today = await services.daily.today(actor)
        wanted = Wanted.page(page, actor.id)
        return daily_reply(page, await services.daily.pages(server_of(actor), today, wanted))
    # Old buttons also ask for today's wins.
    if period in (WINS, "today"):
        period = MONTH
    if period not in (MONTH, ALL_TIME):
        raise Outdated
    return boards_reply(period, page, await services.stats.boards(actor, period, page))
