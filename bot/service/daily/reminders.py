"""Remind me: a player's wish to be mentioned by a server's daily posts."""

from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.calendar import Calendar
from bot.model.daily import MOST_REMINDED
from bot.model.player import Actor
from bot.model.server import Server
from bot.service.context import Context
from bot.service.daily import league
from bot.service.daily.queries import reminders as reminder_queries
from bot.service.notifications.outbox import REFILL_SECONDS
from bot.service.players.queries import players as player_queries
from bot.service.servers import queries as server_queries
from engine.phrases import phrase


async def toggle(context: Context, actor: Actor) -> bool:
    """True if it is now on."""
    guild_id = actor.guild_id or 0
    now = context.clock()
    async with context.database.transaction() as connection:
        await player_queries.lock(connection, actor.id)
        await server_queries.lock(connection, [guild_id])
        server = await server_queries.load(connection, guild_id)
        today = Calendar.of(server).day_of(now)
        await reminder_queries.drop_lapsed(connection, guild_id, today)
        asking = await reminder_queries.asking(connection, guild_id, today)
        if actor.id in asking:
            await reminder_queries.drop(connection, guild_id, actor.id)
        else:
            await _require_a_place(connection, server, actor, taken=len(asking))
            await reminder_queries.add(connection, guild_id, actor.id, today)
        await league.refill_posts(connection, [guild_id], today, now, pause=REFILL_SECONDS)
    return actor.id not in asking


async def _require_a_place(connection: Connection, server: Server, actor: Actor, taken: int) -> None:
    if not server.daily_channel_id:
        raise Refusal(phrase("The daily posts are off here, so I can't remind you."))
    if await server_queries.is_excluded(connection, server.guild_id, actor.id):
        raise Refusal(
            phrase("A manager has taken you off this server's boards, so its posts can't name you.")
        )
    if taken >= MOST_REMINDED:
        raise Refusal(
            phrase(
                "This server's list of reminders is full, so I can't add you until someone leaves it. "
                "In /setup, a manager can have the post ping a role, which has room for everyone."
            )
        )
