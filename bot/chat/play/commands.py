"""Moves by button, and the commands that do the same."""

from contextlib import suppress

import discord
from discord.app_commands import Range

from bot.chat.core.context import Exchange
from bot.chat.core.markup import say
from bot.chat.core.reply import File, Reply
from bot.chat.core.routes import Count, Routes
from bot.chat.core.wording import full_name
from bot.chat.table import show_shared
from bot.chat.table.controls import ref_of
from bot.chat.table.message import resign_question, restart_question
from bot.chat.table.shared_text import shared_too_reply
from bot.chat.table.show import present, show
from bot.chat.table.status import Event
from bot.model.session import Table
from bot.service.games.permissions import Right, require
from bot.service.games.refs import CURRENT, Ref
from engine.game import MAX_MOVES
from engine.moves import DRAW, Move, parse_move
from engine.record import write_record

routes = Routes(about_game=True)
Steps = Range[int, 1, MAX_MOVES]


@routes.press("play", repeatable=True)
@routes.press("follow", repeatable=True)
async def play(ask: Exchange, ref: Ref, move: Move) -> None:
    await show(ask, await ask.services.play.move(ask.actor, ref, move), event=Event.MOVED)


@routes.press("both", repeatable=True)
async def play_several(ask: Exchange, ref: Ref, codes: str, then_draws: int = 0) -> None:
    moves = [*map(parse_move, codes.split(","))]
    await show(ask, await ask.services.play.combine(ask.actor, ref, moves, then_draws=bool(then_draws)))


@routes.press("pick", repeatable=True)
async def pick(ask: Exchange, ref: Ref, move: Move) -> None:
    await show_answered(ask, await ask.services.play.move(ask.actor, ref, move))


async def show_answered(ask: Exchange, table: Table) -> None:
    """After "Which do you mean?". The question goes, and the table comes as after a command."""
    await ask.defer()
    await show(ask, table, afresh=True, event=Event.MOVED)
    with suppress(discord.HTTPException):
        await ask.interaction.delete_original_response()


@routes.press("draw", repeatable=True)
async def draw(ask: Exchange, ref: Ref) -> None:
    await play(ask, ref, DRAW)


@routes.press("dig", repeatable=True)
async def dig(ask: Exchange, ref: Ref) -> None:
    await show(ask, await ask.services.play.draw_until_playable(ask.actor, ref), event=Event.MOVED)


@routes.command("draw")
async def draw_command(ask: Exchange, until_playable: bool = False) -> None:
    """Turn the next card of the stock.

    Args:
        until_playable: Keep drawing until a card can be played.
    """
    await (dig if until_playable else draw)(ask, CURRENT)


@routes.press("undo", repeatable=True)
async def undo(ask: Exchange, ref: Ref, steps: Count = 1) -> None:
    await show(ask, await ask.services.play.undo(ask.actor, ref, steps))


@routes.command("undo")
async def undo_command(ask: Exchange, steps: Steps = 1) -> None:
    """Take back your last move, with the automatic moves that followed it.

    Args:
        steps: How many moves to take back.
    """
    await undo(ask, CURRENT, steps)


@routes.press("redo", repeatable=True)
async def redo(ask: Exchange, ref: Ref, steps: Count = 1) -> None:
    await show(ask, await ask.services.play.redo(ask.actor, ref, steps), event=Event.MOVED)


@routes.command("redo")
async def redo_command(ask: Exchange, steps: Steps = 1) -> None:
    """Play again a move that you took back.

    Args:
        steps: How many moves to play again.
    """
    await redo(ask, CURRENT, steps)


@routes.press("finish", repeatable=True)
async def finish(ask: Exchange, ref: Ref) -> None:
    await show(ask, await ask.services.play.finish(ask.actor, ref))


@routes.command("finish")
async def finish_command(ask: Exchange) -> None:
    """Sweep the last cards home, once that is sure to win."""
    await finish(ask, CURRENT)


@routes.press("restart", repeatable=True)
async def ask_to_restart(ask: Exchange, ref: Ref) -> None:
    table = await ask.services.play.to_restart(ask.actor, ref)
    # The next move after a restart drops the old ones. A puzzle has too few to miss.
    if table.has_ended or table.saved.is_puzzle or not table.game.done:
        await restart(ask, ref)
    else:
        await _ask_first(ask, table, restart_question)


@routes.press("rewind", repeatable=True)
async def restart(ask: Exchange, ref: Ref) -> None:
    table = await ask.services.play.restart(ask.actor, ref)
    await show(ask, table, afresh=table.saved.id != ref.game_id, event=Event.RESTARTED)


@routes.command("restart")
async def restart_command(ask: Exchange) -> None:
    """Go back to the start of this deal. A game that has ended is kept, and a new one dealt."""
    await ask_to_restart(ask, CURRENT)


@routes.press("quit", repeatable=True)
async def ask_to_resign(ask: Exchange, ref: Ref) -> None:
    table = await ask.services.play.in_play(ask.actor, ref)
    require(Right.DIRECT, table, ask.actor)
    await _ask_first(ask, table, resign_question)


async def _ask_first(ask: Exchange, table: Table, question: show_shared.Writer) -> None:
    if table.shared:
        await show_shared.show_privately(ask, table, question)
    else:
        await present(ask, table, question(table))


@routes.press("resign", repeatable=True)
async def resign(ask: Exchange, ref: Ref) -> None:
    await show(ask, await ask.services.play.resign(ask.actor, ref))


@routes.command("resign")
async def resign_command(ask: Exchange) -> None:
    """End your current game. Asks first, if there is anything to lose."""
    table = await ask.services.play.in_play(ask.actor, CURRENT)
    await (ask_to_resign if table.contest or table.saved.has_moved else resign)(ask, ref_of(table))


@routes.press("table")
async def redraw(ask: Exchange, ref: Ref, page: Count = 0) -> None:
    await show(ask, await ask.services.play.table(ask.actor, ref), page=page)


@routes.command("table")
async def table_command(ask: Exchange) -> None:
    """Show your current game again."""
    table = await ask.services.together.to_show(ask.actor)
    await show(ask, table)
    if not table.shared and (game_id := await ask.services.together.live_here(ask.actor)):
        await ask.send(shared_too_reply(game_id))


@routes.press("waste")
async def list_waste(ask: Exchange, ref: Ref, shown: int = 1) -> None:
    await show(ask, await ask.services.lobby.list_waste(ask.actor, ref, shown=bool(shown)))


@routes.command("export")
async def export(ask: Exchange) -> None:
    """Get your current game's record as a text file."""
    table = await ask.services.play.export(ask.actor)
    record = File(
        f"{table.saved.variant.key}-{table.saved.seed}.txt", f"{write_record(table.game)}\n".encode()
    )
    await ask.send(Reply(say("The record of {game}.", game=full_name(table)), file=record))
