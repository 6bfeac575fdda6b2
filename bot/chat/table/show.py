"""Puts a table on the screen, and keeps a game to one message."""

from dataclasses import replace
from functools import partial

from bot.chat.challenges.jobs import refresh_after
from bot.chat.core.context import Exchange, Sent
from bot.chat.core.failures import NO_ANSWER, log_failure
from bot.chat.core.markup import say
from bot.chat.core.posting import try_to_edit
from bot.chat.core.reach import can_reach
from bot.chat.core.reply import Reply
from bot.chat.table import show_shared
from bot.chat.table.cleanup import remove_earlier
from bot.chat.table.message import table_reply
from bot.chat.table.status import Event
from bot.model.session import Table
from engine.coach.hints import Hint
from engine.search.progress import is_in_doubt


async def show(
    ask: Exchange,
    table: Table,
    *,
    note: str = "",
    afresh: bool = False,
    event: Event = Event.LOOKED,
    hint: Hint | None = None,
    page: int = 0,
) -> None:
    """Answer with a table, and with the tip that it is due."""
    if table.shared:
        asker = ask.actor.name if hint else None
        await show_shared.show(
            ask, table, partial(table_reply, hint=hint, page=page, asker=asker), afresh=afresh
        )
        if _may_be_dead(table):
            ask.after(_announce_shared_dead_end, ask, table)
        return
    if await ask.services.play.make_current(ask.actor, table):
        note = "\n".join(filter(None, (note, say("-# Your commands now act on this game."))))
    tip = None if hint or page else await ask.services.lobby.take_tip(table)
    await present(
        ask, table, table_reply(table, note=note, hint=hint, page=page, event=event, tip=tip), afresh=afresh
    )


async def show_next(ask: Exchange, old: Table, new: Table) -> None:
    """Show a new deal. It takes over the message of a game in play; one that has ended keeps its own."""
    old = _here(ask, old)
    takes_over = not old.has_ended and not old.contest and _suits(ask, old)
    if takes_over:
        ask.after(vacate, ask, old.saved.id)
    elif old.is_private and not ask.on_private_message:
        ask.after(remove_earlier, ask, old, ask.tables.pop(old.saved.id, None))
        ask.after(vacate, ask, old.saved.id)
    await show(ask, new, afresh=not takes_over)


async def present(ask: Exchange, table: Table, reply: Reply, *, afresh: bool = False) -> None:
    """Put a reply on the pressed message, or on a new one if the table must now be more private or less."""
    table = _here(ask, table)
    saved = table.saved
    contest = table.contest
    ask.expect_news(table.has_news)
    ask.note_shown(contest)
    if contest and (contest.unshown_changes or (contest.whole.is_match and table.has_ended)):
        ask.after(refresh_after, ask, contest.card_id)
    in_place = not afresh and _suits(ask, table)
    try:
        sent = await (ask.edit(reply) if in_place else ask.send(reply, private=table.is_private))
    except NO_ANSWER as error:
        if not await _edit_as_the_bot(ask, table, reply, in_place):
            raise
        log_failure("Answering with a table", error)
        ask.expect_news(False)
        return

    earlier = ask.tables.pop(saved.id, None)
    ask.tables[saved.id] = sent
    if not in_place:
        ask.after(remove_earlier, ask, table, earlier)
    if _may_be_dead(table):
        ask.after(_announce_dead_end, ask, table, sent)
    if saved.kept_private != table.is_private:
        ask.after(ask.services.whereabouts.keep_private, saved.id, table.is_private)
    # A private message can be reached only by its token, so its place is not worth storing.
    place = (None, None) if sent.private else (ask.interaction.channel_id, sent.id)
    if place != (saved.channel_id, saved.message_id) and not (in_place and sent.private):
        ask.after(ask.services.whereabouts.place_table, saved.id, *place)


async def _edit_as_the_bot(ask: Exchange, table: Table, reply: Reply, in_place: bool) -> bool:
    """An answer that is late or lost must not leave a public table behind its game."""
    here = ask.interaction
    if table.is_private or ask.on_private_message or not can_reach(here):
        return False
    if in_place and here.message:
        return await try_to_edit(here.client, here.channel_id, here.message.id, reply)
    return await try_to_edit(here.client, table.saved.channel_id, table.saved.message_id, reply)


async def vacate(ask: Exchange, game_id: int) -> None:
    """Forget a game's message, which now shows another game and so must not be removed."""
    ask.tables.pop(game_id, None)
    await ask.services.whereabouts.place_table(game_id, None, None)


def _may_be_dead(table: Table) -> bool:
    return not table.has_ended and not table.is_proven_dead and is_in_doubt(table.game.view)


async def _announce_shared_dead_end(ask: Exchange, table: Table) -> None:
    if proven := await ask.services.coach.prove_dead_end(table):
        await show_shared.redraw(ask, proven)


async def _announce_dead_end(ask: Exchange, table: Table, sent: Sent) -> None:
    if not (proven := await ask.services.coach.prove_dead_end(table)):
        return
    async with ask.turn:
        # Any later press has shown the table anew, and may have put a question on it.
        if ask.tables.get(table.saved.id) is sent:
            tip = await ask.services.lobby.take_tip(proven)
            await sent.change(table_reply(proven, tip=tip))


def _here(ask: Exchange, table: Table) -> Table:
    if ask.is_confined:
        return replace(table, is_confined=True)
    return table


def _suits(ask: Exchange, table: Table) -> bool:
    """Whether the pressed message can show this table. One that Discord forced to be private stays so."""
    if not ask.interaction.message:
        return False
    if ask.on_private_message:
        return table.is_private or not table.saved.kept_private
    return not table.is_private
