"""News of challenges that no notice carried to its player."""

from bot.records import Actor
from bot.service.context import Context
from bot.store import contests


class Untold:
    """Keeps that news until the player next plays."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database

    async def waiting_for(self, actor: Actor, limit: int) -> list[int]:
        """The challenges of which a player who is here now must be told. Quiet news is old from now on."""
        async with self._database.read() as connection:
            if not await contests.has_notices(connection, actor.id):
                return []
        async with self._database.write() as connection:
            await contests.drop_quiet_notices(connection, actor.id)
            return await contests.notices_for(connection, actor.id, limit)

    async def told(self, actor: Actor, contest_id: int) -> None:
        async with self._database.write() as connection:
            await contests.drop_notice(connection, actor.id, contest_id)
