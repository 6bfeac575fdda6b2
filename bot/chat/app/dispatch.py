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
from bot.chat.challenges.jobs import tell_news
from bot.chat.challenges.notifications import homecoming_reply
from bot.chat.core.codes import UNANSWERABLE
from bot.chat.core.context import TOKEN_SECONDS, Exchange, Sent
from bot.chat.core.failures import NO_ANSWER, log_failure, logged
from bot.chat.core.locks import Turns
from bot.chat.core.markup import say, voice_for
from bot.chat.core.reach import is_member
from bot.chat.core.routes import Handler, Suggester
from bot.chat.table import show, show_shared
from bot.chat.table.message import allowance_question
from bot.chat.table.refusals import refusal_reply
from bot.errors import Refusal, StorageError
from bot.i18n import in_language
from bot.model.player import Actor, Display
from bot.model.session import Table
from bot.service.account.welcome_back import Homecoming
from bot.service.games.allowance import OverAllowance
from bot.service.games.refs import Ref, Stale
from bot.service.services import Services
from engine.errors import GameError
from engine.phrases import reason_of

log = logging.getLogger(__name__)

_REMEMBERED_INTERACTIONS = 4096
_REMEMBERED_MESSAGES = 500
_SUGGEST_SECONDS = 2


class Boundary:
    """Runs handlers, and answers for them when they fail."""

    def __init__(self, services: Services, clock: DiscordClock | None) -> None:
        self._services = services
        self._clock = clock
        self.turns = Turns()
        self._seen = LRUCache[int, None](_REMEMBERED_INTERACTIONS)
        self._tables = LRUCache[int, Sent](_REMEMBERED_MESSAGES)
        self._cards = LRUCache[int, Sent](_REMEMBERED_MESSAGES)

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
        if refusal := self.turns.refusal(interaction.user.id):
            with logged("Turning an action away"):
                await interaction.response.send_message(_worded(refusal), ephemeral=True)
            return
        with self.turns.admit(interaction.user.id) as turn, ExitStack() as throughout:
            ask = Exchange(interaction, self._services, turn, self._tables, self._cards)
            if self._clock:
                ask.lateness = self._clock.age_of(interaction.created_at.timestamp())
            arrived = time.monotonic()
            async with ask.in_time():
                try:
                    async with turn if handler.in_turn else nullcontext():
                        throughout.enter_context(in_language(await _language(ask)))
                        await _run(ask, handler, arguments)
                except Exception as error:
                    await _apologise(ask, handler, error)
                    ask.expect_news(False)
            metrics.ANSWER_SECONDS.observe(time.monotonic() - arrived)
            for work in ask.afterwards:
                with logged("Tidying up after an answer"):
                    await work()
            if ask.may_have_news:
                with logged("Telling a result"):
                    await tell_news(ask)
        # A table's last interaction is kept for its token, and the message is most of its weight.
        interaction.message = None

    async def suggest(
        self, interaction: discord.Interaction, suggester: Suggester, typed: str
    ) -> list[Choice[str]]:
        """Run an autocomplete. It can neither defer nor refuse, so on any failure it suggests nothing."""
        if not self.turns.refusal(interaction.user.id):
            with self.turns.admit(interaction.user.id) as turn, logged("Suggesting"), suppress(Refusal):
                async with asyncio.timeout(_SUGGEST_SECONDS):
                    ask = Exchange(interaction, self._services, turn, self._tables, self._cards)
                    with in_language(await _language(ask)):
                        return await suggester(ask, typed)
        return []


async def _run(ask: Exchange, handler: Handler, arguments: dict[str, Any]) -> None:
    """Run a handler, and turn each kind of refusal into its answer."""
    # Another process may have been given this interaction too.
    if not handler.repeatable and not await _claim(ask):
        ask.expect_news(False)
        return
    if not ask.services.uptime.is_current:
        # The first press after an outage must find its deadline put off. A full disk stops no reading.
        with suppress(StorageError):
            await ask.services.uptime.note()
    if ask.actor.guild_id:
        locale = ask.interaction.guild_locale
        ask.server = await ask.services.setup.server(ask.actor.guild_id, locale.value if locale else "")
    # Neither a name nor a welcome is worth failing for.
    with suppress(StorageError):
        ask.after(_greet_again, ask, ask.actor)
        ask.actor = await ask.services.names.greet(ask.actor)
        if not handler.opens_a_form and (home := await ask.services.homecomings.homecoming(ask.actor)):
            ask.after(_welcome, ask, home)
        if await _is_a_new_manager(ask):
            ask.after(_tell_of_setup, ask)
    try:
        await handler.function(ask, **arguments)
    except Stale as stale:
        if stale.table.shared:
            await show_shared.show_stale(ask, stale.table)
        else:
            await show.show(ask, stale.table, note="" if stale.table.has_ended else _worded(stale))
    except OverAllowance as over:
        await show.present(ask, over.table, allowance_question(over.table, over.back_to))
    except (Refusal, GameError) as refusal:
        subject = await _subject(ask, arguments) if handler.about_game else None
        display = (await ask.services.lobby.player(ask.actor.id)).display
        await ask.send(refusal_reply(refusal, subject, spoken=display == Display.TEXT))


async def _greet_again(ask: Exchange, actor: Actor) -> None:
    """A first game has made them a player, whom a later namesake must find."""
    with suppress(StorageError):
        await ask.services.names.greet(actor)


async def _welcome(ask: Exchange, home: Homecoming) -> None:
    variant = await ask.services.daily.usual_variant(ask.actor)
    await ask.send(homecoming_reply(home, variant, reader=ask.actor.id))
    await ask.services.homecomings.welcomed(ask.actor, home)


async def _is_a_new_manager(ask: Exchange) -> bool:
    """At a manager's first command in a server that is not set up, unless that command sets it up."""
    command = ask.interaction.command
    if not (command and ask.server and ask.actor.is_manager and is_member(ask.interaction)):
        return False
    is_due = await ask.services.setup.is_welcome_due(ask.actor)
    return is_due and not command.default_permissions


async def _tell_of_setup(ask: Exchange) -> None:
    await ask.send(welcome_reply())


async def _language(ask: Exchange) -> str:
    return await ask.services.lobby.language(ask.actor.id) or ask.interaction.locale.value


async def _claim(ask: Exchange) -> bool:
    try:
        return await ask.services.context.claim(f"interaction:{ask.interaction.id}", TOKEN_SECONDS)
    except StorageError:
        # On a full disk, players can still read the help and look at their tables.
        return True


def _worded(refusal: Refusal) -> str:
    return voice_for(None).word(reason_of(refusal))


async def _subject(ask: Exchange, arguments: dict[str, Any]) -> Table | None:
    """The game that the handler was given, or else the player's current one."""
    ref = next((value for value in arguments.values() if isinstance(value, Ref)), Ref())
    with suppress(Refusal):
        return await ask.services.play.table(ask.actor, Ref(ref.game_id))
    return None


async def _apologise(ask: Exchange, handler: Handler, error: Exception) -> None:
    log_failure(f"{handler.function.__name__} (interaction {ask.interaction.id})", error)
    if isinstance(error, discord.HTTPException) and error.code in UNANSWERABLE:
        return
    with logged("Apologising"):
        if isinstance(error, StorageError):
            await ask.tell(
                say(
                    "I couldn't do that, because {cause}. Every move that you were shown is saved. "
                    "Please try again soon, or tell whoever hosts this bot.",
                    cause=error.cause,
                )
            )
        elif isinstance(error, NO_ANSWER):
            await ask.tell(say("Discord did not take my answer. /table shows where your game stands."))
        else:
            await ask.tell(
                say(
                    "Sorry, something went wrong on my side. Every move that you were shown is saved, "
                    "and /table shows where your game stands."
                )
            )
