"""The names by which a server's boards and cards call a player."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from bot.records import Actor
from bot.store.database import Connection
from bot.store.schema import contests, games, league, seats, tallies

_PLAYER = sa.bindparam("player", type_=sa.BigInteger)
_GUILD = sa.bindparam("guild", type_=sa.BigInteger)
_NAME = sa.bindparam("called", type_=sa.Text)


def _places() -> Iterator[tuple[sa.Column[Any], sa.ColumnElement[bool]]]:
    """Each column that holds names, and the rows in which it holds this player's in this server."""
    for table in (tallies, seats, league):
        yield table.c.name, (table.c.player_id == _PLAYER) & (table.c.guild_id == _GUILD)
    here = contests.c.guild_id == _GUILD
    yield contests.c.challenger_name, (contests.c.challenger_id == _PLAYER) & here
    yield contests.c.friend_name, (contests.c.friend_id == _PLAYER) & here
    in_a_challenge_here = sa.exists().where(contests.c.id == games.c.contest_id, here).correlate(games)
    yield games.c.player_name, (games.c.player_id == _PLAYER) & in_a_challenge_here


_STALE = [(column, rows & (column != _NAME)) for column, rows in _places()]
_ANY_STALE = sa.select(sa.or_(*(sa.select(column).where(rows).exists() for column, rows in _STALE)))


async def any_stale(connection: Connection, actor: Actor) -> bool:
    return bool(await connection.scalar(_ANY_STALE, _values(actor)))


async def renew(connection: Connection, actor: Actor) -> None:
    for column, rows in _STALE:
        await connection.execute(column.table.update().where(rows).values({column: _NAME}), _values(actor))


def _values(actor: Actor) -> dict[str, object]:
    return {"player": actor.id, "guild": actor.guild_id, "called": actor.name}
