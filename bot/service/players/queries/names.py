"""The names by which the boards, posts and shared tables of one place call a player."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import (
    challenges,
    contests,
    daily_entries,
    exclusions,
    games,
    league,
    nicknames,
    participants,
    shared_tables,
    tallies,
)
from bot.model.names import likeness

_PLAYER = sa.bindparam("player", type_=sa.BigInteger)
_PLACE = sa.bindparam("here", type_=sa.BigInteger)
_NAME = sa.bindparam("called", type_=sa.Text)


class Nickname(NamedTuple):
    """Someone's names as Discord gives them, in a server or in a chat outside any."""

    place_id: int
    player_id: int
    name: str
    handle: str


def _columns() -> Iterator[tuple[sa.Column[Any], sa.ColumnElement[bool]]]:
    """Each column that holds names, and the rows in which it holds this player's in this place."""
    for table in (tallies, daily_entries, league, exclusions):
        yield table.c.name, (table.c.player_id == _PLAYER) & (table.c.guild_id == _PLACE)
    here = sa.func.coalesce(challenges.c.guild_id, challenges.c.channel_id) == _PLACE
    yield challenges.c.challenger_name, (challenges.c.challenger_id == _PLAYER) & here
    yield challenges.c.friend_name, (challenges.c.friend_id == _PLAYER) & here
    in_a_challenge_here = (
        sa.exists()
        .where(contests.c.id == games.c.contest_id, challenges.c.id == contests.c.challenge_id, here)
        .correlate(games)
    )
    yield games.c.player_name, (games.c.player_id == _PLAYER) & in_a_challenge_here
    at_a_table_here = sa.exists().where(
        shared_tables.c.game_id == participants.c.game_id,
        sa.func.coalesce(shared_tables.c.guild_id, shared_tables.c.channel_id) == _PLACE,
    )
    yield participants.c.name, (participants.c.player_id == _PLAYER) & at_a_table_here.correlate(participants)


_STALE = [(column, rows & (column != _NAME)) for column, rows in _columns()]
_ANY_STALE = sa.select(sa.or_(*(sa.select(column).where(rows).exists() for column, rows in _STALE)))


async def alike(connection: Connection, person: Nickname) -> list[Nickname]:
    """All in that place who are known by such a name, which may include this person."""
    query = sa.select(*nicknames.c[Nickname._fields]).where(
        nicknames.c.place_id == person.place_id, nicknames.c.likeness == likeness(person.name)
    )
    return [Nickname(*row) for row in await connection.execute(query)]


async def note(connection: Connection, person: Nickname) -> None:
    values = person._asdict() | {"likeness": likeness(person.name)}
    insert = upsert(connection, nicknames).values(values)
    await connection.execute(
        insert.on_conflict_do_update(index_elements=["place_id", "player_id"], set_=values)
    )


async def any_stale(connection: Connection, person: Nickname, called: str) -> bool:
    return bool(await connection.scalar(_ANY_STALE, _values(person, called)))


async def renew(connection: Connection, person: Nickname, called: str) -> None:
    for column, rows in _STALE:
        await connection.execute(
            column.table.update().where(rows).values({column: _NAME}), _values(person, called)
        )


def _values(person: Nickname, called: str) -> dict[str, object]:
    return {"player": person.player_id, "here": person.place_id, "called": called}
