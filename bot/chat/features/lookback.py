"""Stats, leaderboards and replays."""

from functools import partial

import discord

from bot.chat.courier.posting import for_everyone
from bot.chat.exchange import Exchange
from bot.chat.messages.lookback import (
    DAILY,
    LEAGUE,
    TABS,
    boards_reply,
    daily_reply,
    league_reply,
    stats_reply,
)
from bot.chat.messages.voice import plain, say
from bot.chat.messages.wording import dotted, game_name, seed_text
from bot.chat.replays import show_replay
from bot.chat.reply import Reply
from bot.chat.routes import Count, Outdated, Routes
from bot.records import Display
from bot.service.lookback import server_of
from bot.service.play import CURRENT, Ref
from bot.standings import Wanted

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


async def tell_if_benched(ask: Exchange) -> None:
    if await ask.services.setup.is_benched(ask.actor):
        await ask.tell(
            say(
                "A manager has taken you off this server's boards, so you are in none of its standings. "
                "Your results are kept."
            )
        )


@routes.press("leaders")
async def turn_leaderboard(ask: Exchange, period: str, page: Count = 0) -> None:
    async with for_everyone(ask.services, ask.actor.guild_id):
        await ask.edit(await _standings(ask, period, page))


@routes.press("replay", in_turn=False, about_game=True)
async def replay(ask: Exchange, ref: Ref) -> None:
    async with ask.turn:
        table = await ask.services.play.table(ask.actor, ref)
    ask.services.lookback.require_replayable(table)
    title = dotted(None if table.shared else plain(ask.actor.name), game_name(table), seed_text(table))
    make = partial(ask.services.lookback.replay, ask.actor, table)
    await show_replay(ask, title, table.saved, make, private=table.is_private or ask.is_confined)


@routes.command("replay", in_turn=False, about_game=True)
async def replay_command(ask: Exchange) -> None:
    """Watch your ended game as an animation."""
    await replay(ask, CURRENT)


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
