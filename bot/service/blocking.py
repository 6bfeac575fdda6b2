"""Those from whom a player takes no duels."""

from bot.errors import Refusal
from bot.records import Actor
from bot.service.context import Context
from bot.store import blocks, contests
from bot.store.database import Connection
from engine.phrases import phrase


class Blocking:
    """Lists, adds and lifts a player's blocks."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def blocked(self, actor: Actor) -> list[blocks.Block]:
        async with self._context.database.read() as connection:
            return await blocks.of(connection, actor.id)

    async def block(self, actor: Actor, contest_id: int) -> None:
        """Take no more duels from whoever sent this one."""
        async with self._context.database.transaction() as connection:
            duel = await contests.load(connection, contest_id, lock=True)
            if actor.id != duel.friend_id:
                raise Refusal(phrase("That button is for the friend who was challenged."))
            if not duel.challenger_id:
                raise Refusal(phrase("Your rival no longer plays. Start another with /challenge."))
            await blocks.add(connection, actor.id, duel.challenger_id, duel.challenger_name)

    async def lift(self, actor: Actor, blocked: str) -> None:
        async with self._context.database.write() as connection:
            await blocks.lift(connection, actor.id, blocked)


async def require_welcome(connection: Connection, challenger_id: int, friend_id: int) -> None:
    if await blocks.holds(connection, friend_id, challenger_id):
        raise Refusal(
            phrase("I can't post that duel. /challenge with no friend posts one that anyone may join.")
        )
