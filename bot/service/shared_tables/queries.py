"""Shared tables, and those who have been at them."""

from dataclasses import replace

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import columns_for, games, movers, shared_tables
from bot.model.game import GameState, SavedGame
from bot.model.player import Actor
from bot.model.shared import ChannelRecord, Mover, Sharing
from bot.service.games.queries import HAS_MOVED
from bot.service.servers.queries import is_off_boards

_STORED = [column.name for column in shared_tables.c if column.name != "game_id"]
_MOVER = columns_for(Mover, movers)


async def load(connection: Connection, saved: SavedGame, actor: Actor) -> Sharing | None:
    is_benched = is_off_boards(connection, actor.guild_id or 0, actor.id)
    query = sa.select(is_benched, *shared_tables.c[(*_STORED,)]).where(shared_tables.c.game_id == saved.id)
    if not (row := (await connection.execute(query)).first()):
        return None
    found = await connection.execute(
        sa.select(*_MOVER).where(movers.c.game_id == saved.id).order_by(movers.c.id)
    )
    sharing = Sharing(**dict(zip(_STORED, row[1:], strict=True)))
    return replace(sharing, movers=[Mover(*each) for each in found], is_benched=row[0])


async def save(connection: Connection, game_id: int, sharing: Sharing) -> None:
    values = {name: getattr(sharing, name) for name in _STORED}
    insert = upsert(connection, shared_tables).values(game_id=game_id, **values)
    await connection.execute(insert.on_conflict_do_update(index_elements=["game_id"], set_=values))


async def note_mover(connection: Connection, game_id: int, actor: Actor, **values: object) -> Mover:
    """Create or update them."""
    values |= {"name": actor.name, "handle": actor.handle}
    new = vars(Mover(0, actor.id, "")) | values
    del new["id"]
    insert = upsert(connection, movers).values(game_id=game_id, **new)
    statement = insert.on_conflict_do_update(index_elements=["game_id", "player_id"], set_=values)
    return Mover(*(await connection.execute(statement.returning(*_MOVER))).one())


async def drop(connection: Connection, saved: SavedGame) -> None:
    for table in (shared_tables, movers):
        await connection.execute(table.delete().where(table.c.game_id == saved.id))
    await connection.execute(games.delete().where(games.c.id == saved.id))


async def live_with(connection: Connection, player_id: int) -> list[tuple[int, int]]:
    """The game and the channel of each live table that names this player and that the bot can edit."""
    query = (
        sa.select(games.c.id, games.c.player_id)
        .select_from(movers.join(games, games.c.id == movers.c.game_id))
        .join(shared_tables, shared_tables.c.game_id == games.c.id)
        .where(movers.c.player_id == player_id, games.c.state == GameState.OPEN, shared_tables.c.is_reachable)
    )
    return [(game_id, channel_id) for game_id, channel_id in await connection.execute(query)]


async def record_until(connection: Connection, saved: SavedGame) -> ChannelRecord:
    is_won = games.c.state == GameState.WON
    fewest = sa.func.min(games.c.best_moves).filter(is_won, games.c.setup == "")
    query = sa.select(sa.func.count(), sa.func.count().filter(is_won), fewest)
    own = query.where(games.c.player_id == saved.shared_in, games.c.id <= saved.id, HAS_MOVED)
    return ChannelRecord(*(await connection.execute(own)).one())
