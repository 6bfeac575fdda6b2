"""Keeps a shared table to one public message, which ends on the latest position."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

import discord
from discord.utils import snowflake_time

from bot.chat.core import public_message
from bot.chat.core.context import ChatContext, Sent
from bot.chat.core.failures import NO_ANSWER
from bot.chat.core.locks import Drawn
from bot.chat.core.markup import say
from bot.chat.core.outbox import Run, runs
from bot.chat.core.posting import for_everyone, try_to_edit
from bot.chat.core.public_message import Latest, Put, as_the_bot
from bot.chat.core.reply import Reply
from bot.chat.table.cleanup import remove_earlier
from bot.chat.table.message import table_reply
from bot.chat.table.shared_text import quicker_text, sharing_of
from bot.model.outbox import TableJob, Task
from bot.model.player import Display
from bot.model.session import GameSession
from bot.service.services import Services

# Discord is reported to allow a message that is over an hour old three edits in six seconds.
_OLD = timedelta(hours=1)
_OLD_EDITS = 3
_OLD_EDITS_SECONDS = 6

Writer = Callable[[GameSession], Reply]


class _Message:
    """A shared table's public message. `write` words the revision of `table`, but no later one."""

    def __init__(
        self, client: discord.Client, services: Services, session: GameSession, write: Writer
    ) -> None:
        self._client = client
        self._services = services
        self._asked_for = session.stored.revision
        self._write = write
        self.session = session  # as it was last drawn

    def words(self, session: GameSession) -> Reply:
        return self._write(session) if session.stored.revision == self._asked_for else table_reply(session)

    async def refresh(self, put: Put) -> None:
        await public_message.refresh(self._client, _name(self.session), self._draw, put)

    async def _draw(self) -> Latest:
        together = self._services.shared_tables
        self.session = session = await together.latest(self.session.stored.id)
        sharing = sharing_of(session)
        async with for_everyone(self._services, sharing.guild_id, sharing.language):
            reply = await self.words(session).drawn()
        shown = session.stored.shown
        return Latest(reply, shown.channel_id, shown.message_id, partial(together.note_shown, session))


async def show(
    ctx: ChatContext, session: GameSession, write: Writer = table_reply, *, afresh: bool = False
) -> Sent | None:
    """Show a shared table to its channel, and privately in this person's own display if they have one.

    If Discord let only this person see it, this gives that message.
    """
    message = _Message(ctx.interaction.client, ctx.services, session, write)
    is_reposted = afresh or not ctx.interaction.message
    is_on_own_view = ctx.on_private_message and not is_reposted
    if is_on_own_view:
        await ctx.edit(
            message.words(await _as_own(ctx, await ctx.services.shared_tables.latest(session.stored.id)))
        )
    hidden = None

    async def put(latest: Latest) -> bool:
        nonlocal is_reposted, hidden
        if (
            is_reposted
            or _is_old_and_busy(ctx, message.session)
            or not await _edit(ctx, message.session, latest.reply)
        ):
            sent = await _post(ctx, message.session, latest.reply)
            hidden = sent if sent.private else None
        is_reposted = False
        _note_drawn(ctx, message.session)
        return not hidden

    await message.refresh(put)
    if not hidden:
        own = await _as_own(ctx, message.session)
        if own.player.display != Display.STANDARD and not is_on_own_view:
            await ctx.send(message.words(own))
        await _note_seen(ctx, message.session)
    return hidden


async def show_privately(ctx: ChatContext, session: GameSession, write: Writer = table_reply) -> None:
    await ctx.send(write(await _as_own(ctx, session)))
    await _note_seen(ctx, session)


async def show_stale(ctx: ChatContext, session: GameSession) -> None:
    """Answer a press that came too late. The message is redrawn only if it may be what is behind."""
    sharing = sharing_of(session)
    participant = sharing.participant(ctx.actor.id)
    is_double_tap = participant and participant.id == sharing.last_by and not sharing.is_replaced
    note = "" if is_double_tap else quicker_text(session)
    if ctx.on_private_message:
        await ctx.edit(table_reply(await _as_own(ctx, session), note=note))
        await _note_seen(ctx, session)
    elif ctx.interaction.message:
        await ctx.defer()
        if note:
            await ctx.tell(note)
        # A press that is under way at this table is about to show it.
        if ctx.locks.is_drawing(_name(session)) or _is_up_to_date(ctx, session):
            await _note_seen(ctx, session)
        else:
            await show(ctx, session)
    else:
        await show(ctx, session)
        await ctx.tell(quicker_text(session))


async def redraw(ctx: ChatContext, session: GameSession) -> None:
    """Bring the public message up to date, after this interaction has been answered."""
    message = _Message(ctx.interaction.client, ctx.services, session, table_reply)
    await message.refresh(lambda latest: _edit_from_afar(ctx, message.session, latest.reply))


@runs(Task.TABLE)
async def redraw_as_the_bot(run: Run, job: TableJob) -> None:
    """For a change that no press has shown."""
    session = await run.services.shared_tables.latest(job.game_id)
    await _Message(run.client, run.services, session, table_reply).refresh(
        as_the_bot(run.client, insist=run.insists)
    )


async def _edit(ctx: ChatContext, session: GameSession, reply: Reply) -> bool:
    """False if the table's message is out of reach."""
    pressed = _pressed_in_public(ctx)
    # A later message than the stored one is a copy whose place was not noted before a crash.
    if pressed and pressed >= (session.stored.shown.message_id or 0):
        await _adopt(ctx, session, await ctx.edit(reply))
        return True
    if pressed:
        await ctx.edit(Reply(say("-# This table has moved further down.")))
    return await _edit_from_afar(ctx, session, reply)


async def _edit_from_afar(ctx: ChatContext, session: GameSession, reply: Reply) -> bool:
    """By the token that last showed it, which works anywhere for a while; or else as the bot."""
    shown = session.stored.shown
    earlier = ctx.tables.get(session.stored.id)
    with suppress(*NO_ANSWER):
        if earlier and earlier.id == shown.message_id and not earlier.has_expired:
            await earlier.change(reply)
            return True
        if ctx.actor.bot_can_edit:
            return await try_to_edit(ctx.interaction.client, shown.channel_id, shown.message_id, reply)
    return False


async def _post(ctx: ChatContext, session: GameSession, reply: Reply) -> Sent:
    """Move the table to a new message."""
    if _pressed_in_public(ctx) and _pressed_in_public(ctx) == session.stored.shown.message_id:
        ctx.tables[session.stored.id] = await ctx.hold_message()
    sent = await ctx.send(reply, private=False)
    await _adopt(ctx, session, sent)
    return sent


async def _adopt(ctx: ChatContext, session: GameSession, sent: Sent) -> None:
    """Make this the table's message, and remove the one before."""
    if sent.private:
        return
    earlier = ctx.tables.get(session.stored.id)
    ctx.tables[session.stored.id] = sent
    if sent.id != session.stored.shown.message_id:
        await ctx.services.lobby.place_table(session.stored.id, ctx.interaction.channel_id, sent.id)
        ctx.after(remove_earlier, ctx, session, earlier)


async def _note_seen(ctx: ChatContext, session: GameSession) -> None:
    await ctx.services.shared_tables.note_seen(ctx.actor, session)
    if await ctx.services.play.make_current(ctx.actor, session):
        await ctx.tell(say("-# Your commands here now act on the shared table. /games has your own."))


async def _as_own(ctx: ChatContext, session: GameSession) -> GameSession:
    display = (await ctx.services.players.player(ctx.actor.id)).display
    return replace(session, player=replace(session.player, display=display))


def _name(session: GameSession) -> str:
    return TableJob(session.stored.id, session.stored.owner.id).name


def _note_drawn(ctx: ChatContext, session: GameSession) -> None:
    earlier = ctx.locks.drawn.get(session.stored.id, Drawn())
    times = (*earlier.times, ctx.services.context.clock())[-_OLD_EDITS:]
    ctx.locks.drawn[session.stored.id] = Drawn(session.stored.revision, times)


def _is_old_and_busy(ctx: ChatContext, session: GameSession) -> bool:
    """Whether one more edit might be refused, which would keep everyone at the table waiting."""
    times = ctx.locks.drawn.get(session.stored.id, Drawn()).times
    if len(times) < _OLD_EDITS or ctx.services.context.clock() - times[0] > _OLD_EDITS_SECONDS:
        return False
    return ctx.interaction.created_at - snowflake_time(session.stored.shown.message_id or 0) > _OLD


def _is_up_to_date(ctx: ChatContext, session: GameSession) -> bool:
    """Whether the pressed message is the table's own, and has been made to show this revision."""
    drawn = ctx.locks.drawn.get(session.stored.id, Drawn())
    return (
        _pressed_in_public(ctx) == session.stored.shown.message_id
        and drawn.revision >= session.stored.revision
    )


def _pressed_in_public(ctx: ChatContext) -> int | None:
    message = ctx.interaction.message
    return message.id if message and not ctx.on_private_message else None
