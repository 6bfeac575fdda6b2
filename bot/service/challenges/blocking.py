"""Those from whom a player takes no duels."""

from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.player import Actor
from bot.service.challenges import queries as challenge_queries
from bot.service.context import Context
from bot.service.players.queries import blocks as block_queries
from engine.phrases import phrase


class Blocking:
    """Lists, adds and lifts a player's blocks."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def blocked(self, actor: Actor) -> list[block_queries.Block]:
        async with self._context.database.read() as connection:
            return await block_queries.of(connection, actor.id)

    async def block(self, actor: Actor, challenge_id: int) -> None:
        """Take no more duels from whoever sent this one."""
        async with self._context.database.transaction() as connection:
            duel = await challenge_queries.load(connection, challenge_id, lock=True)
            if actor.id != duel.opponent.id:
                raise Refusal(phrase("That button is for the friend who was challenged."))
            if not duel.challenger.id:
                raise Refusal(phrase("Your rival no longer plays. Start another with /challenge."))
            await block_queries.add(connection, actor.id, duel.challenger.id, duel.challenger.name)

    async def lift(self, actor: Actor, blocked: str) -> None:
        async with self._context.database.write() as connection:
            await block_queries.lift(connection, actor.id, blocked)


async def require_welcome(connection: Connection, challenger_id: int, friend_id: int) -> None:
    if await block_queries.holds(connection, friend_id, challenger_id):
        raise Refusal(
            phrase("I can't post that duel. /challenge with no friend posts one that anyone may join.")
        )
