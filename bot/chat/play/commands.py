"""Moves by button, and the commands that do the same."""

from contextlib import suppress

import discord
from discord.app_commands import Range

from bot.chat.core.context import ChatContext
from bot.chat.core.markup import say
from bot.chat.core.reply import File, Reply
from bot.chat.core.routes import Count, Routes
from bot.chat.core.wording import full_name
from bot.chat.table import show_shared
from bot.chat.table.controls import ref_of
from bot.chat.table.message import resign_question, restart_question
from bot.chat.table.shared_text import shared_too_reply
from bot.chat.table.show import present, show
from bot.model.session import GameSession
from bot.service.games.permissions import Permission, require
from bot.service.games.refs import CURRENT, Ref
from engine.game import MAX_MOVES
from engine.moves import DRAW, Move, parse_move
from engine.record import write_record

routes = Routes(about_game=True)
Steps = Range[int, 1, MAX_MOVES]


@routes.press("play", repeatable=True)
@routes.press("follow", repeatable=True)
async def play(ctx: ChatContext, ref: Ref, move: Move) -> None:
    await show(ctx, await ctx.services.play.move(ctx.actor, ref, move))


@routes.press("both", repeatable=True)
async def play_several(ctx: ChatContext, ref: Ref, codes: str, then_draws: int = 0) -> None:
    moves = [*map(parse_move, codes.split(","))]
    await show(ctx, await ctx.services.play.combine(ctx.actor, ref, moves, then_draws=bool(then_draws)))


@routes.press("pick", repeatable=True)
async def pick(ctx: ChatContext, ref: Ref, move: Move) -> None:
    await show_answered(ctx, await ctx.services.play.move(ctx.actor, ref, move))


async def show_answered(ctx: ChatContext, session: GameSession) -> None:
    """After "Which do you mean?". The question goes, and the table comes as after a command."""
    await ctx.defer()
    await show(ctx, session, afresh=True)
    with suppress(discord.HTTPException):
        await ctx.interaction.delete_original_response()


@routes.press("draw", repeatable=True)
async def draw(ctx: ChatContext, ref: Ref) -> None:
    await play(ctx, ref, DRAW)


@routes.press("dig", repeatable=True)
async def dig(ctx: ChatContext, ref: Ref) -> None:
    await show(ctx, await ctx.services.play.draw_until_playable(ctx.actor, ref))


@routes.command("draw")
async def draw_command(ctx: ChatContext, until_playable: bool = False) -> None:
    """Draw the next card from the stock.

    Args:
        until_playable: Keep drawing until a card can be played.
    """
    await (dig if until_playable else draw)(ctx, CURRENT)


@routes.press("undo", repeatable=True)
async def undo(ctx: ChatContext, ref: Ref, steps: Count = 1) -> None:
    await show(ctx, await ctx.services.play.undo(ctx.actor, ref, steps))


@routes.command("undo")
async def undo_command(ctx: ChatContext, steps: Steps = 1) -> None:
    """Take back your last move.

    Args:
        steps: How many moves to take back.
    """
    await undo(ctx, CURRENT, steps)


@routes.press("redo", repeatable=True)
async def redo(ctx: ChatContext, ref: Ref, steps: Count = 1) -> None:
    await show(ctx, await ctx.services.play.redo(ctx.actor, ref, steps))


@routes.command("redo")
async def redo_command(ctx: ChatContext, steps: Steps = 1) -> None:
    """Play again a move that you took back.

    Args:
        steps: How many moves to play again.
    """
    await redo(ctx, CURRENT, steps)


@routes.press("finish", repeatable=True)
async def finish(ctx: ChatContext, ref: Ref) -> None:
    await show(ctx, await ctx.services.play.finish(ctx.actor, ref))


@routes.command("finish")
async def finish_command(ctx: ChatContext) -> None:
    """Send the last cards home, once they can all go straight there."""
    await finish(ctx, CURRENT)


@routes.press("restart", repeatable=True)
async def ask_to_restart(ctx: ChatContext, ref: Ref) -> None:
    session = await ctx.services.play.to_restart(ctx.actor, ref)
    # The next move after a restart drops the old ones. A puzzle has too few to miss.
    if session.has_ended or session.stored.is_puzzle or not session.game.done:
        await restart(ctx, ref)
    else:
        await _ask_first(ctx, session, restart_question)


@routes.press("rewind", repeatable=True)
async def restart(ctx: ChatContext, ref: Ref) -> None:
    session = await ctx.services.play.restart(ctx.actor, ref)
    await show(ctx, session, afresh=session.stored.id != ref.game_id)


@routes.command("restart")
async def restart_command(ctx: ChatContext) -> None:
    """Go back to the start of this deal. A game that has ended is kept, and a new one dealt."""
    await ask_to_restart(ctx, CURRENT)


@routes.press("quit", repeatable=True)
async def ask_to_resign(ctx: ChatContext, ref: Ref) -> None:
    session = await ctx.services.play.in_play(ctx.actor, ref)
    require(Permission.DIRECT, session, ctx.actor)
    await _ask_first(ctx, session, resign_question)


async def _ask_first(ctx: ChatContext, session: GameSession, question: show_shared.Writer) -> None:
    if session.shared:
        await show_shared.show_privately(ctx, session, question)
    else:
        await present(ctx, session, question(session))


@routes.press("resign", repeatable=True)
async def resign(ctx: ChatContext, ref: Ref) -> None:
    await show(ctx, await ctx.services.play.resign(ctx.actor, ref))


@routes.command("resign")
async def resign_command(ctx: ChatContext) -> None:
    """End your current game. Asks first, if there is anything to lose."""
    session = await ctx.services.play.in_play(ctx.actor, CURRENT)
    await (ask_to_resign if session.contest or session.stored.has_moved else resign)(ctx, ref_of(session))


@routes.press("table")
async def redraw(ctx: ChatContext, ref: Ref, page: Count = 0) -> None:
    await show(ctx, await ctx.services.play.session(ctx.actor, ref), page=page)


@routes.command("table")
async def table_command(ctx: ChatContext) -> None:
    """Show your current game again."""
    game_id = await ctx.services.shared_tables.live_here(ctx.actor)
    session = await ctx.services.lobby.to_show(ctx.actor, game_id)
    await show(ctx, session)
    if game_id and not session.shared:
        await ctx.send(shared_too_reply(game_id))


@routes.press("waste")
async def list_waste(ctx: ChatContext, ref: Ref, shown: int = 1) -> None:
    await show(ctx, await ctx.services.lobby.list_waste(ctx.actor, ref, shown=bool(shown)))


@routes.command("export")
async def export(ctx: ChatContext) -> None:
    """Get your current game's record as a text file."""
    session = await ctx.services.play.export(ctx.actor)
    record = File(
        f"{session.stored.deal.variant.key}-{session.stored.deal.seed}.txt",
        f"{write_record(session.game)}\n".encode(),
    )
    await ctx.send(Reply(say("The record of {game}.", game=full_name(session)), file=record))
