"""Puts a replay on the screen, with a word first because making one takes seconds."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.core.context import Exchange
from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import File, Reply
from bot.chat.core.routes import Routes
from bot.chat.core.wording import dotted, game_name, seed_text
from bot.errors import Refusal
from bot.model.game import SavedGame
from bot.service.games.refs import CURRENT, Ref

routes = Routes()


async def show_replay(
    ask: Exchange, title: str, saved: SavedGame, make: Callable[[], Awaitable[bytes]], *, private: bool
) -> None:
    message = await ask.send(Reply(f"-# {title}\n" + say("🎞️ Making the replay…")), private=private)
    try:
        animation = await make()
    except Refusal:
        await message.delete()
        raise
    game = saved.line_played
    story = say_count(
        "The game, move by move: {count} move, ending with {home}.",
        "The game, move by move: {count} moves, ending with {home}.",
        game.move_count,
        home=say_count("{count} home", "{count} home", game.view.cards_home),
    )
    await message.change(Reply(f"-# {title}", file=File("replay.gif", animation, story)))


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
