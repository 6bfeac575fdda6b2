"""The Discord client: it hands every interaction to the boundary, and keeps the commands in sync."""

import asyncio
import logging
from typing import Any

import discord
import yarl

from bot.chat.boundary import Boundary
from bot.chat.commands import command_tree, digest_of
from bot.chat.features import FEATURES
from bot.chat.routes import Router
from bot.service.services import Services
from bot.settings import Settings

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# Only cards and daily posts need these. Answers to interactions need none.
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


class Client(discord.AutoShardedClient):
    """The bot's connection to Discord."""

    def __init__(self, services: Services, settings: Settings) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        # With no intents Discord sends interactions alone, and nothing about servers needs to be kept.
        super().__init__(
            intents=discord.Intents.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
        )
        self.services = services
        self.boundary = Boundary(services)
        self._gateway_url = settings.gateway_url
        self._router = Router(FEATURES)
        self.tree = command_tree(self)

    async def setup_hook(self) -> None:
        application_id, digest = self.application_id or 0, digest_of(self.tree)
        # Whoever holds the lease may die, so the others wait to see the work done.
        while await self.services.synced_digest(application_id) != digest:
            async with self.services.context.lease(f"commands:{digest}") as held:
                if not held:
                    await asyncio.sleep(1)
                elif await self.services.synced_digest(application_id) != digest:
                    log.info("Synced %d commands", len(await self.tree.sync()))
                    await self.services.mark_synced(application_id, digest)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        # Without this, the address that Discord recommends would outrank the one that the host chose.
        await super().launch_shard(yarl.URL(self._gateway_url or gateway), shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            data: Any = interaction.data
            route = (data.get("values") or [data["custom_id"]])[0]
            await self.boundary.answer(interaction, *self._router.find(route))

    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=_PERMISSIONS)
