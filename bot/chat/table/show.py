"""Puts a table on the screen, and keeps a game to one message."""

from dataclasses import replace
from functools import partial

from bot.chat.core.context import ChatContext, Sent
from bot.chat.core.failures import NO_ANSWER, log_failure
from bot.chat.core.markup import say
from bot.chat.core.outbox import run_for_challenge
from bot.chat.core.posting import try_to_edit
from bot.chat.core.reply import Reply
from bot.chat.table import show_shared
from bot.chat.table.cleanup import remove_earlier
from bot.chat.table.message import table_reply
from bot.model.session import GameSession
from engine.coach.hints import Hint
from engine.search.progress import is_in_doubt


async def show(
    ctx: ChatContext,
    session: GameSession,
    *,
    note: str = "",
    afresh: bool = False,
    hint: Hint | None = None,
    page: int = 0,
) -> None:
    """Answer with a table, and with the tip that it is due."""
    if session.shared:
        asker = ctx.actor.name if hint else None
        await show_shared.show(
            ctx, session, partial(table_reply, hint=hint, page=page, asker=asker), afresh=afresh
        )
        if _may_be_dead(session):
            ctx.after(_announce_shared_dead_end, ctx, session)
        return
    if await ctx.services.play.make_current(ctx.actor, session):
        note = "\n".join(filter(None, (note, say("-# Your commands now act on this game."))))
    tip = None if hint or page else await ctx.services.lobby.take_tip(session)
    await present(
        ctx,
        session,
        table_reply(session, note=note, hint=hint, page=page, tip=tip),
        afresh=afresh,
    )


async def show_next(ctx: ChatContext, old: GameSession, new: GameSession) -> None:
    """Show a new deal. It takes over the message of a game in play; one that has ended keeps its own."""
    old = _here(ctx, old)
    takes_over = not old.has_ended and not old.contest and _suits(ctx, old)
    if takes_over:
        ctx.after(vacate, ctx, old.stored.id)
    elif old.is_private and not ctx.on_private_message:
        ctx.after(remove_earlier, ctx, old, ctx.tables.pop(old.stored.id, None))
        ctx.after(vacate, ctx, old.stored.id)
    await show(ctx, new, afresh=not takes_over)


async def present(ctx: ChatContext, session: GameSession, reply: Reply, *, afresh: bool = False) -> None:
    """Put a reply on the pressed message, or on a new one if the table must now be more private or less."""
    session = _here(ctx, session)
    ctx.expect_news(session.has_news)
    ctx.shown_challenge = session.challenge
    if session.challenge and session.has_ended:
        ctx.after(run_for_challenge, ctx, session.challenge.id)
    in_place = not afresh and _suits(ctx, session)
    try:
        sent = await (ctx.edit(reply) if in_place else ctx.send(reply, private=session.is_private))
    except NO_ANSWER as error:
        if not await _edit_as_the_bot(ctx, session, reply, in_place):
            raise
        log_failure("Answering with a table", error)
        ctx.expect_news(False)
        return
    _note_message(ctx, session, sent, in_place)
    if _may_be_dead(session):
        ctx.after(_announce_dead_end, ctx, session, sent)


def _note_message(ctx: ChatContext, session: GameSession, sent: Sent, in_place: bool) -> None:
    """Remember the game's one message, and remove the one that it replaces."""
    game_id = session.stored.id
    shown = session.stored.shown
    earlier = ctx.tables.pop(game_id, None)
    ctx.tables[game_id] = sent
    if not in_place:
        ctx.after(remove_earlier, ctx, session, earlier)
    if shown.kept_private != session.is_private:
        ctx.after(ctx.services.lobby.keep_private, game_id, session.is_private)
    # A private message can be reached only by its token, so its place is not worth storing.
    place = (None, None) if sent.private else (ctx.interaction.channel_id, sent.id)
    if place != (shown.channel_id, shown.message_id) and not (in_place and sent.private):
        ctx.after(ctx.services.lobby.place_table, game_id, *place)


async def _edit_as_the_bot(ctx: ChatContext, session: GameSession, reply: Reply, in_place: bool) -> bool:
    """An answer that is late or lost must not leave a public table behind its game."""
    here = ctx.interaction
    if session.is_private or ctx.on_private_message or not ctx.actor.bot_can_edit:
        return False
    if in_place and here.message:
        return await try_to_edit(here.client, here.channel_id, here.message.id, reply)
    return await try_to_edit(
        here.client, session.stored.shown.channel_id, session.stored.shown.message_id, reply
    )


async def vacate(ctx: ChatContext, game_id: int) -> None:
    """Forget a game's message, which now shows another game and so must not be removed."""
    ctx.tables.pop(game_id, None)
    await ctx.services.lobby.place_table(game_id, None, None)


def _may_be_dead(session: GameSession) -> bool:
    return not session.has_ended and not session.is_proven_dead and is_in_doubt(session.game.view)


async def _announce_shared_dead_end(ctx: ChatContext, session: GameSession) -> None:
    if proven := await ctx.services.coach.prove_dead_end(session):
        await show_shared.redraw(ctx, proven)


async def _announce_dead_end(ctx: ChatContext, session: GameSession, sent: Sent) -> None:
    if not (proven := await ctx.services.coach.prove_dead_end(session)):
        return
    async with ctx.lock:
        # Any later press has shown the table anew, and may have put a question on it.
        if ctx.tables.get(session.stored.id) is sent:
            tip = await ctx.services.lobby.take_tip(proven)
            await sent.change(table_reply(proven, tip=tip))


def _here(ctx: ChatContext, session: GameSession) -> GameSession:
    if ctx.is_confined:
        return replace(session, is_confined=True)
    return session


def _suits(ctx: ChatContext, session: GameSession) -> bool:
    """Whether the pressed message can show this table. One that Discord forced to be private stays so."""
    if not ctx.interaction.message:
        return False
    if ctx.on_private_message:
        return session.is_private or not session.stored.shown.kept_private
    return not session.is_private
