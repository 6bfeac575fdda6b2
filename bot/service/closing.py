"""How a contest ends. The caller holds its row's lock, so it ends once."""

from bot.records import Contest, ContestState
from bot.service.kinds import kind_of
from bot.store import claims, contests
from bot.store.database import Connection


async def note_finish(
    connection: Connection, contest: Contest, *, now: float = 0, player_id: int | None = None
) -> Contest:
    """Someone has finished or left, so it may be over."""
    if contest.match_id:
        await note_finish(
            connection, await contests.load(connection, contest.match_id), now=now, player_id=player_id
        )
        return await contests.load(connection, contest.id)
    kind = kind_of(contest)
    if await kind.is_over(connection, contest):
        return await close(connection, contest, now=now, seen_by=player_id)
    return await kind.finished(connection, contest, now, player_id)


async def close(
    connection: Connection,
    contest: Contest,
    *,
    now: float = 0,
    seen_by: int | None = None,
    how: ContestState = ContestState.CLOSED,
) -> Contest:
    """With no time given, it closed at its deadline, however late that was noticed."""
    contest = await contests.change(connection, contest.id, state=how)
    await claims.release_all(connection, spent_attempt(contest.id, ""))
    return await kind_of(contest).ended(connection, contest, now or contest.deadline, seen_by)


def spent_attempt(contest_id: int, mark: str) -> str:
    """The name of the claim which says that someone since forgotten has had their attempt."""
    return f"spent:{contest_id}:{mark}"
