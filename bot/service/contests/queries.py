"""Contests, and the attempts at them."""

from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.rows import CONTEST, GAME, contest_values, read_contest, read_game
from bot.db.schema import contests, games
from bot.errors import Refusal
from bot.model.contest import Contest, ContestState
from bot.model.game import StoredGame
from engine.phrases import phrase

IS_OPEN = contests.c.state == ContestState.OPEN


class NoSuchContest(Refusal):
    """A button names a contest that is not stored, as after a backup was restored."""

    def __init__(self) -> None:
        super().__init__(
            phrase("I have no record of that challenge. It may have been lost when a backup was restored.")
        )


async def load(connection: Connection, contest_id: int) -> Contest:
    if not (
        row := (await connection.execute(sa.select(*CONTEST).where(contests.c.id == contest_id))).first()
    ):
        raise NoSuchContest
    return read_contest(row)


async def add(connection: Connection, contest: Contest) -> Contest:
    """Store a new contest, and give it back with its id. That is 0 if its day has its daily already."""
    insert = upsert(connection, contests).values(contest_values(contest)).on_conflict_do_nothing()
    return replace(contest, id=await connection.scalar(insert.returning(contests.c.id)) or 0)


async def change(connection: Connection, contest_ids: Sequence[int], **values: object) -> None:
    await connection.execute(contests.update().where(contests.c.id.in_(contest_ids)).values(values))


async def end(connection: Connection, contest_ids: Sequence[int], how: ContestState) -> bool:
    """False if they have ended already."""
    ending = contests.update().where(contests.c.id.in_(contest_ids), IS_OPEN).values(state=how)
    return (await connection.execute(ending)).rowcount > 0


async def entries(connection: Connection, contest_ids: Sequence[int], *player_ids: int) -> list[StoredGame]:
    """The attempts at these contests: everyone's, unless players are named."""
    query = sa.select(*GAME).where(games.c.contest_id.in_(contest_ids)).order_by(games.c.id)
    if player_ids:
        query = query.where(games.c.player_id.in_(player_ids))
    return [*map(read_game, await connection.execute(query))]
