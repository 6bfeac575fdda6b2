"""Players and their settings."""

from collections.abc import Sequence

import sqlalchemy as sa

from bot.db import schema
from bot.db.database import Connection, upsert
from bot.db.schema import columns_for, games, players
from bot.model.player import Player, Tip

COLUMNS = columns_for(Player, players)


async def load(connection: Connection, player_id: int) -> Player:
    """The defaults stand in for someone of whom nothing is stored."""
    row = (await connection.execute(sa.select(*COLUMNS).where(players.c.id == player_id))).first()
    return Player(*row) if row else Player(player_id)


async def exists(connection: Connection, player_id: int) -> bool:
    return bool(await connection.scalar(sa.select(sa.exists().where(players.c.id == player_id))))


async def change(connection: Connection, player_id: int, **values: object) -> Player:
    """Create or update a player. This locks their row, which puts their transactions in order."""
    insert = upsert(connection, players).values(vars(Player(player_id)) | values)
    statement = insert.on_conflict_do_update(index_elements=["id"], set_=values).returning(*COLUMNS)
    return Player(*(await connection.execute(statement)).one())


async def choose_game(connection: Connection, player_id: int, game_id: int) -> None:
    """Unlike `change`, this does not bring back a player who has just been forgotten."""
    await connection.execute(
        players.update().where(players.c.id == player_id).values(current_game=game_id, shared_game=None)
    )


async def note_tip(connection: Connection, player_id: int, tip: Tip) -> None:
    seen = players.c.tips_seen.bitwise_or(int(tip))
    await connection.execute(players.update().where(players.c.id == player_id).values(tips_seen=seen))


async def lock(connection: Connection, player_id: int) -> Player:
    return await change(connection, player_id, id=player_id)


async def without_pings(connection: Connection, player_ids: Sequence[int]) -> set[int]:
    return set(
        await connection.scalars(
            sa.select(players.c.id).where(players.c.id.in_(player_ids), ~players.c.pings)
        )
    )


async def forget(connection: Connection, player_id: int) -> None:
    own = games.c.player_id == player_id
    lines = schema.winning_lines
    await connection.execute(players.delete().where(players.c.id == player_id))
    await connection.execute(lines.delete().where(lines.c.game_id.in_(sa.select(games.c.id).where(own))))
    # Games go first, because a move locks its game before the totals.
    for table in sorted(schema.metadata.sorted_tables, key=lambda table: table is not games):
        if "player_id" in table.c:
            await connection.execute(table.delete().where(table.c.player_id == player_id))
