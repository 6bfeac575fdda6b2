"""Deleting a player without changing anyone else's result."""

from datetime import date

from bot.records import Contest
from bot.service import league
from bot.service.closing import note_finish, spent_attempt
from bot.service.context import Context
from bot.service.hands import redrawing
from bot.service.kinds import kind_of
from bot.store import blocks, claims, contests, errands, leaving, players, servers, shared
from bot.store.database import Connection

# Longer than any contest, however an outage puts it off. The close deletes the mark.
_SPENT_SECONDS = 365 * 86_400


async def forget(context: Context, player_id: int) -> None:
    """Delete a player. Each live contest is left in a step of its own, and the past in a few statements."""
    now = context.clock()
    async with context.database.read() as connection:
        live = await contests.live_with(connection, player_id, now)
        guild_ids = await servers.naming(connection, player_id)
    for contest in live:
        async with context.database.transaction() as connection:
            await _leave(connection, await kind_of(contest).hold(connection, contest), player_id, now)

    async with context.database.transaction() as connection:
        await contests.lock_involving(connection, player_id)
        await players.lock(connection, player_id)
        guild_ids |= await servers.naming(connection, player_id)
        await leaving.leave(connection, player_id)
        # Whoever is counting a day or benching them has read their name, and must write it first.
        await servers.lock(connection, guild_ids, shared=True)
        tables = [redrawing(*table, now) for table in await shared.live_with(connection, player_id)]
        await blocks.unname(connection, player_id)
        await servers.unname(connection, player_id)
        await players.forget(connection, player_id)
        if tables:
            await errands.add(connection, *tables)
        await league.refill_posts(connection, guild_ids, date.min, now)


async def _leave(connection: Connection, contest: Contest, player_id: int, now: float) -> None:
    had_attempt = await leaving.leave(connection, player_id, contest.whole.deal_ids)
    if contest.is_live(now):
        if had_attempt:
            mark = spent_attempt(contest.id, claims.mark_on(connection, player_id))
            await claims.take(connection, mark, now, _SPENT_SECONDS)
        await note_finish(connection, await contests.load(connection, contest.id), now=now)
