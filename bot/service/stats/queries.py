"""Running totals, kept so that stats and leaderboards never add up games."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.db import paging
from bot.db.database import Connection, upsert
from bot.db.fast_path import FastStatement
from bot.db.schema import (
    BOARD_ORDER,
    TALLY_KEY,
    careers,
    columns_for,
    games,
    league,
    participants,
    short_careers,
    tallies,
    titles,
)
from bot.model.game import GameState
from bot.model.standings import Page, Wanted
from bot.model.stats import BoardLine, Career, ShortCareer
from bot.service.servers.queries import is_on_boards
from engine.coach.levels import Level
from engine.variants import Variant

_CAREER = sa.select(*columns_for(Career, careers)).where(careers.c.player_id == sa.bindparam("player"))
_RAISE_BEST = FastStatement(
    careers.update()
    .where(
        careers.c.player_id == sa.bindparam("player"), careers.c.variant == sa.bindparam("of", type_=sa.Text)
    )
    .where(careers.c.best_home < sa.bindparam("home"))
    .values(best_home=sa.bindparam("home"))
    .returning(careers.c.best_home)
)


async def careers_of(connection: Connection, player_id: int) -> dict[Variant, Career]:
    return {row.variant: Career(*row) for row in await connection.execute(_CAREER, {"player": player_id})}


async def save_career(connection: Connection, player_id: int, career: Career) -> None:
    insert = upsert(connection, careers).values(player_id=player_id, **vars(career))
    await connection.execute(
        insert.on_conflict_do_update(index_elements=careers.primary_key, set_=vars(career))
    )


async def raise_best_home(connection: Connection, player_id: int, variant: Variant, home: int) -> None:
    await _RAISE_BEST.first(connection, {"player": player_id, "of": variant.key, "home": home})


async def add_tally(
    connection: Connection,
    player_id: int,
    guild_id: int,
    periods: Iterable[str],
    variant: Variant,
    line: BoardLine,
) -> None:
    """Add the wins to each period's, and keep the better of the bests."""
    rows = [
        {"player_id": player_id, "guild_id": guild_id, "period": period, "variant": variant, **line._asdict()}
        for period in periods
    ]
    await connection.execute(_add_tally(connection.dialect.name), rows)


async def board(
    connection: Connection, guild_id: int, period: str, variant: Variant | None, wanted: Wanted
) -> Page[BoardLine]:
    """With no variant, the totals from before the variants were ranked apart."""
    rows = (
        sa.select(tallies.c.player_id, *tallies.c[BoardLine._fields])
        .filter_by(guild_id=guild_id, period=period, variant=variant)
        .where(is_on_boards(tallies.c.player_id, guild_id))
    )
    return await paging.read(
        connection, rows, [*tallies.c[BOARD_ORDER]], wanted, lambda row: BoardLine(*row[1:])
    )


async def short_career(connection: Connection, player_id: int, level: Level) -> ShortCareer:
    query = sa.select(*short_careers.c[ShortCareer._fields]).filter_by(player_id=player_id, level=level)
    return ShortCareer(*((await connection.execute(query)).first() or ()))


async def add_to_short_career(
    connection: Connection, player_id: int, level: Level, more: ShortCareer
) -> None:
    insert = upsert(connection, short_careers).values(player_id=player_id, level=level, **more._asdict())
    totals = {name: short_careers.c[name] + insert.excluded[name] for name in ShortCareer._fields}
    await connection.execute(
        insert.on_conflict_do_update(index_elements=short_careers.primary_key, set_=totals)
    )


async def end_streaks(connection: Connection, variant: Variant, player_ids: sa.Select[Any]) -> None:
    theirs = careers.update().where(careers.c.variant == variant, careers.c.player_id.in_(player_ids))
    await connection.execute(theirs.values(streak=0))


async def head_to_head(connection: Connection, player_id: int, rival_id: int) -> tuple[int, int, int]:
    """In how many challenges the player came ahead of the rival, behind, and level."""
    own = games.alias()
    rival = games.alias()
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
    old = tallies.c
    new = insert.excluded
    totals = {
        **{name: old[name] + new[name] for name in BOARD_ORDER[:-1]},
        "best_home": sa.case((new.best_home > old.best_home, new.best_home), else_=old.best_home),
    }
    statement: sa.Insert = insert.on_conflict_do_update(index_elements=TALLY_KEY, set_=totals)
    return statement


async def league_weeks(
    connection: Connection, player_id: int, since: date
) -> list[tuple[date, tuple[int, ...]]]:
    """Each week that the player has in any server's league, with its stars day by day."""
    query = sa.select(*league.c["week", "days"]).where(
        league.c.player_id == player_id, league.c.week >= since
    )
    return [(week, days) for week, days in await connection.execute(query)]


async def count_titles(connection: Connection, player_id: int) -> int:
    return await connection.scalar(sa.select(sa.func.count()).where(titles.c.player_id == player_id)) or 0


async def count_wins(connection: Connection, player_id: int) -> int:
    query = sa.select(sa.func.count()).select_from(
        participants.join(games, games.c.id == participants.c.game_id)
    )
    won = query.where(
        participants.c.player_id == player_id, participants.c.has_moved, games.c.state == GameState.WON
    )
    return await connection.scalar(won) or 0
