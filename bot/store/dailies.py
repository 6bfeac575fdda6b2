"""The daily deal's standings in each server, and the channels that announce it."""

from dataclasses import replace
from datetime import date

import sqlalchemy as sa

from bot.records import Actor, Contest, SavedGame
from bot.store import contests as contest_queries
from bot.store import games as game_queries
from bot.store.database import Connection, upsert
from bot.store.schema import contests, daily_channels, games, seats
from engine.variants import Variant


async def load(connection: Connection, day: date, variant: Variant) -> Contest | None:
    query = sa.select(*contest_queries.COLUMNS).where(contests.c.day == day, contests.c.variant == variant)
    row = (await connection.execute(query)).first()
    return Contest(*row) if row else None


async def seat(connection: Connection, actor: Actor, contest_id: int) -> None:
    insert = upsert(connection, seats).values(
        guild_id=actor.guild_id, contest_id=contest_id, player_id=actor.id, name=actor.name
    )
    await connection.execute(insert.on_conflict_do_nothing())


async def entries(connection: Connection, guild_id: int, contest_id: int) -> list[SavedGame]:
    """The attempts of those who opened a daily in this server, by the names that they have there."""
    seated = (games.c.player_id == seats.c.player_id) & (games.c.contest_id == seats.c.contest_id)
    query = (
        sa.select(seats.c.name, *game_queries.COLUMNS)
        .join_from(seats, games, seated)
        .where(seats.c.guild_id == guild_id, seats.c.contest_id == contest_id)
    )
    return [replace(SavedGame(*row), player_name=name) for name, *row in await connection.execute(query)]


async def set_channel(connection: Connection, guild_id: int, channel_id: int | None, posted_on: date) -> None:
    await connection.execute(daily_channels.delete().where(daily_channels.c.guild_id == guild_id))
    if channel_id:
        await connection.execute(
            daily_channels.insert().values(guild_id=guild_id, channel_id=channel_id, posted_on=posted_on)
        )


async def channels_due(connection: Connection, day: date, limit: int) -> list[tuple[int, int]]:
    query = sa.select(daily_channels.c.guild_id, daily_channels.c.channel_id).where(
        daily_channels.c.posted_on < day
    )
    return [(guild_id, channel_id) for guild_id, channel_id in await connection.execute(query.limit(limit))]


async def mark_posted(connection: Connection, guild_id: int, day: date) -> None:
    await connection.execute(
        daily_channels.update().where(daily_channels.c.guild_id == guild_id).values(posted_on=day)
    )
