"""Puts a replay on the screen, with a word first because making one takes seconds."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.core.context import ChatContext
from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import File, Reply
from bot.chat.core.routes import Routes
from bot.chat.core.wording import dotted, game_name, home_text, seed_text
from bot.errors import Refusal
from bot.model.game import StoredGame
from bot.service.games.refs import CURRENT, Ref

routes = Routes()


async def show_replay(
    ctx: ChatContext, title: str, stored: StoredGame, make: Callable[[], Awaitable[bytes]], *, private: bool
) -> None:
    message = await ctx.send(Reply(f"-# {title}\n" + say("🎞️ Making the replay…")), private=private)
    try:
        animation = await make()
    except Refusal:
        await message.delete()
        raise
    game = stored.line_played
    story = say_count(
        "The game, move by move: {count} move, ending with {home}.",
        "The game, move by move: {count} moves, ending with {home}.",
        game.move_number,
        home=home_text(stored.deal, game.view.cards_home),
    )
    await message.change(Reply(f"-# {title}", file=File("replay.gif", animation, story)))


@routes.press("replay", in_order=False, about_game=True)
async def replay(ctx: ChatContext, ref: Ref) -> None:
    async with ctx.lock:
        session = await ctx.services.play.session(ctx.actor, ref)
    ctx.services.replays.require_replayable(session)
    title = dotted(None if session.shared else plain(ctx.actor.name), game_name(session), seed_text(session))
    make = partial(ctx.services.replays.replay, ctx.actor, session)
    await show_replay(ctx, title, session.stored, make, private=session.is_private or ctx.is_confined)


@routes.command("replay", in_order=False, about_game=True)
async def replay_command(ctx: ChatContext) -> None:
    """Watch your ended game as an animation."""
    await replay(ctx, CURRENT)
