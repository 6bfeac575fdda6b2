"""The Discord client: it hands every interaction to the dispatcher, and keeps the commands in sync."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import discord
import yarl

from bot.chat.app.clock import DiscordClock
from bot.chat.app.command_tree import command_tree, digest_of, sync
from bot.chat.app.dispatch import Dispatcher
from bot.chat.app.features import FEATURES
from bot.chat.core.failures import count_failure
from bot.chat.core.rate_limit import RateLimit
from bot.chat.core.routes import Router
from bot.service.services import Services
from bot.settings import Settings

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# A rate limit that is longer is raised, and not slept through. discord.py allows no less.
_LONGEST_WAIT_SECONDS = 30
# For what the bot posts and edits by itself. Its pictures are attachments, and it sends no embed.
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


class Client(discord.AutoShardedClient):
    """The bot's connection to Discord."""

    def __init__(self, services: Services, settings: Settings, clock: DiscordClock | None = None) -> None:
        """A simulated Discord has a time of its own, and so no `clock`."""
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        self.rate_limit = RateLimit(services.context.clock)
        if clock:
            clock.follow(self.rate_limit.trace)
        # With no intents Discord sends interactions alone, and nothing about servers needs to be kept.
        super().__init__(
            intents=discord.Intents.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_WAIT_SECONDS,
            http_trace=self.rate_limit.trace,
            **shards,
        )
        self.services = services
        self.dispatcher = Dispatcher(services, clock)
        self.host_contact = settings.host_contact
        self.connected_shards: set[int] = set()
        self._has_launched: dict[int, bool] = {}
        self._gateway_url = settings.gateway_url
        self._router = Router(FEATURES)
        self.tree = command_tree(self)
        parsers = self._connection.parsers
        parsers["INTERACTION_CREATE"] = _logging_failures(parsers["INTERACTION_CREATE"])

    async def setup_hook(self) -> None:
        application_id = self.application_id or 0
        digest = digest_of(self.tree)
        # Whoever holds the lease may die, so the others wait to see the work done.
        while await self.services.synced_digest(application_id) != digest:
            async with self.services.context.lease(f"commands:{digest}") as held:
                if not held:
                    await asyncio.sleep(1)
                elif await self.services.synced_digest(application_id) != digest:
                    # The database must count as used before Discord holds a command, or a start is refused.
                    await self.services.mark_synced(application_id, "")
                    log.info("Synced %d commands", await sync(self.tree))
                    await self.services.mark_synced(application_id, digest)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        """discord.py tries again by calling this from within itself. That is turned into a loop here."""
        if shard_id in self._has_launched:
            self._has_launched[shard_id] = False
            return
        while not self._has_launched.get(shard_id):
            self._has_launched[shard_id] = True
            # Without its own address, the one that Discord recommends would outrank the host's choice.
            await super().launch_shard(yarl.URL(self._gateway_url or gateway), shard_id, initial=initial)
        del self._has_launched[shard_id]

    async def on_shard_connect(self, shard_id: int) -> None:
        self.connected_shards.add(shard_id)

    on_shard_resumed = on_shard_connect

    async def check_clock(self) -> None:
        """Any response sets the clock, which stands still while the machine sleeps."""
        await self.http.request(discord.http.Route("GET", "/gateway"))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.connected_shards.discard(shard_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            data: Any = interaction.data
            is_menu = data.get("component_type") == discord.ComponentType.select.value
            route = data["values"][0] if is_menu and data.get("values") else data["custom_id"]
            await self.dispatcher.answer(interaction, *self._router.find(route))

    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=_PERMISSIONS)


def _logging_failures(parse: Callable[[Any], None]) -> Callable[[Any], None]:
    """discord.py lets a payload that it cannot read end the process."""

    def guarded(payload: Any) -> None:
        try:
            parse(payload)
        except Exception as error:
            count_failure(error)
            log.error("Dropped an interaction that could not be read: %r", error)

    return guarded
