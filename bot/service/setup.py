"""What a server's managers can choose."""

from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from bot.errors import Refusal, StorageError
from bot.languages import CODES
from bot.records import Actor
from bot.servers import Activity, Named, Server
from bot.service.calendar import week_of
from bot.service.context import Context
from bot.standings import Wanted
from bot.store import dailies, servers
from engine.phrases import phrase

_REMEMBERED_SERVERS = 5000


class Manager(NamedTuple):
    """Someone who asks to manage a server, and whether Discord says, at this very press, that they may."""

    actor: Actor
    is_allowed: bool

    @property
    def guild_id(self) -> int:
        if not self.actor.guild_id or not self.is_allowed:
            raise Refusal(phrase("Only someone who can manage a server may change its setup."))
        return self.actor.guild_id


class Overview(NamedTuple):
    """All that the panel shows."""

    server: Server
    daily_channel: int | None
    week: Activity


class Setup:
    """Every method that takes a `Manager` refuses one who is not allowed."""

    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database
        # A server's interactions all reach one process, so its own changes are the only ones to follow.
        self._known = LRUCache[int, Server](_REMEMBERED_SERVERS)

    async def server(self, guild_id: int, locale: str = "") -> Server:
        """For each press. It also notes the server's language, which messages that answer nobody need."""
        if not (server := self._known.get(guild_id)):
            async with self._database.read() as connection:
                server = self._remember(await servers.load(connection, guild_id))
        if locale and locale != (server.locale or "en-US"):
            with suppress(StorageError):
                async with self._database.write() as connection:
                    server = self._remember(await servers.change(connection, guild_id, locale=locale))
        return server

    async def stored(self, guild_id: int) -> Server:
        """For errands, which any process may run."""
        async with self._database.read() as connection:
            return await servers.load(connection, guild_id)

    async def overview(self, manager: Manager) -> Overview:
        guild_id = manager.guild_id
        async with self._database.read() as connection:
            return Overview(
                await servers.load(connection, guild_id),
                await dailies.channel(connection, guild_id),
                await servers.activity_of(connection, guild_id, week_of(self._context.today())),
            )

    async def change(self, manager: Manager, **values: object) -> None:
        async with self._database.write() as connection:
            self._remember(await servers.change(connection, manager.guild_id, **values))

    async def choose_role(self, manager: Manager, role_id: int | None) -> None:
        # The role @everyone has its server's id.
        if role_id == manager.guild_id:
            raise Refusal(phrase("I don't ping everyone. Choose a role that players can take or leave."))
        await self.change(manager, role_id=role_id)

    async def choose_language(self, manager: Manager, code: str) -> None:
        await self.change(manager, language=code if code in CODES else "")

    async def roster(self, manager: Manager, wanted: Wanted) -> tuple[list[Named], list[Named]]:
        """Those on the boards, and those taken off."""
        async with self._database.read() as connection:
            return (
                await servers.on_boards(connection, manager.guild_id, wanted),
                await servers.off_boards(connection, manager.guild_id, wanted),
            )

    async def bench(self, manager: Manager, player_id: int, *, off: bool) -> None:
        """Their totals go on being kept, so putting them back restores all."""
        async with self._database.write() as connection:
            await (servers.bench if off else servers.unbench)(connection, manager.guild_id, player_id)

    def _remember(self, server: Server) -> Server:
        self._known[server.guild_id] = server
        return server
