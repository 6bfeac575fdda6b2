"""Time in which nobody could play decides nothing."""

import logging

from bot.db import uptime
from bot.db.database import Connection
from bot.model.calendar import DAY_SECONDS
from bot.model.outage import Outage
from bot.model.outbox import ChallengeJob, Task
from bot.service.challenges import queries as challenge_queries
from bot.service.context import Context
from bot.service.notifications.queries import outbox as outbox_queries

log = logging.getLogger(__name__)

# A gap that is longer is an outage. A plain restart is shorter.
_OUTAGE_SECONDS = 60


class Uptime:
    """Notes that the bot is being served, and makes up for each outage that this reveals."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._noted_at: float | None = None

    def watch(self) -> None:
        """From now on, time that passes with no `note` is an outage."""
        self._noted_at = 0

    @property
    def is_current(self) -> bool:
        """Whether every outage has been made up for. Until then no deadline may decide anything."""
        return self._noted_at is None or self._context.clock() - self._noted_at <= _OUTAGE_SECONDS

    async def note(self) -> None:
        """Players can reach the bot at this moment."""
        async with self._context.database.transaction() as connection:
            served_until = await uptime.lock_served_until(connection)
            now = int(self._context.clock())
            if served_until and now - served_until > _OUTAGE_SECONDS:
                await _make_up_for(connection, Outage(served_until, now))
            await uptime.note_served(connection, now)
        if self._noted_at is not None:
            self._noted_at = now


async def _make_up_for(connection: Connection, outage: Outage) -> None:
    """Each open challenge has at least the time that it had left, up to a day."""
    await uptime.add_outage(connection, outage)
    extended = await challenge_queries.extend(connection, outage, DAY_SECONDS)
    await outbox_queries.add(
        connection, outage.ended, *(ChallengeJob(Task.CHALLENGE_POST, id_) for id_ in extended)
    )
    log.info("Nobody could play for %d s. Challenges put off: %d", outage.ended - outage.began, len(extended))
