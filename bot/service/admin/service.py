"""What a server's managers can choose."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from bot.db.database import Connection
from bot.errors import Refusal, StorageError
from bot.i18n import CODES
from bot.model.calendar import Calendar, week_of
from bot.model.daily import ServerDay
from bot.model.player import Actor
from bot.model.server import Activity, Findings, Named, Server, Settled
from bot.model.standings import Wanted
from bot.service.context import Context
from bot.service.daily import league
from bot.service.daily.days import blank_day
from bot.service.daily.post_schedule import next_post_at
from bot.service.daily.queries import dailies as daily_queries
from bot.service.daily.queries import days as day_queries
from bot.service.servers import queries as server_queries
from bot.service.servers.timezones import find_zone
from engine.phrases import current_language, phrase

_TERMS = {"zone", "league_variant", "only_variant"}
# By then yesterday is final, so the post opens with its result.
_MORNING = 8


def managed_by(actor: Actor) -> int:
    """Their server, if Discord says at this very press that they may manage it."""
    if not actor.guild_id or not actor.is_manager:
        raise Refusal(phrase("Only someone who can manage a server may change its setup."))
    return actor.guild_id


class Overview(NamedTuple):
    """All that the panel shows."""

    server: Server
    week: Activity
    next_post: int | None = None


class Admin:
    """Reads and changes a server's settings. Each method with a `manager` refuses anyone else."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database

    async def server(self, guild_id: int, locale: str = "") -> Server:
        """A server's settings, for a press. It also notes the language, for messages that answer nobody."""
        server = await self._context.server(guild_id) or Server(guild_id)
        if locale and locale != (server.locale or "en-US"):
            with suppress(StorageError):
                async with self._database.write() as connection:
                    server = self._remember(await server_queries.change(connection, guild_id, locale=locale))
        return server

    async def stored(self, guild_id: int) -> Server:
        """For jobs, which any process may run."""
        async with self._database.read() as connection:
            return await server_queries.load(connection, guild_id)

    async def is_welcome_due(self, manager: Actor) -> bool:
        """Whether nobody has set this server up, or been told how. It is true once."""
        known = await self.server(managed_by(manager))
        if known.settled or known.has_a_zone:
            return False
        async with self._database.transaction() as connection:
            await server_queries.lock(connection, [managed_by(manager)])
            server = await server_queries.load(connection, managed_by(manager))
            changed = await server_queries.change(
                connection, server.guild_id, settled=server.settled | Settled.WELCOME.value
            )
        self._remember(changed)
        is_untouched = not (server.settled or server.public_channels or server.language or server.role_id)
        return is_untouched and not server.daily_channel_id

    async def overview(self, manager: Actor) -> Overview:
        guild_id = managed_by(manager)
        week = week_of(await self._context.day_in(guild_id))
        async with self._database.read() as connection:
            server = await server_queries.load(connection, guild_id)
            activity = await server_queries.activity_of(connection, guild_id, week)
        if not server.daily_channel_id:
            return Overview(server, activity)
        now = int(self._context.clock())
        return Overview(server, activity, max(next_post_at(server, now), now))

    async def change(self, manager: Actor, **values: object) -> None:
        guild_id = managed_by(manager)
        now = self._context.clock()
        async with self._database.transaction() as connection:
            await server_queries.lock(connection, [guild_id])
            await daily_queries.lock_channel(connection, guild_id)
            old = await server_queries.load(connection, guild_id)
            values = _with_what_follows(old, values)
            if _TERMS & values.keys():
                server = await _change_terms(connection, old, values, now)
            else:
                server = await server_queries.change(connection, guild_id, **values)
            await daily_queries.look_again(connection, guild_id)
            await league.refill_posts(connection, [guild_id], Calendar.of(server).day_of(now), now)
        self._remember(server)

    async def drop_deleted(self, manager: Actor, overview: Overview, findings: Findings) -> Overview:
        """The last of the public channels stays, because with none tables would be public everywhere."""
        server = overview.server
        if server.role_id in findings.gone:
            await self.change(manager, role_id=None)
        left = tuple(each for each in server.public_channels if each not in findings.gone)
        if left and left != server.public_channels:
            await self.change(manager, public_channels=left)
        if server.daily_channel_id in findings.gone:
            async with self._database.transaction() as connection:
                await daily_queries.set_channel(connection, server.guild_id, None, self._context.today())
        if findings.gone:
            return await self.overview(manager)
        return overview

    async def choose_zone(self, manager: Actor, typed: str) -> None:
        await self.change(manager, zone=find_zone(typed))

    async def note_poster(self, manager: Actor) -> None:
        """Prepare the posts: until others are chosen, they have this manager's language and one variant."""
        server = await self.stored(managed_by(manager))
        values: dict[str, object] = {"poster_language": current_language().code}
        if not server.daily_channel_id and Settled.VARIANTS not in Settled(server.settled):
            values["only_variant"] = server.league_variant
        await self.change(manager, **values)

    async def choose_role(self, manager: Actor, role_id: int | None) -> None:
        # The role @everyone has its server's id.
        if role_id == managed_by(manager):
            raise Refusal(phrase("I don't ping everyone. Choose a role that players can take or leave."))
        await self.change(manager, role_id=role_id)

    async def choose_language(self, manager: Actor, code: str) -> None:
        await self.change(manager, language=code if code in CODES else "")

    async def roster(self, manager: Actor, wanted: Wanted) -> tuple[list[Named], list[Named]]:
        """Those on the boards, and those taken off."""
        async with self._database.read() as connection:
            return (
                await server_queries.on_boards(connection, managed_by(manager), wanted),
                await server_queries.off_boards(connection, managed_by(manager), wanted),
            )

    async def is_excluded(self, actor: Actor) -> bool:
        async with self._database.read() as connection:
            return await server_queries.is_excluded(connection, actor.guild_id or 0, actor.id)

    async def exclude(self, manager: Actor, player_id: int, *, off: bool) -> None:
        """It only hides their lines, so putting them back restores all."""
        async with self._database.transaction() as connection:
            await server_queries.lock(connection, [managed_by(manager)])
            await (server_queries.exclude if off else server_queries.lift_exclusion)(
                connection, managed_by(manager), player_id
            )
            await league.refill_posts(connection, [managed_by(manager)], date.min, self._context.clock())

    def _remember(self, server: Server) -> Server:
        self._context.known_servers[server.guild_id] = server
        return server


def _with_what_follows(old: Server, values: dict[str, object]) -> dict[str, object]:
    """Note what has now been chosen. A server's first zone brings a morning post, unless it has an hour."""
    settled = Settled(old.settled)
    if "zone" in values and not old.has_a_zone:
        settled |= Settled.ZONE
        if Settled.HOUR not in settled:
            values = {"hour": _MORNING, **values}
    if "hour" in values:
        settled |= Settled.HOUR
    if "only_variant" in values:
        settled |= Settled.VARIANTS
    return {"settled": int(settled), **values}


async def _change_terms(connection: Connection, old: Server, values: dict[str, object], now: float) -> Server:
    """A day that has begun keeps its zone and its variant. Any other takes the new ones, post and all."""
    today = Calendar.of(old).day_of(now)
    unopened = []
    for day in await day_queries.since(connection, [old.guild_id], today - timedelta(2)):
        if day.day < today or await daily_queries.has_entries(connection, day):
            values = values | {"held_day": day.day, "held_zone": day.zone, "held_variant": day.variant}
        else:
            unopened.append(day)
    server = await server_queries.change(connection, old.guild_id, **values)

    renewed = [blank_day(server, day.day) for day in unopened]
    await day_queries.begin(connection, renewed, "zone", "variant", "final_at")
    new_today = Calendar.of(server).day_of(now)
    for day in unopened:
        if day.day == today and day.channel_id and new_today != today:
            await _move_post(connection, server, day, new_today)
    return server


async def _move_post(connection: Connection, server: Server, source: ServerDay, to: date) -> None:
    """Make a day's post another day's. One that was not sent yet is due again."""
    emptied = blank_day(server, source.day)
    filled = replace(blank_day(server, to), channel_id=source.channel_id, message_id=source.message_id)
    await day_queries.begin(connection, [emptied, filled], "channel_id", "message_id")
    posted_on = to if source.message_id else to - timedelta(1)
    await daily_queries.look_again(connection, server.guild_id, posted_on)
