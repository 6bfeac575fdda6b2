"""Servers' settings, their week's activity, and who is off their boards."""

from collections.abc import Collection
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.pseudonyms import numeric_pseudonym_of
from bot.db.schema import (
    activity,
    columns_for,
    daily_entries,
    exclusions,
    league,
    participants,
    servers,
    shared_tables,
    tallies,
)
from bot.model.server import Activity, Named, Server
from bot.model.standings import Wanted

_COLUMNS = columns_for(Server, servers)
_PARTICIPANTS = sa.select(participants.c.player_id, shared_tables.c.guild_id, participants.c.name).join(
    shared_tables, shared_tables.c.game_id == participants.c.game_id
)
_NAMING = (tallies, league, daily_entries, _PARTICIPANTS.subquery())


async def lock(connection: Connection, guild_ids: Collection[int], *, shared: bool = False) -> None:
    """Have these servers' days and standings to oneself, until the transaction ends.

    Those who only take rows away can share it. SQLite has one writer anyway.
    """
    if guild_ids and connection.dialect.name == "postgresql":
        take = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        statement = sa.text(f"SELECT {take}(id) FROM unnest(CAST(:ids AS bigint[])) AS id")
        await connection.execute(statement, {"ids": sorted(guild_ids)})


async def load(connection: Connection, guild_id: int) -> Server:
    """The defaults stand in for a server of which nothing is stored."""
    row = (await connection.execute(sa.select(*_COLUMNS).where(servers.c.guild_id == guild_id))).first()
    return Server(*row) if row else Server(guild_id)


async def change(connection: Connection, guild_id: int, **values: object) -> Server:
    insert = upsert(connection, servers).values(vars(Server(guild_id)) | values)
    statement = insert.on_conflict_do_update(index_elements=["guild_id"], set_=values).returning(*_COLUMNS)
    return Server(*(await connection.execute(statement)).one())


async def clear_failure(connection: Connection, guild_id: int) -> None:
    failed = servers.update().where(servers.c.guild_id == guild_id, servers.c.failed_on.is_not(None))
    await connection.execute(failed.values(failed_on=None))


async def count_game(connection: Connection, guild_id: int, week: date, player_id: int) -> None:
    insert = upsert(connection, activity).values(guild_id=guild_id, week=week, player_id=player_id, games=1)
    await connection.execute(
        insert.on_conflict_do_update(
            index_elements=activity.primary_key, set_={"games": activity.c.games + 1}
        )
    )


async def activity_of(connection: Connection, guild_id: int, week: date) -> Activity:
    totals = sa.select(sa.func.count(), sa.func.coalesce(sa.func.sum(activity.c.games), 0))
    here = totals.where(activity.c.guild_id == guild_id, activity.c.week == week)
    return Activity(*(await connection.execute(here)).one())


def is_on_boards(player_id: sa.ColumnElement[Any], guild_id: int) -> sa.ColumnElement[bool]:
    """The condition that every list of a server's standings adds."""
    return player_id.not_in(sa.select(exclusions.c.player_id).where(exclusions.c.guild_id == guild_id))


def is_off_boards(connection: Connection, guild_id: int, player_id: int) -> sa.ColumnElement[bool]:
    """The condition for one player, who may have been forgotten since."""
    either = [player_id, numeric_pseudonym_of(connection, player_id)]
    return sa.exists().where(exclusions.c.guild_id == guild_id, exclusions.c.player_id.in_(either))


async def is_excluded(connection: Connection, guild_id: int, player_id: int) -> bool:
    return bool(await connection.scalar(sa.select(is_off_boards(connection, guild_id, player_id))))


async def naming(connection: Connection, player_id: int) -> set[int]:
    """The servers in whose standings or shared tables the player is."""
    each = (sa.select(table.c.guild_id).where(table.c.player_id == player_id) for table in _NAMING)
    return set(filter(None, await connection.scalars(sa.union(*each))))


async def on_boards(connection: Connection, guild_id: int, wanted: Wanted) -> list[Named]:
    """By name, from the boards and shared tables, so those who have left the server are among them."""
    rows = sa.union(
        *(
            sa.select(each.c.player_id, each.c.name).where(each.c.guild_id == guild_id, each.c.player_id > 0)
            for each in _NAMING
        )
    ).subquery()
    name = sa.func.max(rows.c.name)
    query = sa.select(rows.c.player_id, name).where(is_on_boards(rows.c.player_id, guild_id))
    query = query.group_by(rows.c.player_id).order_by(sa.func.lower(name), rows.c.player_id)
    return [Named(*row) for row in await connection.execute(query.offset(wanted.offset).limit(wanted.limit))]


async def off_boards(connection: Connection, guild_id: int, wanted: Wanted) -> list[Named]:
    query = sa.select(*exclusions.c[Named._fields]).where(exclusions.c.guild_id == guild_id)
    query = query.order_by(sa.func.lower(exclusions.c.name), exclusions.c.player_id)
    return [Named(*row) for row in await connection.execute(query.offset(wanted.offset).limit(wanted.limit))]


async def exclude(connection: Connection, guild_id: int, player_id: int) -> None:
    for table in _NAMING:
        theirs = sa.select(*table.c["player_id", "guild_id", "name"]).where(
            table.c.player_id == player_id, table.c.guild_id == guild_id
        )
        insert = upsert(connection, exclusions).from_select(
            ["player_id", "guild_id", "name"], theirs.limit(1)
        )
        await connection.execute(insert.on_conflict_do_nothing())


async def lift_exclusion(connection: Connection, guild_id: int, player_id: int) -> None:
    either = [player_id, numeric_pseudonym_of(connection, player_id)]
    await connection.execute(
        exclusions.delete().where(exclusions.c.guild_id == guild_id, exclusions.c.player_id.in_(either))
    )


async def unname(connection: Connection, player_id: int) -> None:
    """Keep a player off the boards by an alias, since being forgotten must be no way back onto them."""
    await _rename(connection, player_id, Named(numeric_pseudonym_of(connection, player_id), ""))


async def recognise(connection: Connection, player: Named) -> None:
    """Undo `unname`, for someone who plays again."""
    await _rename(connection, numeric_pseudonym_of(connection, player.player_id), player)


async def drop_unnamed(connection: Connection) -> None:
    await connection.execute(exclusions.delete().where(exclusions.c.player_id < 0))


async def _rename(connection: Connection, old_id: int, new: Named) -> None:
    taken = exclusions.delete().where(exclusions.c.player_id == old_id).returning(exclusions.c.guild_id)
    if rows := [{"guild_id": guild_id, **new._asdict()} for guild_id in await connection.scalars(taken)]:
        await connection.execute(upsert(connection, exclusions).on_conflict_do_nothing(), rows)
