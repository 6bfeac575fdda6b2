"""The errands that are owed, as the courier takes them."""

from collections.abc import Collection, Iterable, Sequence

from bot.model.outbox import Errand, Task
from bot.service.challenges.notifications import Notice, notice_for
from bot.service.contests import queries as contest_queries
from bot.service.context import Context
from bot.service.daily.league import REFILL_SECONDS
from bot.service.notifications.queries import outbox as outbox_queries

LEASE_SECONDS = 60
_LONGEST_WAIT_SECONDS = 3600
_OVERDUE_SECONDS = 60


class ErrandQueue:
    """Hands each errand to one process at a time, until it is done."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database

    async def due(self, limit: int, busy_channels: Collection[int] = ()) -> Sequence[Errand]:
        async with self._database.read() as connection:
            return await outbox_queries.due(connection, self._context.clock(), limit, busy_channels)

    async def due_for(self, contest_id: int) -> Sequence[Errand]:
        async with self._database.read() as connection:
            return await outbox_queries.due_for(connection, contest_id, self._context.clock())

    async def take(self, errand: Errand) -> Errand | None:
        """Have an errand to oneself. Unless it is done, it comes up again, each time after a longer wait."""
        now = self._context.clock()
        wait = min(LEASE_SECONDS * 2**errand.tries, _LONGEST_WAIT_SECONDS)
        async with self._database.write() as connection:
            return await outbox_queries.take(connection, errand, now, now + wait)

    async def done(self, errand: Errand, *, waiting: Iterable[int] = ()) -> None:
        """Drop an errand. `waiting` are those whom it did not reach, who are told when they next play."""
        async with self._database.write() as connection:
            if errand.contest_id:
                await contest_queries.leave_notices(connection, errand.contest_id, set(waiting))
            if not await outbox_queries.drop(connection, errand):
                pause = REFILL_SECONDS if errand.task == Task.REFILL else 0
                await outbox_queries.put_off(connection, errand, self._context.clock() + pause)

    async def give_up(self, errand: Errand) -> None:
        """Drop an errand that keeps failing. If it is a notice, its news is told privately."""
        is_notice = errand.contest_id and errand.task != Task.CARD
        await self.done(errand, waiting=(await self.notice(errand)).concerned if is_notice else ())

    async def put_off(self, errand: Errand, until: float) -> None:
        async with self._database.write() as connection:
            await outbox_queries.put_off(connection, errand, until)

    async def undelivered(self) -> int:
        async with self._database.read() as connection:
            return await outbox_queries.count_undelivered(connection, self._context.clock())

    async def overdue(self) -> int:
        """How many errands have been due for a minute, and not been started."""
        async with self._database.read() as connection:
            return await outbox_queries.count_due(connection, self._context.clock() - _OVERDUE_SECONDS)

    async def notice(self, errand: Errand) -> Notice:
        async with self._database.snapshot() as connection:
            return await notice_for(connection, errand, self._context.clock())

    async def nudged(self, notice: Notice) -> None:
        async with self._database.write() as connection:
            await contest_queries.change(connection, notice.contest.id, nudges=notice.contest.nudges - 1)
