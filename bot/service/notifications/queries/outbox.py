"""The outbox. Taking a job puts off its due time, so one whose process dies comes up again."""

from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import challenges, outbox
from bot.model.outbox import ChallengeJob, DayJob, Job, Queued, TableJob, Task

_SUBJECTS = ("contest_id", "guild_id", "day", "channel_id", "game_id")
# A look reads so many of the newest for each job that it may give.
_READ_AHEAD = 4


async def add(connection: Connection, due: float, *jobs: Job) -> None:
    await add_each(connection, dict.fromkeys(jobs, due))


async def add_each(connection: Connection, due_times: Mapping[Job, float]) -> None:
    insert = upsert(connection, outbox)
    # One that is running or waiting to be tried again keeps its time.
    is_sooner = (outbox.c.tries == 0) & (insert.excluded.due < outbox.c.due)
    due = sa.case((is_sooner, insert.excluded.due), else_=outbox.c.due)
    again = {"version": outbox.c.version + 1, "arose": insert.excluded.arose, "due": due}
    if rows := [_values(job, int(moment)) for job, moment in due_times.items()]:
        await connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=again), rows)


async def due(connection: Connection, now: float, limit: int, busy: Collection[int]) -> dict[int, Queued]:
    """The newest of each channel that is not busy, newest first. A post goes before its notice."""
    channel = sa.func.coalesce(outbox.c.channel_id, challenges.c.channel_id, -outbox.c.contest_id)
    query = (
        sa.select(outbox, channel.label("place"))
        .outerjoin(challenges, challenges.c.id == outbox.c.contest_id)
        .where(outbox.c.due <= int(now), channel.not_in(busy))
        .order_by(outbox.c.due.desc())
        .limit(limit * _READ_AHEAD)
    )
    newest: dict[int, Queued] = {}
    for row in sorted(
        await connection.execute(query), key=lambda row: (-row.arose, row.task != Task.CHALLENGE_POST)
    ):
        if len(newest) < limit:
            newest.setdefault(row.place, _queued(row))
    return newest


async def due_for(connection: Connection, challenge_id: int, now: float) -> list[Queued]:
    query = outbox.select().where(outbox.c.contest_id == challenge_id, outbox.c.due <= int(now))
    return [*map(_queued, await connection.execute(query.order_by(outbox.c.task != Task.CHALLENGE_POST)))]


async def count_due(connection: Connection, moment: float) -> int:
    return await connection.scalar(sa.select(sa.func.count()).where(outbox.c.due <= int(moment))) or 0


async def count_undelivered(connection: Connection, now: float) -> int:
    is_owed = (outbox.c.due <= int(now)) | (outbox.c.tries > 0)
    return await connection.scalar(sa.select(sa.func.count()).where(is_owed)) or 0


async def take(connection: Connection, name: str, now: float, until: float) -> Queued | None:
    """The job as it now is, or None if someone else has it or has done it."""
    statement = (
        outbox.update()
        .where(outbox.c.name == name, outbox.c.due <= int(now))
        .values(due=int(until), tries=outbox.c.tries + 1)
    )
    row = (await connection.execute(statement.returning(outbox))).first()
    return _queued(row) if row else None


async def drop(connection: Connection, taken: Queued) -> bool:
    """False if it has been asked for again since it was taken, and so stays."""
    same = outbox.delete().filter_by(name=taken.name, version=taken.version, tries=taken.tries)
    return (await connection.execute(same)).rowcount == 1


async def cancel(connection: Connection, job: Job) -> None:
    await connection.execute(outbox.delete().where(outbox.c.name == job.name))


async def put_off(connection: Connection, name: str, until: float) -> None:
    await connection.execute(outbox.update().where(outbox.c.name == name).values(due=int(until), tries=0))


def _values(job: Job, due: int) -> dict[str, Any]:
    about = {"contest_id": job.challenge_id} if isinstance(job, ChallengeJob) else vars(job)
    subjects = {name: about.get(name) for name in _SUBJECTS}
    return {
        "name": job.name,
        "task": job.task,
        "arose": due,
        "due": due,
        "tries": 0,
        "version": 0,
        **subjects,
    }


def _queued(row: sa.Row[Any]) -> Queued:
    job: Job
    if row.contest_id:
        job = ChallengeJob(row.task, row.contest_id)
    elif row.task == Task.TABLE:
        job = TableJob(row.game_id, row.channel_id)
    else:
        job = DayJob(row.task, row.guild_id, row.day, row.channel_id)
    return Queued(job, row.name, row.due, row.tries, row.version)
