"""One interaction, and the only code that answers it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, MutableMapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import discord

from bot.chat.core.codes import Code
from bot.chat.core.failures import count_failure
from bot.chat.core.locks import Locks, locks_of
from bot.chat.core.markup import formatter_for, say
from bot.chat.core.reach import can_post, can_reach
from bot.chat.core.reply import Reply
from bot.errors import Refusal
from bot.model.challenge import Challenge
from bot.model.player import Actor
from bot.model.server import Server
from bot.service.services import Services
from engine.phrases import phrase

log = logging.getLogger(__name__)

# Discord waits 3 s. The rest is left for the trip there and for a crowded event loop.
DEFER_SECONDS = 1.2
TOKEN_SECONDS = 15 * 60


_UNEDITABLE = {Code.UNKNOWN_MESSAGE, Code.TOO_MANY_OLD_EDITS}
_BARRED: dict[int, str] = {
    Code.NO_ACCESS: phrase("Only you can see this, because I have no access to this channel."),
    Code.NO_PERMISSION: phrase(
        "Only you can see this, because I lack the permission to send messages or attach files here."
    ),
    Code.ARCHIVED_THREAD: phrase("Only you can see this, because this thread is archived."),
    Code.LOCKED_THREAD: phrase("Only you can see this, because this thread is locked."),
    Code.AUTOMOD: phrase("Only you can see this, because this server's AutoMod blocked my message."),
}


@dataclass(frozen=True)
class Sent:
    """A message that an interaction made or changed. It can be edited or deleted while the token lasts."""

    id: int | None
    private: bool
    edit: Callable[..., Awaitable[Any]]
    delete: Callable[[], Awaitable[None]]
    _at: float = field(default_factory=time.monotonic)

    @property
    def has_expired(self) -> bool:
        return time.monotonic() - self._at > TOKEN_SECONDS

    async def change(self, reply: Reply) -> None:
        await self.edit(**(await reply.drawn()).to_edit())


class ChatContext:
    """What a handler is given: who asks, the services, and the ways to answer."""

    def __init__(
        self,
        interaction: discord.Interaction,
        services: Services,
        lock: asyncio.Lock,
        tables: MutableMapping[int, Sent],
        held_posts: MutableMapping[int, Sent],
    ) -> None:
        self.interaction = interaction
        self.services = services
        self.actor = self.actor_for(interaction.user)._replace(
            is_manager=interaction.permissions.manage_guild,
            bot_can_edit=can_reach(interaction),
            bot_can_post=can_post(interaction),
        )
        self.lock = lock
        self.tables = tables  # the messages that last showed recent games, by game
        self.held_posts = held_posts  # those whose Decline or Cancel awaits a yes, by contest
        # The dispatcher reads these two once the handler is done. `after` and `expect_news` set them.
        self.afterwards: list[Callable[[], Awaitable[None]]] = []
        self.may_have_news = True
        self.shown_challenge: Challenge | None = None  # as the answer showed it, which is then no news
        self.server: Server | None = None
        self.lateness = 0.0  # seconds that passed before it reached this process
        self._answering = asyncio.Lock()
        self._loading = self._has_edited = False

    async def meet(self, user: discord.User) -> Actor:
        """Someone whom the asker brings into play. If they are namesakes, the asker's name changes too."""
        names = self.services.names
        asker = self.actor_for(self.interaction.user)
        await names.greet(asker, is_joining=True)
        other = await names.greet(self.actor_for(user), is_joining=True)
        self.actor = self.actor._replace(name=(await names.greet(asker)).name)
        return other

    def actor_for(self, user: discord.User | discord.Member) -> Actor:
        """Someone in this place, with their names as Discord gives them."""
        here = self.interaction
        return Actor(user.id, user.display_name, here.guild_id, here.channel_id, handle=user.name)

    @property
    def on_private_message(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    @property
    def holds_its_message(self) -> bool:
        """Whether an edit would reach the pressed message, and not a new one that was the answer."""
        kinds = discord.InteractionResponseType
        return self.interaction.response.type in (kinds.deferred_message_update, kinds.message_update)

    @property
    def is_confined(self) -> bool:
        """Whether the server allows no public table in this channel."""
        channel_id = self.interaction.channel_id
        parent_id = getattr(self.interaction.channel, "parent_id", None)
        return self.server is not None and self.server.confines(channel_id, parent_id)

    @property
    def host_contact(self) -> str:
        client: Any = self.interaction.client
        return str(client.host_contact)

    @property
    def locks(self) -> Locks:
        return locks_of(self.interaction.client)

    @property
    def picked(self) -> tuple[int, ...]:
        """The channels or roles that were chosen in a `Picker`."""
        data: Any = self.interaction.data
        return tuple(map(int, data.get("values", ())))

    @property
    def typed_text(self) -> str:
        data: Any = self.interaction.data
        return str(data["components"][0]["component"]["value"])

    def after(self, work: Callable[..., Awaitable[None]], *arguments: object, **options: object) -> None:
        """Ask for work that the player need not wait for.

        It is done in order, once they are answered and their turn is free. A failure is only logged.
        """
        self.afterwards.append(partial(work, *arguments, **options))

    def expect_news(self, expected: bool) -> None:
        """Say whether news may be waiting for this player. Where none can be, it saves a query."""
        self.may_have_news = expected

    @asynccontextmanager
    async def in_time(self) -> AsyncIterator[None]:
        """Defer if the work inside runs long."""
        delay = DEFER_SECONDS - self.lateness
        deferrals: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            delay, lambda: deferrals.append(asyncio.create_task(self.defer()))
        )
        try:
            yield
        finally:
            timer.cancel()
            for deferral in deferrals:
                await deferral

    async def defer(self) -> None:
        """Tell Discord to wait. The loading state is private, since what it will become is not known."""
        async with self._answering:
            if not self.interaction.response.is_done():
                try:
                    await self.interaction.response.defer(ephemeral=True)
                    self._loading = self.interaction.type == discord.InteractionType.application_command
                except (discord.HTTPException, OSError) as error:
                    count_failure(error)
                    log.warning("Could not defer interaction %d: %s", self.interaction.id, error)

    async def tell(self, text: str) -> Sent:
        return await self.send(Reply(text))

    async def send(self, reply: Reply, *, private: bool = True) -> Sent:
        """Answer with a new message. If Discord bars a public one, it is sent privately, with the reason."""
        reply = await reply.drawn()
        try:
            async with self._answering:
                return await self._send(reply, private)
        except discord.HTTPException as error:
            if private or error.code not in _BARRED:
                raise
            return await self.send(_explained(reply, error))

    async def edit(self, reply: Reply) -> Sent:
        """Change the message that was pressed, or post afresh where that cannot be done."""
        # An edit pings nobody, and so neither does a message that takes its place.
        reply = replace(await reply.drawn(), mentions=(), role=None)
        interaction = self.interaction
        self._has_edited = True
        try:
            async with self._answering:
                if interaction.response.is_done():
                    await interaction.edit_original_response(**reply.to_edit())
                else:
                    await interaction.response.edit_message(**reply.to_edit())
        except discord.HTTPException as error:
            if error.code in _BARRED:
                return await self.send(_explained(reply, error))
            if error.code in _UNEDITABLE:
                return await self.send(reply, private=self.on_private_message)
            raise
        return self._pressed()

    async def open(self, form: discord.ui.Modal) -> None:
        async with self._answering:
            if self.interaction.response.is_done():
                raise Refusal(phrase("I was too slow to open the form. Try again, or use /move."))
            await self.interaction.response.send_modal(form)
        if self._on_a_menu:
            self.after(self._reset_menu)

    async def hold_message(self) -> Sent:
        """Keep the right to edit the pressed message, and answer with others."""
        await self.defer()
        self._has_edited = True
        return self._pressed()

    @property
    def _on_a_menu(self) -> bool:
        return "values" in (self.interaction.data or {})

    async def _reset_menu(self) -> None:
        """Edit the pressed message, since until then Discord ignores a second choice of the same option.

        The edit is empty. The message may have changed since the press, and nothing old may be written back.
        """
        interaction = self.interaction
        assert interaction.message
        with suppress(discord.HTTPException):
            if not interaction.response.is_done():
                await interaction.response.defer()
            if interaction.response.type != discord.InteractionResponseType.modal:
                await interaction.edit_original_response()
            # A form leaves no original response, so the message is reached by an earlier token or by its id.
            elif earlier := self._last_shown(interaction.message.id):
                await earlier.edit()
            else:
                await interaction.followup.edit_message(interaction.message.id)

    def _last_shown(self, message_id: int) -> Sent | None:
        return next(
            (sent for sent in [*self.tables.values()] if sent.id == message_id and not sent.has_expired), None
        )

    async def _send(self, reply: Reply, private: bool) -> Sent:
        interaction = self.interaction
        if self._on_a_menu and not self._has_edited:
            self._has_edited = True
            await self._reset_menu()
        if not interaction.response.is_done():
            answer = await interaction.response.send_message(**reply.to_send(), ephemeral=private)
            return self._original(answer.message_id, private or answer.is_ephemeral())
        if self._loading and private:
            original = await interaction.edit_original_response(**reply.to_edit())
            self._loading = False
            return self._original(original.id, private)
        # A follow-up would take over a loading state, and be as private as that is.
        if self._loading:
            await interaction.edit_original_response(content=say("Ready."))
        message = await interaction.followup.send(**reply.to_send(), ephemeral=private, wait=True)
        if self._loading:
            self._loading = False
            with suppress(discord.HTTPException):
                await interaction.delete_original_response()
        return Sent(message.id, message.flags.ephemeral, message.edit, message.delete, time.monotonic())

    def _pressed(self) -> Sent:
        message = self.interaction.message
        return self._original(message.id if message else None, self.on_private_message)

    def _original(self, message_id: int | None, private: bool) -> Sent:
        return Sent(
            message_id,
            private,
            self.interaction.edit_original_response,
            self.interaction.delete_original_response,
            time.monotonic(),
        )


def _explained(reply: Reply, error: discord.HTTPException) -> Reply:
    return replace(
        reply, text=f"-# {formatter_for(None).word(_BARRED[error.code])}\n{reply.text}", mentions=()
    )
