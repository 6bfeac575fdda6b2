"""The messages that are owed, as the outbox's worker takes them."""

from collections.abc import Awaitable, Callable, Collection

from bot.db.database import Connection
from bot.model.outbox import Job, Queued, Task
from bot.service.context import Context
from bot.service.notifications.queries import outbox as outbox_queries

LEASE_SECONDS = 60
# The least time between two edits of a day's post.
REFILL_SECONDS = 300
_LONGEST_WAIT_SECONDS = 3600
_OVERDUE_SECONDS = 60


class Outbox:
    """Hands each job to one process at a time, until it is done."""

    def __init__(self, context: Context) -> None:
        self._clock = context.clock
        self._database = context.database

    async def due(self, limit: int, busy_channels: Collection[int] = ()) -> dict[int, Queued]:
        """By channel."""
        async with self._database.read() as connection:
            return await outbox_queries.due(connection, self._clock(), limit, busy_channels)

    async def due_for(self, challenge_id: int) -> list[Queued]:
        async with self._database.read() as connection:
            return await outbox_queries.due_for(connection, challenge_id, self._clock())

    async def take(self, queued: Queued) -> Queued | None:
        """Have a job to oneself. Unless it is done, it comes up again, each time after a longer wait."""
        now = self._clock()
        wait = min(LEASE_SECONDS * 2**queued.tries, _LONGEST_WAIT_SECONDS)
        async with self._database.write() as connection:
            return await outbox_queries.take(connection, queued.name, now, now + wait)

    async def done(self, taken: Queued) -> None:
        async with self._database.write() as connection:
            if not await outbox_queries.drop(connection, taken):
                pause = REFILL_SECONDS if taken.job.task == Task.REFILL else 0
                await outbox_queries.put_off(connection, taken.name, self._clock() + pause)

    async def put_off(self, name: str, until: float) -> None:
        async with self._database.write() as connection:
            await outbox_queries.put_off(connection, name, until)

    async def note_shown(self, job: Job, is_latest: Callable[[Connection], Awaitable[bool]]) -> bool:
        """After an edit has landed. If it showed an old version, the job stays, and this gives False."""
        async with self._database.transaction() as connection:
            # In this order, a change that comes meanwhile is either seen here or adds the job again.
            await outbox_queries.cancel(connection, job)
            if await is_latest(connection):
                return True
            await outbox_queries.add(connection, self._clock(), job)
            return False

    async def undelivered(self) -> int:
        async with self._database.read() as connection:
            return await outbox_queries.count_undelivered(connection, self._clock())

    async def overdue(self) -> int:
        """How many jobs have been due for a minute, and not been started."""
        async with self._database.read() as connection:
            return await outbox_queries.count_due(connection, self._clock() - _OVERDUE_SECONDS)
