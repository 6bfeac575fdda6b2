"""The daily deal's standings in each server, and the channels that announce it."""

from dataclasses import replace
from datetime import date
from typing import Any

import sqlalchemy as sa
from typing_extensions import deprecated

from bot.records import Actor, Contest, ContestKind, SavedGame
from bot.standings import Page, Wanted
from bot.store import contests as contest_queries
from bot.store import games as game_queries
from bot.store import pages
from bot.store.database import Connection, upsert
from bot.store.schema import contests, daily_channels, games, seats, servers
from bot.store.servers import is_on_boards
from engine.variants import Variant

# The room for each figure of a ranking, when it is packed into one number that an index can sort.
_MERIT_BASES = (1000, 100, 10_000, 10_000, 10_000)


async def load(
    connection: Connection, day: date, variant: Variant, kind: ContestKind = ContestKind.DAILY
) -> Contest | None:
    query = sa.select(*contest_queries.COLUMNS).where(
        contests.c.day == day, contests.c.variant == variant, contests.c.kind == kind
    )
    row = (await connection.execute(query)).first()
    return Contest(*row) if row else None


async def seat(connection: Connection, actor: Actor, contest_id: int) -> bool:
    """False if they have a seat in this server already."""
    insert = upsert(connection, seats).values(
        guild_id=actor.guild_id, contest_id=contest_id, player_id=actor.id, name=actor.name
    )
    return await connection.scalar(insert.on_conflict_do_nothing().returning(seats.c.name)) is not None


async def rank(connection: Connection, saved: SavedGame) -> list[tuple[int, str]]:
    """Give an attempt its place in every server where it has a seat. Gives those, with its name in each."""
    merit = 0
    for figure, base in zip(saved.ranking, _MERIT_BASES, strict=True):
        merit = merit * base - min(figure, base - 1)
    own = seats.update().where(seats.c.player_id == saved.player_id, seats.c.contest_id == saved.contest_id)
    rows = await connection.execute(own.values(merit=merit).returning(seats.c.guild_id, seats.c.name))
    return sorted((guild_id, name) for guild_id, name in rows)


async def page(connection: Connection, guild_id: int, contest_id: int, wanted: Wanted) -> Page[SavedGame]:
    """Those who have moved, by the names that they have in this server."""
    rows = sa.select(*seats.c["player_id", "name", "merit"]).where(*_ranked(guild_id, contest_id))
    found = await pages.read(connection, rows, [seats.c.merit], wanted, lambda row: row)
    ids = [row.player_id for _, row in (*found.lines, *filter(None, [found.own]))]
    query = sa.select(*game_queries.COLUMNS).where(
        games.c.contest_id == contest_id, games.c.player_id.in_(ids)
    )
    attempts = {row.player_id: SavedGame(*row) for row in await connection.execute(query)} if ids else {}

    def line(place: int, row: Any) -> tuple[int, SavedGame]:
        return place, replace(attempts[row.player_id], player_name=row.name)

    lines = {row.player_id: line(place, row) for place, row in found.lines}
    own = found.own and lines.get(found.own[1].player_id, line(*found.own))
    return Page([*lines.values()], found.more, own)


async def podium(
    connection: Connection, guild_id: int, contest_id: int, places: int
) -> list[tuple[int, Actor]]:
    place = sa.func.rank().over(order_by=seats.c.merit.desc()).label("place")
    ranked = (
        sa.select(place, seats.c.player_id, seats.c.name).where(*_ranked(guild_id, contest_id)).subquery()
    )
    rows = await connection.execute(sa.select(ranked).where(ranked.c.place <= places))
    return [(row.place, Actor(row.player_id, row.name, guild_id)) for row in rows]


@deprecated("Use page.")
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


async def channel(connection: Connection, guild_id: int) -> int | None:
    query = sa.select(daily_channels.c.channel_id).where(daily_channels.c.guild_id == guild_id)
    channel_id: int | None = await connection.scalar(query)
    return channel_id


async def take_due(connection: Connection, day: date, limit: int, hour: int) -> list[tuple[int, int]]:
    """Servers and channels that lack this day's post, which no other caller is then given."""
    is_due = _is_due(day, hour)
    some = sa.select(daily_channels.c.guild_id).where(is_due).limit(limit).with_for_update(skip_locked=True)
    taken = daily_channels.update().where(daily_channels.c.guild_id.in_(some), is_due).values(posted_on=day)
    rows = await connection.execute(taken.returning(*daily_channels.c["guild_id", "channel_id"]))
    return [(guild_id, channel_id) for guild_id, channel_id in rows]


async def channels_due(
    connection: Connection, day: date, limit: int, hour: int = 23
) -> list[tuple[int, int]]:
    query = sa.select(daily_channels.c.guild_id, daily_channels.c.channel_id).where(_is_due(day, hour))
    return [(guild_id, channel_id) for guild_id, channel_id in await connection.execute(query.limit(limit))]


@deprecated("Use take_due.")
async def mark_posted(connection: Connection, guild_id: int, day: date) -> None:
    await connection.execute(
        daily_channels.update().where(daily_channels.c.guild_id == guild_id).values(posted_on=day)
    )


def _ranked(guild_id: int, contest_id: int) -> tuple[sa.ColumnElement[bool], ...]:
    return (
        seats.c.guild_id == guild_id,
        seats.c.contest_id == contest_id,
        seats.c.merit.is_not(None),
        is_on_boards(seats.c.player_id, guild_id),
    )


def _is_due(day: date, hour: int) -> sa.ColumnElement[bool]:
    posts_later = sa.exists().where(servers.c.guild_id == daily_channels.c.guild_id, servers.c.hour > hour)
    return (daily_channels.c.posted_on < day) & ~posts_later.correlate(daily_channels)
