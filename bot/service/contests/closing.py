"""How a contest ends. The caller holds its row's lock, so it ends once."""

from bot.db import leases
from bot.db.database import Connection
from bot.model.contest import Contest, ContestState
from bot.service.contests import queries as contest_queries
from bot.service.contests.rules import kind_of


async def note_finish(
    connection: Connection, contest: Contest, *, now: float, player_id: int | None = None
) -> Contest:
    """Close a contest if someone's finishing or leaving completes it. Gives the contest as it then is."""
    kind = kind_of(contest)
    card = await contest_queries.load(connection, contest.card_id)
    if await kind.is_over(connection, card):
        await close(connection, card, now=now, seen_by=player_id)
    else:
        await kind.finished(connection, card, now, player_id)
    return await contest_queries.load(connection, contest.id)


async def close(
    connection: Connection,
    contest: Contest,
    *,
    now: float = 0,
    seen_by: int | None = None,
    how: ContestState = ContestState.CLOSED,
) -> Contest:
    """End a contest. With no time given, it closed at its deadline, however late that was noticed."""
    contest = await contest_queries.change(connection, contest.id, state=how)
    await leases.release_all(connection, spent_attempt(contest.id, ""))
    return await kind_of(contest).ended(connection, contest, now or contest.deadline, seen_by)


def spent_attempt(contest_id: int, mark: str) -> str:
    """The name of the claim which says that someone since forgotten has had their attempt."""
    return f"spent:{contest_id}:{mark}"
