"""The daily deal's standings in each server, and the channels that announce it."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from bot.db import paging
from bot.db.database import Connection, upsert
from bot.db.rows import CONTEST, GAME, read_contest, read_game
from bot.db.schema import columns_for, contests, daily_entries, games, servers
from bot.model.contest import Contest, ContestKind
from bot.model.daily import Entry, PlayedDay, ServerDay
from bot.model.game import GameState, StoredGame
from bot.model.player import Actor
from bot.model.server import UTC, Server
from bot.model.standings import Page, Wanted, ranked
from bot.service.contests.queries import IS_OPEN
from bot.service.games import queries as game_queries
from bot.service.servers import queries as server_queries
from bot.service.servers.queries import is_on_boards
from engine.variants import Variant

# The room for each figure of a ranking, when it is packed into one number that an index can sort.
_MERIT_BASES = (1000, 100, 10_000, 10_000, 10_000)


async def load(
    connection: Connection,
    day: date,
    variant: Variant,
    kind: ContestKind = ContestKind.DAILY,
    *,
    zone: str = UTC,
) -> Contest | None:
    query = sa.select(*CONTEST).where(
        contests.c.day == day, contests.c.zone == zone, contests.c.variant == variant, contests.c.kind == kind
    )
    row = (await connection.execute(query)).first()
    return read_contest(row) if row else None


async def of_days(connection: Connection, days: Sequence[ServerDay]) -> list[Contest]:
    """The deals and puzzles of these days, each in its own zone."""
    wanted = sa.or_(*((contests.c.day == each.day) & (contests.c.zone == each.zone) for each in days))
    return [read_contest(row) for row in await connection.execute(sa.select(*CONTEST).where(wanted))]


async def overdue(connection: Connection, now: float) -> list[Contest]:
    query = sa.select(*CONTEST).where(IS_OPEN, contests.c.deadline <= int(now), contests.c.day.is_not(None))
    return [*map(read_contest, await connection.execute(query))]


async def played(connection: Connection, player_id: int, first: date, last: date) -> list[PlayedDay]:
    query = (
        sa.select(games.c.id, contests.c.day, contests.c.zone, games.c.streak)
        .join_from(games, contests, contests.c.id == games.c.contest_id)
        .where(games.c.player_id == player_id, contests.c.day.between(first, last), game_queries.HAS_MOVED)
    )
    return [PlayedDay(*row) for row in await connection.execute(query.order_by(contests.c.day, games.c.id))]


async def save_streaks(connection: Connection, attempts: Sequence[PlayedDay]) -> None:
    rows = [{"game": each.game_id, "streak": each.streak} for each in attempts]
    await connection.execute(games.update().where(games.c.id == sa.bindparam("game")), rows)


async def ended_by(connection: Connection, player_id: int, among: Sequence[Contest]) -> list[Contest]:
    query = sa.select(games.c.contest_id).where(
        games.c.player_id == player_id,
        games.c.contest_id.in_([contest.id for contest in among]),
        games.c.state != GameState.OPEN,
    )
    ended = set(await connection.scalars(query))
    return [contest for contest in among if contest.id in ended]


async def has_entries(connection: Connection, day: ServerDay) -> bool:
    of_day = sa.select(contests.c.id).where(contests.c.day == day.day, contests.c.zone == day.zone)
    return bool(
        await connection.scalar(
            sa.select(
                sa.exists().where(
                    daily_entries.c.guild_id == day.guild_id, daily_entries.c.contest_id.in_(of_day)
                )
            )
        )
    )


async def add_entry(connection: Connection, actor: Actor, contest_id: int) -> bool:
    """Let an attempt count in its player's server. False if it does already."""
    insert = upsert(connection, daily_entries).values(
        guild_id=actor.guild_id, contest_id=contest_id, player_id=actor.id, name=actor.name, stars=0
    )
    return (
        await connection.scalar(insert.on_conflict_do_nothing().returning(daily_entries.c.name)) is not None
    )


async def rank(connection: Connection, stored: StoredGame) -> list[Entry]:
    """Give an attempt its place in every server where it has an entry. Gives those entries."""
    own = daily_entries.update().where(
        daily_entries.c.player_id == stored.player_id, daily_entries.c.contest_id == stored.contest_id
    )
    rows = await connection.execute(
        own.values(merit=_merit(stored)).returning(*daily_entries.c[Entry._fields])
    )
    return sorted(Entry(*row) for row in rows)


async def page(connection: Connection, guild_id: int, contest_id: int, wanted: Wanted) -> Page[StoredGame]:
    """Those who have moved, by the names that they have in this server."""
    rows = sa.select(*daily_entries.c["player_id", "name", "merit"]).where(*_ranked(guild_id, contest_id))
    found = await paging.read(connection, rows, [daily_entries.c.merit], wanted, lambda row: row)
    ids = [row.player_id for _, row in (*found.lines, *filter(None, [found.own]))]
    query = sa.select(*GAME).where(games.c.contest_id == contest_id, games.c.player_id.in_(ids))
    if ids:
        attempts = {row.player_id: read_game(row) for row in await connection.execute(query)}
    else:
        attempts = {}

    def line(place: int, row: Any) -> tuple[int, StoredGame]:
        return place, attempts[row.player_id].named(row.name)

    lines = {row.player_id: line(place, row) for place, row in found.lines}
    own = found.own and lines.get(found.own[1].player_id, line(*found.own))
    return Page([*lines.values()], found.more, own)


async def leaders(
    connection: Connection, guild_id: int, contest_ids: Sequence[int], limit: int
) -> dict[int, Page[StoredGame]]:
    """The first lines of each of these dailies, and how many follow."""
    each = daily_entries.c.contest_id
    line = sa.func.row_number().over(
        partition_by=each, order_by=(daily_entries.c.merit.desc(), daily_entries.c.name)
    )
    numbered = (
        sa.select(*daily_entries.c["contest_id", "player_id", "name"], line.label("line"))
        .add_columns(sa.func.count().over(partition_by=each).label("lines"))
        .where(daily_entries.c.guild_id == guild_id, each.in_(contest_ids), *_is_ranked(guild_id))
        .subquery()
    )
    query = (
        sa.select(*numbered.c["contest_id", "lines", "name"], *GAME)
        .join_from(numbered, games, _is_attempt_of(numbered))
        .where(numbered.c.line <= limit)
        .order_by(numbered.c.contest_id, numbered.c.line)
    )
    found = {}
    for (contest_id, lines), rows in groupby(await connection.execute(query), lambda row: row[:2]):
        attempts = [read_game(row).named(name) for _, _, name, *row in rows]
        first = [(place, entry) for place, _, entry in ranked(attempts, lambda entry: entry.ranking)]
        found[contest_id] = Page(first, more=lines > limit, beyond=lines - len(first))
    return found


async def save_stars(connection: Connection, guild_id: int, stored: StoredGame, stars: int) -> None:
    entry = daily_entries.update().filter_by(
        guild_id=guild_id, contest_id=stored.contest_id, player_id=stored.player_id
    )
    await connection.execute(entry.values(stars=stars))


async def place_among_finished(
    connection: Connection, guild_id: int, stored: StoredGame, *, is_over: bool
) -> tuple[int, int] | None:
    """An attempt's place, and how many have finished. None if it is not in this server's standings."""
    has_finished = sa.true() if is_over else games.c.state != GameState.OPEN
    is_own = daily_entries.c.player_id == stored.player_id
    rows = (
        sa.select(sa.func.count().filter(is_own), sa.func.count())
        .join_from(daily_entries, games, _is_attempt_of(daily_entries))
        .where(*_ranked(guild_id, stored.contest_id or 0), is_own | has_finished)
    )
    own, finished = (await connection.execute(rows)).one()
    if not own:
        return None
    return await paging.place_of(connection, rows, [daily_entries.c.merit], [_merit(stored)]), finished


async def set_channel(connection: Connection, guild_id: int, channel_id: int | None, posted_on: date) -> None:
    await server_queries.change(
        connection, guild_id, daily_channel_id=channel_id, posted_on=posted_on, post_at=None
    )


async def channel(connection: Connection, guild_id: int) -> int | None:
    return (await server_queries.load(connection, guild_id)).daily_channel_id


async def lock_channel(connection: Connection, guild_id: int) -> None:
    """Keep a server's next post from being planned until the transaction ends."""
    await connection.execute(servers.select().filter_by(guild_id=guild_id).with_for_update())


async def look_again(connection: Connection, guild_id: int, posted_on: date | None = None) -> None:
    """Something has changed that the time of a server's next post depends on."""
    change = servers.update().filter_by(guild_id=guild_id).values(post_at=None)
    await connection.execute(change.values(posted_on=posted_on) if posted_on else change)


async def channels_to_look_at(connection: Connection, now: float, limit: int) -> list[Server]:
    """Each server whose post may be due. They stay locked."""
    query = (
        sa.select(*columns_for(Server, servers))
        .where(servers.c.daily_channel_id.is_not(None), sa.func.coalesce(servers.c.post_at, 0) <= int(now))
        .with_for_update(skip_locked=True)
    )
    return [Server(*row) for row in await connection.execute(query.limit(limit))]


async def plan_posts(connection: Connection, plans: Sequence[tuple[int, date | None, int]]) -> None:
    """Each is a server's id, the day of its last post, and the time of its next."""
    await connection.execute(
        servers.update().where(servers.c.guild_id == sa.bindparam("guild")),
        [{"guild": guild_id, "posted_on": day, "post_at": moment} for guild_id, day, moment in plans],
    )


def _ranked(guild_id: int, contest_id: int) -> tuple[sa.ColumnElement[bool], ...]:
    return (
        daily_entries.c.guild_id == guild_id,
        daily_entries.c.contest_id == contest_id,
        *_is_ranked(guild_id),
    )


def _is_ranked(guild_id: int) -> tuple[sa.ColumnElement[bool], ...]:
    return daily_entries.c.merit.is_not(None), is_on_boards(daily_entries.c.player_id, guild_id)


def _is_attempt_of(entry: sa.FromClause) -> sa.ColumnElement[bool]:
    return (games.c.player_id == entry.c.player_id) & (games.c.contest_id == entry.c.contest_id)


def _merit(stored: StoredGame) -> int:
    merit = 0
    for figure, base in zip(stored.ranking, _MERIT_BASES, strict=True):
        merit = merit * base - min(figure, base - 1)
    return merit
