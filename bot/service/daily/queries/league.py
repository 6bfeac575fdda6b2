"""Each server's weekly league, and the titles that it has given."""

from collections.abc import Sequence
from datetime import date

import sqlalchemy as sa

from bot.db import paging
from bot.db.database import Connection, upsert
from bot.db.schema import league, titles
from bot.model.daily import LeagueLine
from bot.model.standings import Page, Wanted, ranked
from bot.service.servers.queries import is_on_boards

DAYS_IN_A_WEEK = 7


async def days_of(connection: Connection, guild_id: int, week: date, player_id: int) -> list[int]:
    """A player's points on each day of the week."""
    days = await connection.scalar(
        sa.select(league.c.days).where(*_of(guild_id, week), league.c.player_id == player_id)
    )
    if days:
        return [*map(int, days.split())]
    return [0] * DAYS_IN_A_WEEK


async def lock_week(
    connection: Connection, guild_id: int, week: date, player_id: int | None
) -> dict[int, list[int]]:
    """As `days_of`, for one player or for all."""
    query = sa.select(*league.c["player_id", "days"]).where(*_of(guild_id, week)).order_by(league.c.player_id)
    query = query.where(league.c.player_id == player_id) if player_id else query
    return {id_: [*map(int, days.split())] for id_, days in await connection.execute(query.with_for_update())}


async def save_week(
    connection: Connection, guild_id: int, week: date, lines: Sequence[tuple[int, str, list[int], int]]
) -> None:
    """Each line is a player's id, their name, their points on each day, and their total."""
    insert = upsert(connection, league).values(guild_id=guild_id, week=week)
    new = {"days": insert.excluded.days, "points": insert.excluded.points}
    rows = [
        {"player_id": id_, "name": name, "days": " ".join(map(str, days)), "points": points}
        for id_, name, days, points in lines
    ]
    if rows:
        await connection.execute(
            insert.on_conflict_do_update(index_elements=league.primary_key, set_=new), rows
        )


async def leaders(connection: Connection, guild_id: int, week: date, limit: int) -> Page[LeagueLine]:
    """The first lines, and how many follow."""
    points = league.c.points
    count = sa.func.count()
    query = sa.select(league.c.name, points, count.over(), count.over(partition_by=points))
    query = query.where(*_ranked(guild_id, week)).order_by(points.desc(), league.c.name)
    rows = (await connection.execute(query.limit(limit))).all()
    if not rows:
        return Page()
    *_, everyone, in_first_place = rows[0]
    lines = [(place, LeagueLine(*row[:2])) for place, _, row in ranked(rows, lambda row: -row.points)]
    beyond = everyone - len(lines)
    return Page(lines, more=beyond > 0, beyond=beyond, tied_beyond=max(in_first_place - limit, 0))


async def page(connection: Connection, guild_id: int, week: date, wanted: Wanted) -> Page[LeagueLine]:
    rows = sa.select(*league.c["player_id", "name", "points"]).where(*_ranked(guild_id, week))
    return await paging.read(connection, rows, [league.c.points], wanted, lambda row: LeagueLine(*row[1:]))


async def crown(connection: Connection, guild_id: int, week: date) -> None:
    """Give the week's title to all who share first place."""
    most = sa.select(sa.func.max(league.c.points)).where(*_ranked(guild_id, week)).scalar_subquery()
    key = ("player_id", "guild_id", "week")
    champions = sa.select(*league.c[key]).where(*_ranked(guild_id, week), league.c.points == most)
    await connection.execute(upsert(connection, titles).from_select(key, champions).on_conflict_do_nothing())


def _of(guild_id: int, week: date) -> tuple[sa.ColumnElement[bool], ...]:
    return league.c.guild_id == guild_id, league.c.week == week


def _ranked(guild_id: int, week: date) -> tuple[sa.ColumnElement[bool], ...]:
    return *_of(guild_id, week), is_on_boards(league.c.player_id, guild_id)
