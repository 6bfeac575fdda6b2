"""The one path of every command, press and form: once, in turn, in time, and with every failure answered."""

import asyncio
import logging
import time
from contextlib import ExitStack, nullcontext, suppress
from typing import Any

import discord
from cachetools import LRUCache
from discord.app_commands import Choice

from bot import metrics
from bot.chat.admin.messages import welcome_reply
from bot.chat.app.clock import DiscordClock
from bot.chat.challenges.inbox import tell_news
from bot.chat.core.codes import UNANSWERABLE
from bot.chat.core.context import TOKEN_SECONDS, ChatContext, Sent
from bot.chat.core.failures import NO_ANSWER, log_failure, logged
from bot.chat.core.locks import Locks
from bot.chat.core.markup import formatter_for, say
from bot.chat.core.reach import is_member
from bot.chat.core.routes import Handler, Suggester
from bot.chat.table import show, show_shared
from bot.chat.table.message import allowance_question
from bot.chat.table.refusals import refusal_reply
from bot.errors import Refusal, StorageError
from bot.i18n import in_language
from bot.model.player import Actor, Display
from bot.model.session import GameSession
from bot.service.games.allowance import OverAllowance
from bot.service.games.refs import Ref, Stale
from bot.service.services import Services
from engine.errors import GameError
from engine.phrases import reason_of

log = logging.getLogger(__name__)

_REMEMBERED_INTERACTIONS = 4096
_REMEMBERED_MESSAGES = 500
_SUGGEST_SECONDS = 2


class Dispatcher:
    """Runs handlers, and answers for them when they fail."""

    def __init__(self, services: Services, clock: DiscordClock | None) -> None:
        self._services = services
        self._clock = clock
        self.locks = Locks()
        self._seen = LRUCache[int, None](_REMEMBERED_INTERACTIONS)
        self._tables = LRUCache[int, Sent](_REMEMBERED_MESSAGES)
        self._held_posts = LRUCache[int, Sent](_REMEMBERED_MESSAGES)

    async def answer(
        self, interaction: discord.Interaction, handler: Handler, arguments: dict[str, Any]
    ) -> None:
        """Run the handler of an interaction, unless it has been delivered before."""
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        # Discord's language holds until the player's own choice has been looked up.
        with in_language(interaction.locale.value):
            await self._answer(interaction, handler, arguments)

    async def _answer(
        self, interaction: discord.Interaction, handler: Handler, arguments: dict[str, Any]
    ) -> None:
        if refusal := self.locks.refusal(interaction.user.id):
            with logged("Turning an action away"):
                await interaction.response.send_message(_worded(refusal), ephemeral=True)
            return
        with self.locks.admit(interaction.user.id) as lock, ExitStack() as throughout:
            ctx = ChatContext(interaction, self._services, lock, self._tables, self._held_posts)
            if self._clock:
                ctx.lateness = self._clock.age_of(interaction.created_at.timestamp())
            arrived = time.monotonic()
            async with ctx.in_time():
                try:
                    async with lock if handler.in_order else nullcontext():
                        throughout.enter_context(in_language(await _language(ctx)))
                        await _run(ctx, handler, arguments)
                except Exception as error:
                    await _apologise(ctx, handler, error)
                    ctx.expect_news(False)
            metrics.ANSWER_SECONDS.observe(time.monotonic() - arrived)
            for work in ctx.afterwards:
                with logged("Tidying up after an answer"):
                    await work()
            if ctx.may_have_news:
                with logged("Telling a result"):
                    await tell_news(ctx)
        # A table's last interaction is kept for its token, and the message is most of its weight.
        interaction.message = None

    async def suggest(
        self, interaction: discord.Interaction, suggester: Suggester, typed: str
    ) -> list[Choice[str]]:
        """Run an autocomplete. It can neither defer nor refuse, so on any failure it suggests nothing."""
        if not self.locks.refusal(interaction.user.id):
            with self.locks.admit(interaction.user.id) as lock, logged("Suggesting"), suppress(Refusal):
                async with asyncio.timeout(_SUGGEST_SECONDS):
                    ctx = ChatContext(interaction, self._services, lock, self._tables, self._held_posts)
                    with in_language(await _language(ctx)):
                        return await suggester(ctx, typed)
        return []


async def _run(ctx: ChatContext, handler: Handler, arguments: dict[str, Any]) -> None:
    """Run a handler, and turn each kind of refusal into its answer."""
    # Another process may have been given this interaction too.
    if not handler.repeatable and not await _claim(ctx):
        ctx.expect_news(False)
        return
    if not ctx.services.uptime.is_current:
        # The first press after an outage must find its deadline put off. A full disk stops no reading.
        with suppress(StorageError):
            await ctx.services.uptime.note()
    if ctx.actor.guild_id:
        locale = ctx.interaction.guild_locale
        ctx.server = await ctx.services.admin.server(ctx.actor.guild_id, locale.value if locale else "")
    # Neither a name nor a note for a manager is worth failing for.
    with suppress(StorageError):
        ctx.after(_greet_again, ctx, ctx.actor)
        ctx.actor = await ctx.services.names.greet(ctx.actor)
        if await _is_a_new_manager(ctx):
            ctx.after(_tell_of_setup, ctx)
    try:
        await handler.function(ctx, **arguments)
    except Stale as stale:
        if stale.session.shared:
            await show_shared.show_stale(ctx, stale.session)
        else:
            await show.show(ctx, stale.session, note="" if stale.session.has_ended else _worded(stale))
    except OverAllowance as over:
        await show.present(ctx, over.session, allowance_question(over.session, over.back_to))
    except (Refusal, GameError) as refusal:
        subject = await _subject(ctx, arguments) if handler.about_game else None
        display = (await ctx.services.players.player(ctx.actor.id)).display
        await ctx.send(refusal_reply(refusal, subject, spoken=display == Display.TEXT))


async def _greet_again(ctx: ChatContext, actor: Actor) -> None:
    """A first game has made them a player, whom a later namesake must find."""
    with suppress(StorageError):
        await ctx.services.names.greet(actor)


async def _is_a_new_manager(ctx: ChatContext) -> bool:
    """At a manager's first command in a server that is not set up, unless that command sets it up."""
    command = ctx.interaction.command
    if not (command and ctx.server and ctx.actor.is_manager and is_member(ctx.interaction)):
        return False
    is_due = await ctx.services.admin.is_welcome_due(ctx.actor)
    return is_due and not command.default_permissions


async def _tell_of_setup(ctx: ChatContext) -> None:
    await ctx.send(welcome_reply())


async def _language(ctx: ChatContext) -> str:
    return await ctx.services.players.language(ctx.actor.id) or ctx.interaction.locale.value


async def _claim(ctx: ChatContext) -> bool:
    try:
        return await ctx.services.context.start_cooldown(f"interaction:{ctx.interaction.id}", TOKEN_SECONDS)
    except StorageError:
        # On a full disk, players can still read the help and look at their tables.
        return True


def _worded(refusal: Refusal) -> str:
    return formatter_for(None).word(reason_of(refusal))


async def _subject(ctx: ChatContext, arguments: dict[str, Any]) -> GameSession | None:
    """The game that the handler was given, or else the player's current one."""
    ref = next((value for value in arguments.values() if isinstance(value, Ref)), Ref())
    with suppress(Refusal):
        return await ctx.services.play.session(ctx.actor, Ref(ref.game_id))
    return None


async def _apologise(ctx: ChatContext, handler: Handler, error: Exception) -> None:
    log_failure(f"{handler.function.__name__} (interaction {ctx.interaction.id})", error)
    if isinstance(error, discord.HTTPException) and error.code in UNANSWERABLE:
        return
    with logged("Apologising"):
        if isinstance(error, StorageError):
            await ctx.tell(
                say(
                    "I couldn't do that, because {cause}. Every move that you were shown is saved. "
                    "Please try again soon, or tell whoever hosts this bot.",
                    cause=error.cause,
                )
            )
        elif isinstance(error, NO_ANSWER):
            await ctx.tell(say("Discord did not take my answer. /table shows where your game stands."))
        else:
            await ctx.tell(
                say(
                    "Sorry, something went wrong on my side. Every move that you were shown is saved, "
                    "and /table shows where your game stands."
                )
            )
