"""News of challenges that no notice carried to its player."""

from bot.model.player import Actor
from bot.service.contests import queries as contest_queries
from bot.service.context import Context


class Untold:
    """Keeps that news until the player next plays."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database

    async def waiting_for(self, actor: Actor, limit: int) -> list[int]:
        """The challenges of which a player who is here now must be told. Quiet news is old from now on."""
        async with self._database.read() as connection:
            if not await contest_queries.has_notices(connection, actor.id):
                return []
        async with self._database.write() as connection:
            await contest_queries.drop_quiet_notices(connection, actor.id)
            return await contest_queries.notices_for(connection, actor.id, limit)

    async def told(self, actor: Actor, contest_id: int) -> None:
        async with self._database.write() as connection:
            await contest_queries.drop_notice(connection, actor.id, contest_id)
