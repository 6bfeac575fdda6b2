"""Deleting a player without changing anyone else's result."""

from datetime import date

from bot.db.database import Connection
from bot.model.player import Actor
from bot.service.account import queries as account_queries
from bot.service.challenges import queries as challenge_queries
from bot.service.challenges.closing import note_finish
from bot.service.contests import attempts
from bot.service.context import Context
from bot.service.daily import league
from bot.service.daily.queries import league as league_queries
from bot.service.daily.queries import reminders as reminder_queries
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.players.names import Names
from bot.service.players.queries import blocks as block_queries
from bot.service.players.queries import players as player_queries
from bot.service.players.service import Players
from bot.service.servers import queries as server_queries
from bot.service.shared_tables import queries as shared_queries


class Erasure:
    """Each live challenge is left in a step of its own, and all the rest in a few statements."""

    def __init__(self, context: Context, players: Players, names: Names) -> None:
        self._context = context
        self._players = players
        self._names = names

    async def forget(self, actor: Actor) -> None:
        database = self._context.database
        now = self._context.clock()
        async with database.read() as connection:
            live = await challenge_queries.live_with(connection, actor.id, now)
        for challenge in live:
            async with database.transaction() as connection:
                await _leave_challenge(connection, actor.id, challenge.id, now)
        async with database.transaction() as connection:
            await _delete(connection, actor.id, now)
        self._players.forget(actor.id)
        self._names.forget(actor.id)


async def _leave_challenge(connection: Connection, player_id: int, challenge_id: int, now: float) -> None:
    await challenge_queries.load(connection, challenge_id, lock=True)
    await _leave(connection, player_id, challenge_id, now)
    challenge = await challenge_queries.load(connection, challenge_id)
    if challenge.contest.is_live(now):
        await note_finish(connection, challenge, player_id, now, player_id)


async def _delete(connection: Connection, player_id: int, now: float) -> None:
    await challenge_queries.lock_involving(connection, player_id)
    await player_queries.lock(connection, player_id)
    guild_ids = await server_queries.naming(connection, player_id)
    guild_ids |= await reminder_queries.servers_of(connection, player_id)
    await _leave(connection, player_id, None, now)
    # Whoever is counting a day or excluding them has read their name, and must write it first.
    await server_queries.lock(connection, guild_ids, shared=True)
    await outbox_queries.add(connection, now, *await shared_queries.live_with(connection, player_id))
    await block_queries.unname(connection, player_id)
    await server_queries.unname(connection, player_id)
    await league_queries.unname(connection, player_id)
    await player_queries.forget(connection, player_id)
    await league.refill_posts(connection, guild_ids, date.min, now)


async def _leave(connection: Connection, player_id: int, challenge_id: int | None, now: float) -> None:
    """Leave this challenge, or else every contest. An attempt stays only if another's place rests on it."""
    entries = await account_queries.lock_entries(connection, player_id, challenge_id)
    for entry in entries:
        if entry.is_live:
            await attempts.note_spent(connection, player_id, entry.contest_id, now)
    await account_queries.drop_deserted(connection, player_id, challenge_id)
    await account_queries.anonymise(connection, player_id, [each for each in entries if each.is_needed])
    await account_queries.drop_entries(connection, [each for each in entries if not each.is_needed])
    await account_queries.erase_as_a_party(connection, player_id, challenge_id)
