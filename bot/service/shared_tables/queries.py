"""Shared tables, and those who have been at them."""

from dataclasses import replace

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import columns_for, games, participants, shared_tables
from bot.model.game import GameState, StoredGame
from bot.model.outbox import TableJob
from bot.model.player import Actor
from bot.model.shared import ChannelRecord, Participant, Sharing
from bot.service.games.queries import HAS_MOVED
from bot.service.servers.queries import is_off_boards

_STORED = [column.key for column in shared_tables.c if column.key != "game_id"]
_PARTICIPANT = columns_for(Participant, participants)


async def load(connection: Connection, stored: StoredGame, actor: Actor) -> Sharing | None:
    is_excluded = is_off_boards(connection, actor.guild_id or 0, actor.id)
    query = sa.select(is_excluded, *shared_tables.c[(*_STORED,)]).where(shared_tables.c.game_id == stored.id)
    if not (row := (await connection.execute(query)).first()):
        return None
    found = await connection.execute(
        sa.select(*_PARTICIPANT).where(participants.c.game_id == stored.id).order_by(participants.c.id)
    )
    sharing = Sharing(**dict(zip(_STORED, row[1:], strict=True)))
    return replace(sharing, participants=[Participant(*each) for each in found], is_excluded=row[0])


async def save(connection: Connection, game_id: int, sharing: Sharing) -> None:
    values = {name: getattr(sharing, name) for name in _STORED}
    insert = upsert(connection, shared_tables).values(game_id=game_id, **values)
    await connection.execute(insert.on_conflict_do_update(index_elements=["game_id"], set_=values))


async def note_participant(
    connection: Connection, game_id: int, actor: Actor, **values: object
) -> Participant:
    """Create or update them."""
    values |= {"name": actor.name, "handle": actor.handle}
    new = vars(Participant(0, actor.id, "")) | values
    del new["id"]
    insert = upsert(connection, participants).values(game_id=game_id, **new)
    statement = insert.on_conflict_do_update(index_elements=["game_id", "player_id"], set_=values)
    return Participant(*(await connection.execute(statement.returning(*_PARTICIPANT))).one())


async def drop(connection: Connection, stored: StoredGame) -> None:
    for table in (shared_tables, participants):
        await connection.execute(table.delete().where(table.c.game_id == stored.id))
    await connection.execute(games.delete().where(games.c.id == stored.id))


async def live_with(connection: Connection, player_id: int) -> list[TableJob]:
    """The edit of each live table that names this player and that the bot can reach."""
    query = (
        sa.select(games.c.id, shared_tables.c.channel_id)
        .select_from(participants.join(games, games.c.id == participants.c.game_id))
        .join(shared_tables, shared_tables.c.game_id == games.c.id)
        .where(
            participants.c.player_id == player_id,
            games.c.state == GameState.OPEN,
            shared_tables.c.is_reachable,
        )
    )
    return [TableJob(*row) for row in await connection.execute(query)]


async def latest_in(connection: Connection, channel_id: int) -> int | None:
    query = sa.select(sa.func.max(shared_tables.c.game_id)).where(shared_tables.c.channel_id == channel_id)
    game_id: int | None = await connection.scalar(query)
    return game_id


async def record_until(connection: Connection, stored: StoredGame) -> ChannelRecord:
    is_won = games.c.state == GameState.WON
    fewest = sa.func.min(games.c.best_moves).filter(is_won, games.c.start_log == "")
    query = sa.select(sa.func.count(), sa.func.count().filter(is_won), fewest)
    here = sa.select(shared_tables.c.game_id).where(shared_tables.c.channel_id == stored.shared_in)
    own = query.where(games.c.id.in_(here), games.c.id <= stored.id, HAS_MOVED)
    return ChannelRecord(*(await connection.execute(own)).one())
