"""Pages of any list of standings, read through its index so that their cost does not grow with the list."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import sqlalchemy as sa

from bot.db.database import Connection
from bot.model.standings import Page, Wanted, ranked

T = TypeVar("T")


async def read(
    connection: Connection,
    rows: sa.Select[Any],
    score: Sequence[sa.ColumnElement[Any]],
    wanted: Wanted,
    line_of: Callable[[Any], T],
) -> Page[T]:
    """One page. `rows` selects a `player_id` and the columns of `score`, in which higher is better."""
    player = rows.selected_columns.player_id

    def score_of(row: sa.Row[Any]) -> list[int]:
        return [row._mapping[column] for column in score]

    query = rows.order_by(*(column.desc() for column in (*score, player)))
    found = (await connection.execute(query.offset(wanted.offset).limit(wanted.limit + 1))).all()
    if not found:
        return Page()
    # Those who lead this page may be tied with some on the page before.
    if wanted.offset:
        top = await place_of(connection, rows, score, score_of(found[0]))
    else:
        top = 1
    lines: list[tuple[int, T]] = []
    own = None
    for place, _, row in ranked(found[: wanted.limit], lambda row: [-each for each in score_of(row)]):
        lines.append((top if place == 1 else wanted.offset + place, line_of(row)))
        if row.player_id == wanted.reader:
            own = lines[-1]
    if wanted.reader and not own:
        mine = (await connection.execute(rows.where(player == wanted.reader))).first()
        if mine:
            own = await place_of(connection, rows, score, score_of(mine)), line_of(mine)
    return Page(lines, len(found) > wanted.limit, own)


async def place_of(
    connection: Connection,
    rows: sa.Select[*tuple[Any, ...]],
    score: Sequence[sa.ColumnElement[Any]],
    own: Sequence[int],
) -> int:
    """The place that a score has among these rows: one more than the number of better ones."""
    count = rows.with_only_columns(sa.func.count(), maintain_column_froms=True)
    ahead = await connection.scalar(count.where(sa.tuple_(*score) > tuple(own)))
    return 1 + (ahead or 0)
