"""A server's day: as it is stored once it has begun, and until then as its settings would make it."""

from collections.abc import Sequence
from datetime import date

from bot.db.database import Connection
from bot.model.calendar import Calendar
from bot.model.daily import ServerDay
from bot.model.server import Server
from bot.service.daily.queries import days as day_queries
from bot.service.servers import queries as server_queries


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
    stored = {each.day: each for each in await day_queries.since(connection, [server.guild_id], min(days))}
    return [stored.get(day) or blank_day(server, day) for day in days]


async def load_day(connection: Connection, server: Server, day: date) -> ServerDay:
    [found] = await load_days(connection, server, [day])
    return found


async def change_day(connection: Connection, guild_id: int, day: date, **values: object) -> ServerDay:
    """Change a day, which begins now if it has not yet. This locks its row."""
    await day_queries.begin(connection, [blank_day(await server_queries.load(connection, guild_id), day)])
    return await day_queries.update(connection, guild_id, day, **values)
