"""Running totals, kept so that stats and leaderboards never add up games."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.records import Career, Tally
from bot.store.database import Connection, upsert
from bot.store.schema import careers, columns_for, games, tallies
from engine.variants import Variant

_CAREER = sa.select(*columns_for(Career, careers)).where(careers.c.player_id == sa.bindparam("player"))
_RAISE_BEST = (
    careers.update()
    .where(careers.c.player_id == sa.bindparam("player"), careers.c.variant == sa.bindparam("of"))
    .where(careers.c.best_home < sa.bindparam("home"))
    .values(best_home=sa.bindparam("home"))
)


async def careers_of(connection: Connection, player_id: int) -> dict[Variant, Career]:
    return {row.variant: Career(*row) for row in await connection.execute(_CAREER, {"player": player_id})}


async def save_career(connection: Connection, player_id: int, career: Career) -> None:
    insert = upsert(connection, careers).values(player_id=player_id, **vars(career))
    await connection.execute(
        insert.on_conflict_do_update(index_elements=careers.primary_key, set_=vars(career))
    )


async def raise_best_home(connection: Connection, player_id: int, variant: Variant, home: int) -> None:
    await connection.execute(_RAISE_BEST, {"player": player_id, "of": variant, "home": home})


async def add_tally(
    connection: Connection, player_id: int, guild_id: int, periods: Sequence[str], tally: Tally
) -> None:
    """Add the wins to each period's, and keep the better of the bests."""
    rows = [
        {"player_id": player_id, "guild_id": guild_id, "period": period, **tally._asdict()}
        for period in periods
    ]
    await connection.execute(_add_tally(connection.dialect.name), rows)


async def leaders(
    connection: Connection, guild_id: int, period: str, offset: int, limit: int
) -> list[tuple[int, Tally]]:
    """A page of tallies with their places. Ties share one."""
    score = tallies.c["wins", "helped_wins", "best_home"]
    here = (tallies.c.guild_id == guild_id, tallies.c.period == period)
    order = [column.desc() for column in (*score, tallies.c.player_id)]
    query = sa.select(tallies.c.name, *score).where(*here).order_by(*order).offset(offset).limit(limit)
    placed: list[tuple[int, Tally]] = []
    for position, row in enumerate(await connection.execute(query), offset + 1):
        tally = Tally(*row)
        if placed and placed[-1][1][1:] == tally[1:]:
            position = placed[-1][0]
        elif offset and not placed:
            ahead = sa.select(sa.func.count()).where(*here, sa.tuple_(*score) > tally[1:])
            position = 1 + (await connection.scalar(ahead) or 0)
        placed.append((position, tally))
    return placed


async def head_to_head(connection: Connection, player_id: int, rival_id: int) -> tuple[int, int, int]:
    """In how many challenges the player came ahead of the rival, behind, and level."""
    own, rival = games.alias(), games.alias()
    outcomes = (own.c.place < rival.c.place, own.c.place > rival.c.place, own.c.place == rival.c.place)
    query = (
        sa.select(*(sa.func.count().filter(outcome) for outcome in outcomes))
        .join_from(own, rival, own.c.contest_id == rival.c.contest_id)
        .where(own.c.player_id == player_id, rival.c.player_id == rival_id, own.c.contest_id.is_not(None))
    )
    counts = (await connection.execute(query)).one()
    return counts[0], counts[1], counts[2]


@cache
def _add_tally(dialect: str) -> sa.Insert:
    insert: Any = (sqlite.insert if dialect == "sqlite" else postgresql.insert)(tallies)
    old, new = tallies.c, insert.excluded
    totals = {
        "name": new.name,
        "wins": old.wins + new.wins,
        "helped_wins": old.helped_wins + new.helped_wins,
        "best_home": sa.case((new.best_home > old.best_home, new.best_home), else_=old.best_home),
    }
    statement: sa.Insert = insert.on_conflict_do_update(index_elements=tallies.primary_key, set_=totals)
    return statement
