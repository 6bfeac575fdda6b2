"""How any contest ends."""

from collections.abc import Sequence

from bot.db import leases
from bot.db.database import Connection
from bot.model.contest import ContestState
from bot.service.contests import queries as contest_queries
from bot.service.contests.attempts import spent_attempt


async def close(connection: Connection, contest_ids: Sequence[int], how: ContestState) -> bool:
    """False if another process has ended them first."""
    if not await contest_queries.end(connection, contest_ids, how):
        return False
    for contest_id in contest_ids:
        await leases.release_all(connection, spent_attempt(contest_id, ""))
    return True
