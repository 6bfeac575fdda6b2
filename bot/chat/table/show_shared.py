"""Keeps a shared table to one public message, which ends on the latest position."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import discord
from discord.utils import snowflake_time

from bot.chat.core.context import Exchange, Sent
from bot.chat.core.locks import Drawn
from bot.chat.core.markup import say
from bot.chat.core.posting import for_everyone, try_to_edit
from bot.chat.core.reach import can_reach
from bot.chat.core.reply import Reply
from bot.chat.table.cleanup import remove_earlier
from bot.chat.table.message import table_reply
from bot.chat.table.shared_text import quicker_text, sharing_of
from bot.model.player import Display
from bot.model.session import Table

# Past these, an errand sees to it.
_EDITS_A_PRESS = 3
# Discord is reported to allow a message that is over an hour old three edits in six seconds.
_OLD = timedelta(hours=1)
_OLD_EDITS = 3
_OLD_EDITS_SECONDS = 6

Writer = Callable[[Table], Reply]


async def show(
    ask: Exchange, table: Table, write: Writer = table_reply, *, afresh: bool = False
) -> Sent | None:
    """Show a shared table to its channel, and privately what this person needs besides.

    `write` words this revision, but no later one. Gives the public message, if a token reached it.
    """
    is_reposted = afresh or not ask.interaction.message
    if not is_reposted and ask.on_private_message:
        latest = await ask.services.together.latest(table.saved.id)
        await ask.edit(_writer(write, table, latest)(await _as_own(ask, latest)))
    sent, shown = await _show_everyone(ask, table, write, is_reposted)
    if sent and sent.private:
        return sent
    if is_reposted or not ask.on_private_message:
        own = await _as_own(ask, shown)
        if own.player.display != Display.STANDARD:
            await ask.send(_writer(write, table, shown)(own))
    await _note_seen(ask, shown)
    return sent


async def show_privately(ask: Exchange, table: Table, write: Writer = table_reply) -> None:
    await ask.send(write(await _as_own(ask, table)))
    await _note_seen(ask, table)


async def show_stale(ask: Exchange, table: Table) -> None:
    """Answer a press that came too late. The message is redrawn only if it may be what is behind."""
    sharing = sharing_of(table)
    mover = sharing.mover(ask.actor.id)
    is_double_tap = mover and mover.id == sharing.last_by
    note = "" if is_double_tap and not sharing.is_replaced else quicker_text(table)
    if ask.on_private_message:
        await ask.edit(table_reply(await _as_own(ask, table), note=note))
        await _note_seen(ask, table)
        return
    if ask.interaction.message:
        await ask.defer()
        if note:
            await ask.tell(note)
        # A press that is under way at this table is about to show it.
        if ask.turns.is_drawing(table.saved.id) or _is_up_to_date(ask, table):
            await _note_seen(ask, table)
        else:
            await show(ask, table)
        return
    await show(ask, table)
    await ask.tell(quicker_text(table))


async def redraw(ask: Exchange, table: Table) -> None:
    """Bring the public message up to date, after this interaction has been answered."""
    sharing = sharing_of(table)
    async with (
        ask.turns.drawing(table.saved.id),
        for_everyone(ask.services, sharing.guild_id, sharing.language),
    ):
        latest = await ask.services.together.latest(table.saved.id)
        await _edit_from_afar(ask, latest, table_reply(latest), _reachable(ask, latest))
        await ask.services.together.note_shown(latest)


async def _note_seen(ask: Exchange, table: Table) -> None:
    await ask.services.together.note_seen(ask.actor, table)
    if await ask.services.play.make_current(ask.actor, table):
        await ask.tell(say("-# Your commands here now act on the shared table. /games has your own."))


def _reachable(ask: Exchange, table: Table) -> Sent | None:
    """The public message, if a token that reaches it is at hand."""
    sent = ask.tables.get(table.saved.id)
    if sent and not sent.has_expired and sent.id == table.saved.message_id:
        return sent
    return None


def _writer(write: Writer, table: Table, latest: Table) -> Writer:
    if latest.saved.revision == table.saved.revision:
        return write
    return table_reply


async def _as_own(ask: Exchange, table: Table) -> Table:
    display = (await ask.services.lobby.player(ask.actor.id)).display
    return replace(table, player=replace(table.player, display=display))


async def _show_everyone(
    ask: Exchange, table: Table, write: Writer, is_reposted: bool
) -> tuple[Sent | None, Table]:
    """Edits of one table take turns, so in one process they land in order. Another's is found afterwards."""
    together = ask.services.together
    game_id = table.saved.id
    sharing = sharing_of(table)
    sent = None
    async with ask.turns.drawing(game_id):
        for _ in range(_EDITS_A_PRESS):
            latest = await together.latest(game_id)
            async with for_everyone(ask.services, sharing.guild_id, sharing.language):
                reply = await _writer(write, table, latest)(latest).drawn()
            if sent:
                await sent.change(reply)
            else:
                sent = await _put(ask, latest, reply, is_reposted or _is_old_and_busy(ask, latest))
            _note_drawn(ask, latest)
            if await together.note_shown(latest) or ask.turns.is_drawing(game_id, besides=1):
                break
    return sent, latest


def _note_drawn(ask: Exchange, table: Table) -> None:
    earlier = ask.turns.drawn.get(table.saved.id, Drawn())
    times = (*earlier.times, ask.services.context.clock())[-_OLD_EDITS:]
    ask.turns.drawn[table.saved.id] = Drawn(table.saved.revision, times)


def _is_old_and_busy(ask: Exchange, table: Table) -> bool:
    """Whether one more edit might be refused, which would keep everyone at the table waiting."""
    times = ask.turns.drawn.get(table.saved.id, Drawn()).times
    if len(times) < _OLD_EDITS or ask.services.context.clock() - times[0] > _OLD_EDITS_SECONDS:
        return False
    return ask.interaction.created_at - snowflake_time(table.saved.message_id or 0) > _OLD


def _is_up_to_date(ask: Exchange, table: Table) -> bool:
    """Whether the pressed message is the table's own, and has been made to show this revision."""
    drawn = ask.turns.drawn.get(table.saved.id, Drawn())
    return _pressed_in_public(ask) == table.saved.message_id and drawn.revision >= table.saved.revision


async def _put(ask: Exchange, table: Table, reply: Reply, is_reposted: bool) -> Sent | None:
    """Get the reply onto the table's public message, or onto a new one. Gives that, if a token reached it."""
    earlier = _reachable(ask, table)
    pressed = _pressed_in_public(ask)
    stored = table.saved.message_id or 0
    if not is_reposted:
        # A later message than the stored one is a copy whose place was not noted before a crash.
        if pressed and pressed >= stored:
            return await _adopt(ask, table, await ask.edit(reply), earlier)
        if pressed:
            await ask.edit(Reply(say("-# This table has moved further down.")))
        if await _edit_from_afar(ask, table, reply, earlier):
            return earlier
    if pressed == stored:
        earlier = await ask.hold_message()
    return await _adopt(ask, table, await ask.send(reply, private=False), earlier)


def _pressed_in_public(ask: Exchange) -> int | None:
    message = ask.interaction.message
    if message and not ask.on_private_message:
        return message.id
    return None


async def _adopt(ask: Exchange, table: Table, sent: Sent, earlier: Sent | None) -> Sent:
    """Make this the table's message, unless Discord has kept it private."""
    if sent.private:
        return sent
    ask.tables[table.saved.id] = sent
    if sent.id != table.saved.message_id:
        await ask.services.whereabouts.place_table(table.saved.id, ask.interaction.channel_id, sent.id)
        ask.after(remove_earlier, ask, table, earlier)
    return sent


async def _edit_from_afar(ask: Exchange, table: Table, reply: Reply, earlier: Sent | None) -> bool:
    with suppress(discord.HTTPException, discord.RateLimited):
        if earlier:
            await earlier.change(reply)
            return True
        place = table.saved.channel_id, table.saved.message_id
        return can_reach(ask.interaction) and await try_to_edit(ask.interaction.client, *place, reply)
    return False
