"""Deleting a player without changing anyone else's result."""

from datetime import date

from bot.db import leases, pseudonyms
from bot.db.database import Connection
from bot.model.contest import Contest
from bot.service.account import queries as account_queries
from bot.service.contests import queries as contest_queries
from bot.service.contests.closing import note_finish, spent_attempt
from bot.service.contests.rules import kind_of
from bot.service.context import Context
from bot.service.daily import league
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.players.queries import blocks as block_queries
from bot.service.players.queries import players as player_queries
from bot.service.servers import queries as server_queries
from bot.service.shared_tables import queries as shared_queries
from bot.service.shared_tables.authors import redrawing

# Longer than any contest, however an outage puts it off. The close deletes the mark.
_SPENT_SECONDS = 365 * 86_400


async def forget(context: Context, player_id: int) -> None:
    """Delete a player. Each live contest is left in a step of its own, and the past in a few statements."""
    now = context.clock()
    async with context.database.read() as connection:
        live = await contest_queries.live_with(connection, player_id, now)
        guild_ids = await server_queries.naming(connection, player_id)
    for contest in live:
        async with context.database.transaction() as connection:
            await _leave(connection, await kind_of(contest).hold(connection, contest), player_id, now)

    async with context.database.transaction() as connection:
        await contest_queries.lock_involving(connection, player_id)
        await player_queries.lock(connection, player_id)
        guild_ids |= await server_queries.naming(connection, player_id)
        await account_queries.leave(connection, player_id)
        # Whoever is counting a day or benching them has read their name, and must write it first.
        await server_queries.lock(connection, guild_ids, shared=True)
        tables = [redrawing(*table, now) for table in await shared_queries.live_with(connection, player_id)]
        await block_queries.unname(connection, player_id)
        await server_queries.unname(connection, player_id)
        await player_queries.forget(connection, player_id)
        if tables:
            await outbox_queries.add(connection, *tables)
        await league.refill_posts(connection, guild_ids, date.min, now)


async def _leave(connection: Connection, contest: Contest, player_id: int, now: float) -> None:
    had_attempt = await account_queries.leave(connection, player_id, contest.whole.deal_ids)
    if contest.is_live(now):
        if had_attempt:
            mark = spent_attempt(contest.id, pseudonyms.mark_on(connection, player_id))
            await leases.take(connection, mark, now, _SPENT_SECONDS)
        await note_finish(connection, await contest_queries.load(connection, contest.id), now=now)
