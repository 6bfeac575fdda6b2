"""Challenges and dailies, and the results that wait to be told."""

from dataclasses import replace

import sqlalchemy as sa

from bot.records import Contest, ContestState, SavedGame
from bot.store import games as game_queries
from bot.store.database import Connection, upsert
from bot.store.schema import columns_for, contests, games, notices

COLUMNS = columns_for(Contest, contests)
_IS_OPEN = contests.c.state == ContestState.OPEN


async def load(connection: Connection, contest_id: int, *, lock: bool = False) -> Contest:
    query = sa.select(*COLUMNS).where(contests.c.id == contest_id)
    return Contest(*(await connection.execute(query.with_for_update() if lock else query)).one())


async def add(connection: Connection, contest: Contest) -> Contest | None:
    """Store a new contest, and give it back with its id; None if that day has its daily already."""
    values = {column.name: getattr(contest, column.name) for column in COLUMNS[1:]}
    insert = upsert(connection, contests).values(values).on_conflict_do_nothing()
    contest_id = await connection.scalar(insert.returning(contests.c.id))
    return replace(contest, id=contest_id) if contest_id else None


async def change(connection: Connection, contest_id: int, *, unshown: int = 0, **values: object) -> Contest:
    """`unshown` is added to the number of changes that the card has yet to show."""
    values["unshown_changes"] = contests.c.unshown_changes + unshown
    statement = contests.update().where(contests.c.id == contest_id).values(values).returning(*COLUMNS)
    return Contest(*(await connection.execute(statement)).one())


async def entries(connection: Connection, contest_id: int) -> list[SavedGame]:
    query = sa.select(*game_queries.COLUMNS).where(games.c.contest_id == contest_id).order_by(games.c.id)
    return [SavedGame(*row) for row in await connection.execute(query)]


async def award(connection: Connection, places: dict[int, int]) -> None:
    """Store each game's place, by the game's id."""
    for game_id, place in places.items():
        await connection.execute(games.update().where(games.c.id == game_id).values(place=place))


async def count_open(connection: Connection, challenger_id: int) -> int:
    query = sa.select(sa.func.count()).where(contests.c.challenger_id == challenger_id, _IS_OPEN)
    return await connection.scalar(query) or 0


async def overdue(connection: Connection, now: float) -> list[int]:
    return list(
        await connection.scalars(sa.select(contests.c.id).where(_IS_OPEN, contests.c.deadline <= int(now)))
    )


async def with_stale_cards(connection: Connection) -> list[int]:
    return list(await connection.scalars(sa.select(contests.c.id).where(contests.c.unshown_changes > 0)))


async def leave_notices(connection: Connection, contest_id: int, player_ids: set[int]) -> None:
    for player_id in player_ids:
        insert = upsert(connection, notices).values(player_id=player_id, contest_id=contest_id)
        await connection.execute(insert.on_conflict_do_nothing())


async def notices_for(connection: Connection, player_id: int, limit: int) -> list[int]:
    query = sa.select(notices.c.contest_id).where(notices.c.player_id == player_id)
    return list(await connection.scalars(query.order_by(notices.c.contest_id).limit(limit)))


async def drop_notice(connection: Connection, player_id: int, contest_id: int) -> None:
    await connection.execute(
        notices.delete().where(notices.c.player_id == player_id, notices.c.contest_id == contest_id)
    )
