"""A server's day: as it is stored once it has begun, and until then as its settings would make it."""

from collections.abc import Sequence
from datetime import date

from bot.servers import Server
from bot.service.calendar import Calendar
from bot.standings import ServerDay
from bot.store import server_days, servers
from bot.store.database import Connection


def blank_day(server: Server, day: date) -> ServerDay:
    """A day with the zone and the scoring variant that it gets if it begins now."""
    calendar = Calendar.of(server)
    return ServerDay(
        server.guild_id,
        day,
        zone=calendar.zone_on(day),
        variant=server.scoring_on(day),
        final_at=calendar.final_at(day),
    )


async def load_days(connection: Connection, server: Server, days: Sequence[date]) -> list[ServerDay]:
    """Each of these days, stored or blank, in the order given."""
    stored = {each.day: each for each in await server_days.since(connection, [server.guild_id], min(days))}
    return [stored.get(day) or blank_day(server, day) for day in days]


async def load_day(connection: Connection, server: Server, day: date) -> ServerDay:
    [found] = await load_days(connection, server, [day])
    return found


async def change_day(connection: Connection, guild_id: int, day: date, **values: object) -> ServerDay:
    """Change a day, which begins now if it has not yet. This locks its row."""
    await server_days.begin(connection, [blank_day(await servers.load(connection, guild_id), day)])
    return await server_days.update(connection, guild_id, day, **values)
