"""Deleting a player without changing anyone else's result."""

from bot.records import Contest
from bot.service.closing import note_finish, spent_attempt
from bot.service.context import Context
from bot.service.kinds import kind_of
from bot.store import claims, contests, games, players
from bot.store.database import Connection


async def forget(context: Context, player_id: int) -> None:
    now = context.clock()
    async with context.database.transaction() as connection:
        involved = await contests.lock_involving(connection, player_id)
        for contest in involved:
            had_attempt = await _leave(connection, contest, player_id, now)
            if had_attempt and contest.is_live(now):
                mark = spent_attempt(contest.id, claims.mark_on(connection, player_id))
                await claims.take(connection, mark, now, contest.deadline - int(now))
        await players.forget(connection, player_id)
        for contest in involved:
            if contest.is_live(now):
                await note_finish(connection, await contests.load(connection, contest.id), now=now)


async def _leave(connection: Connection, contest: Contest, player_id: int, now: float) -> bool:
    """Keep the player's attempt, nameless, while another's place depends on it. True if they had one."""
    table = await games.attempt(connection, player_id, contest.id, now)
    is_needed = await kind_of(contest).needs_attempt_of(connection, contest, player_id)
    if not is_needed:
        await kind_of(contest).abandoned(connection, contest)
    elif table and table.saved.has_moved:
        await games.make_nameless(connection, table.saved)
    return table is not None
