"""Those from whom a player takes no duels."""

from typing import NamedTuple

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.pseudonyms import pseudonym_of
from bot.db.schema import blocks


class Block(NamedTuple):
    """`blocked` is an id, or once its owner has been forgotten, a keyed hash with no name."""

    blocked: str
    name: str


async def add(connection: Connection, player_id: int, blocked_id: int, name: str) -> None:
    insert = upsert(connection, blocks).values(player_id=player_id, blocked=str(blocked_id), name=name)
    await connection.execute(insert.on_conflict_do_nothing())


async def of(connection: Connection, player_id: int) -> list[Block]:
    query = sa.select(*blocks.c[Block._fields]).where(blocks.c.player_id == player_id).order_by(blocks.c.name)
    return [Block(*row) for row in await connection.execute(query)]


async def holds(connection: Connection, player_id: int, challenger_id: int) -> bool:
    is_theirs = blocks.c.blocked.in_([str(challenger_id), pseudonym_of(connection, challenger_id)])
    return bool(
        await connection.scalar(sa.select(sa.exists().where(blocks.c.player_id == player_id, is_theirs)))
    )


async def lift(connection: Connection, player_id: int, blocked: str) -> None:
    await connection.execute(
        blocks.delete().where(blocks.c.player_id == player_id, blocks.c.blocked == blocked)
    )


async def unname(connection: Connection, blocked_id: int) -> None:
    """Being forgotten must be no way round a block."""
    theirs = blocks.update().where(blocks.c.blocked == str(blocked_id))
    await connection.execute(theirs.values(blocked=pseudonym_of(connection, blocked_id), name=""))


async def drop_unnamed(connection: Connection) -> None:
    await connection.execute(blocks.delete().where(blocks.c.name == ""))
