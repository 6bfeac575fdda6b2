"""Pages of any list of standings, read through its index so that their cost does not grow with the list."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import sqlalchemy as sa

from bot.standings import Page, Wanted
from bot.store.database import Connection

T = TypeVar("T")


async def read(
    connection: Connection,
    rows: sa.Select[Any],
    score: Sequence[sa.ColumnElement[Any]],
    wanted: Wanted,
    line_of: Callable[[Any], T],
) -> Page[T]:
    """`rows` selects a `player_id` and the columns of `score`, in which higher is better."""
    player = rows.selected_columns.player_id

    def score_of(row: sa.Row[Any]) -> tuple[int, ...]:
        return tuple(row._mapping[column] for column in score)

    async def place_of(row: sa.Row[Any]) -> int:
        ahead = rows.with_only_columns(sa.func.count(), maintain_column_froms=True)
        return 1 + (await connection.scalar(ahead.where(sa.tuple_(*score) > score_of(row))) or 0)

    query = rows.order_by(*(column.desc() for column in (*score, player)))
    found = (await connection.execute(query.offset(wanted.offset).limit(wanted.limit + 1))).all()
    lines: list[tuple[int, T]] = []
    own = None
    for number, row in enumerate(found[: wanted.limit]):
        if not number:
            place = await place_of(row) if wanted.offset else 1
        elif score_of(row) != score_of(found[number - 1]):
            place = wanted.offset + number + 1
        lines.append((place, line_of(row)))
        if row.player_id == wanted.reader:
            own = lines[-1]
    if found and wanted.reader and not own:
        mine = (await connection.execute(rows.where(player == wanted.reader))).first()
        own = (await place_of(mine), line_of(mine)) if mine else None
    return Page(lines, len(found) > wanted.limit, own)
