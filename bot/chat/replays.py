"""Puts a replay on the screen, with a word first because making one takes seconds."""

from collections.abc import Awaitable, Callable

from bot.chat.exchange import Exchange
from bot.chat.messages.voice import say, say_count
from bot.chat.reply import File, Reply
from bot.errors import Refusal
from bot.records import SavedGame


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
