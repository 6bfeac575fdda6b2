"""Stats, leaderboards and replays."""

import discord

from bot.chat.core.context import Exchange
from bot.chat.core.posting import for_everyone
from bot.chat.core.reply import Reply
from bot.chat.core.routes import Count, Outdated, Routes
from bot.chat.core.standings import tell_if_benched
from bot.chat.stats.messages import DAILY, LEAGUE, TABS, boards_reply, daily_reply, league_reply, stats_reply
from bot.model.player import Display
from bot.model.standings import Wanted
from bot.service.stats.service import server_of

routes = Routes()


@routes.command("stats")
async def stats(ask: Exchange, player: discord.User | None = None) -> None:
    """Games, wins, streaks and best results.

    Args:
        player: Whose, with their record against you. Default: yours.
    """
    subject = player or ask.interaction.user
    viewer = await ask.services.lobby.player(ask.actor.id)
    name = await ask.services.names.look_up(ask.actor_for(subject))
    found = await ask.services.lookback.stats(subject.id, viewer.id)
    await ask.send(
        stats_reply(name, found, as_text=viewer.display == Display.TEXT, viewer=ask.actor.name),
        private=viewer.private,
    )


@routes.command("leaderboard")
async def leaderboard(ask: Exchange) -> None:
    """This server's standings in the week's league, the daily, and all time."""
    async with for_everyone(ask.services, ask.actor.guild_id):
        await ask.send(await _standings(ask, LEAGUE, 0), private=False)
    ask.after(tell_if_benched, ask)


@routes.press("leaders")
async def turn_leaderboard(ask: Exchange, period: str, page: Count = 0) -> None:
    async with for_everyone(ask.services, ask.actor.guild_id):
        await ask.edit(await _standings(ask, period, page))


async def _standings(ask: Exchange, period: str, page: int) -> Reply:
    services = ask.services
    actor = ask.actor
    if period not in TABS:
        raise Outdated
    if period == LEAGUE:
        this, last = [await services.lookback.league(actor, page, weeks_ago=ago) for ago in (0, 1)]
        return league_reply(page, this, last_week=last)
    if period == DAILY:
        today = await services.daily.today(actor)
        wanted = Wanted.page(page, actor.id)
        return daily_reply(page, await services.daily.pages(server_of(actor), today, wanted))
    return boards_reply(period, page, await services.lookback.boards(actor, period, page))
