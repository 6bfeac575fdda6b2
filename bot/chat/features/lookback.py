"""Stats, leaderboards and replays."""

import discord

from bot.chat.exchange import Exchange
from bot.chat.messages.daily import standings_text
from bot.chat.messages.lobby import PAGE_LENGTH
from bot.chat.messages.lookback import DAILY, leaderboard_reply, stats_reply, tabs
from bot.chat.messages.wording import dotted, game_name, plain, seed_text, standing_text
from bot.chat.reply import File, Reply
from bot.chat.routes import Routes
from bot.errors import Refusal
from bot.records import Display
from bot.service.play import CURRENT, Ref
from render.words import count

routes = Routes()


@routes.command("stats")
async def stats(ask: Exchange, player: discord.User | None = None) -> None:
    """Games, wins, streaks and best results.

    Args:
        player: Whose, with their record against you. Default: yours.
    """
    subject, viewer = player or ask.interaction.user, await ask.services.lobby.player(ask.actor.id)
    found = await ask.services.lookback.stats(subject.id, viewer.id)
    await ask.send(
        stats_reply(subject.display_name, found, as_text=viewer.display == Display.TEXT),
        private=viewer.private,
    )


@routes.command("leaderboard")
async def leaderboard(ask: Exchange) -> None:
    """This server's standings for today, the month and all time."""
    await ask.send(await _standings(ask, "today", 0), private=False)


@routes.press("leaders")
async def turn_leaderboard(ask: Exchange, period: str, page: int = 0) -> None:
    await ask.edit(await _standings(ask, period, page))


@routes.press("replay", in_turn=False, about_game=True)
async def replay(ask: Exchange, ref: Ref) -> None:
    async with ask.turn:
        table = await ask.services.play.table(ask.actor, ref)
    ask.services.lookback.require_replayable(table)
    title = "-# " + dotted(plain(ask.actor.name), game_name(table), seed_text(table))
    message = await ask.send(Reply(f"{title}\n🎞️ Making the replay…"), private=table.is_private)
    try:
        animation = await ask.services.lookback.replay(ask.actor, table)
    except Refusal:
        await message.delete()
        raise
    story = f"The game, move by move: {count(table.game.move_count, 'move')}, {standing_text(table)}."
    await message.change(Reply(title, file=File("replay.gif", animation, story)))


@routes.command("replay", in_turn=False, about_game=True)
async def replay_command(ask: Exchange) -> None:
    """Watch your ended game as an animation."""
    await replay(ask, CURRENT)


async def _standings(ask: Exchange, period: str, page: int) -> Reply:
    services, guild_id = ask.services, ask.actor.guild_id
    if not guild_id:
        raise Refusal("Leaderboards belong to servers. Here, `/stats` shows your own results.")
    if period == DAILY:
        today = await services.daily.standings(guild_id, services.context.today())
        return Reply("### Leaderboard: daily deal", [tabs(DAILY)], details=standings_text(today, "Today's"))
    return leaderboard_reply(
        period, page, await services.lookback.leaders(guild_id, period, page * PAGE_LENGTH, PAGE_LENGTH + 1)
    )
