"""The queue of errands. Taking one puts off its due time, so one whose process dies comes up again."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import columns_for, contests, errands
from bot.model.outbox import Errand, Task

_COLUMNS = columns_for(Errand, errands)
# A look reads so many of the queue's newest for each errand that it may give.
_READ_AHEAD = 4


async def add(connection: Connection, *wanted: Errand) -> None:
    insert = upsert(connection, errands)
    # One that is running or waiting to be tried again keeps its time.
    is_sooner = (errands.c.tries == 0) & (insert.excluded.due < errands.c.due)
    due = sa.case((is_sooner, insert.excluded.due), else_=errands.c.due)
    again = {"version": errands.c.version + 1, "arose": insert.excluded.arose, "due": due}
    await connection.execute(
        insert.on_conflict_do_update(index_elements=["name"], set_=again),
        [{"name": errand.name, "arose": errand.due, **vars(errand)} for errand in wanted],
    )


async def due(connection: Connection, now: float, limit: int, busy: Collection[int] = ()) -> list[Errand]:
    """The newest of each channel that is not busy, newest first. A card goes before its notice."""
    channel = sa.func.coalesce(errands.c.channel_id, contests.c.channel_id, -errands.c.contest_id)
    query = (
        sa.select(errands.c.arose, channel, *_COLUMNS)
        .outerjoin(contests, contests.c.id == errands.c.contest_id)
        .where(errands.c.due <= int(now), channel.not_in(busy))
        .order_by(errands.c.due.desc())
        .limit(limit * _READ_AHEAD)
    )
    rows = sorted(await connection.execute(query), key=lambda row: (-row.arose, row.task != Task.CARD))
    newest: dict[int, Errand] = {}
    for _, place, *row in rows:
        newest.setdefault(place, replace(Errand(*row), channel_id=place))
    return [*newest.values()][:limit]


async def count_due(connection: Connection, moment: float) -> int:
    return await connection.scalar(sa.select(sa.func.count()).where(errands.c.due <= int(moment))) or 0


async def count_undelivered(connection: Connection, now: float) -> int:
    return (
        await connection.scalar(
            sa.select(sa.func.count()).where((errands.c.due <= int(now)) | (errands.c.tries > 0))
        )
        or 0
    )


async def due_for(connection: Connection, contest_id: int, now: float) -> Sequence[Errand]:
    query = sa.select(*_COLUMNS).where(errands.c.contest_id == contest_id, errands.c.due <= int(now))
    return [Errand(*row) for row in await connection.execute(query.order_by(errands.c.task != Task.CARD))]


async def take(connection: Connection, errand: Errand, now: float, until: float) -> Errand | None:
    """The errand as it now is, or None if someone else has it or has done it."""
    statement = (
        errands.update()
        .where(errands.c.name == errand.name, errands.c.due <= int(now))
        .values(due=int(until), tries=errands.c.tries + 1)
    )
    row = (await connection.execute(statement.returning(*_COLUMNS))).first()
    return Errand(*row) if row else None


async def drop(connection: Connection, errand: Errand) -> bool:
    """False if it has been asked for again since it was taken, and so stays."""
    same = (errands.c.name == errand.name, errands.c.version == errand.version)
    return (await connection.execute(errands.delete().where(*same))).rowcount == 1


async def cancel(connection: Connection, errand: Errand) -> None:
    await connection.execute(errands.delete().where(errands.c.name == errand.name))


async def put_off(connection: Connection, errand: Errand, until: float) -> None:
    await connection.execute(
        errands.update().where(errands.c.name == errand.name).values(due=int(until), tries=0)
    )
