"""Each server's weekly league, and the titles that it has given."""

import secrets
from collections.abc import Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.db import paging
from bot.db.database import Connection, upsert
from bot.db.schema import league, nicknames, titles
from bot.model.daily import LeagueLine
from bot.model.standings import Page, Wanted, ranked
from bot.model.stars import week_score
from bot.service.servers.queries import is_on_boards

_NO_STARS = (0,) * 7
_SCORE = (league.c.stars, league.c.spare)


async def days_of(connection: Connection, guild_id: int, week: date, player_id: int) -> list[int]:
    """A player's stars on each day of the week."""
    query = sa.select(league.c.days).where(*_of(guild_id, week), league.c.player_id == player_id)
    return [*(await connection.scalar(query) or _NO_STARS)]


async def save_days(
    connection: Connection, guild_id: int, week: date, player_id: int, name: str, days: Sequence[int]
) -> None:
    stars, spare = week_score(days)
    new = {"days": tuple(days), "stars": stars, "spare": spare}
    insert = upsert(connection, league).values(guild_id=guild_id, week=week, player_id=player_id, name=name)
    await connection.execute(
        insert.values(new).on_conflict_do_update(index_elements=league.primary_key, set_=new)
    )


async def leaders(connection: Connection, guild_id: int, week: date, limit: int) -> Page[LeagueLine]:
    """The first lines, and how many follow."""
    count = sa.func.count()
    handle = sa.select(nicknames.c.handle).filter_by(place_id=guild_id, player_id=league.c.player_id)
    query = _lines(guild_id, week).add_columns(
        handle.scalar_subquery().label("handle"), count.over(), count.over(partition_by=_SCORE)
    )
    query = query.order_by(*(each.desc() for each in _SCORE), query.selected_columns.shown_name)
    rows = (await connection.execute(query.limit(limit))).all()
    if not rows:
        return Page()
    *_, everyone, in_first_place = rows[0]
    lines = [(place, _leader(row)) for place, _, row in ranked(rows, lambda row: (-row.stars, -row.spare))]
    beyond = everyone - len(lines)
    return Page(lines, more=beyond > 0, beyond=beyond, tied_beyond=max(in_first_place - limit, 0))


async def page(connection: Connection, guild_id: int, week: date, wanted: Wanted) -> Page[LeagueLine]:
    return await paging.read(connection, _lines(guild_id, week), _SCORE, wanted, _line)


async def crown(connection: Connection, guild_id: int, week: date) -> None:
    """Fix who is in the week's standings, and give its title to all who share first place."""
    lines = league.update().where(*_of(guild_id, week))
    await connection.execute(lines.values(was_ranked=is_on_boards(league.c.player_id, guild_id)))
    if not (first := (await leaders(connection, guild_id, week, 1)).lines):
        return
    [(_, best)] = first
    key = ("player_id", "guild_id", "week")
    champions = sa.select(*league.c[key]).where(
        *_of(guild_id, week), league.c.was_ranked, league.c.stars == best.stars, league.c.spare == best.spare
    )
    await connection.execute(upsert(connection, titles).from_select(key, champions).on_conflict_do_nothing())


async def unname(connection: Connection, player_id: int) -> None:
    """Keep a player's lines in the weeks that are crowned, with no name, and an id that means nobody."""
    lines = league.update().where(league.c.player_id == player_id, league.c.was_ranked)
    await connection.execute(lines.values(player_id=-1 - secrets.randbits(62), name=""))


def _of(guild_id: int, week: date) -> tuple[sa.ColumnElement[bool], ...]:
    return league.c.guild_id == guild_id, league.c.week == week


def _lines(guild_id: int, week: date) -> sa.Select[Any]:
    """An exclusion hides a line, but once the week is crowned only its name."""
    is_on = is_on_boards(league.c.player_id, guild_id)
    name = sa.case((is_on, league.c.name), else_="").label("shown_name")
    return sa.select(league.c.player_id, name, *_SCORE).where(
        *_of(guild_id, week), sa.func.coalesce(league.c.was_ranked, is_on)
    )


def _leader(row: sa.Row[Any]) -> LeagueLine:
    """A name that is hidden takes its account's name with it."""
    if row.shown_name and row.handle:
        return _line(row)._replace(handle=row.handle)
    return _line(row)


def _line(row: sa.Row[Any]) -> LeagueLine:
    return LeagueLine(row.shown_name, row.stars, row.spare)
