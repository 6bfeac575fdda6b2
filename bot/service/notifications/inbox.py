"""News of challenges that waits until its player next plays."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.model.challenge import Challenge
from bot.service.context import Context
from bot.service.notifications.queries import inbox as inbox_queries


class Inbox:
    """Hands each piece of news over once."""

    def __init__(self, context: Context) -> None:
        self._database = context.database

    async def add(self, player_id: int, challenge_id: int) -> None:
        async with self._database.write() as connection:
            await inbox_queries.add(connection, challenge_id, [player_id])

    async def note_shown(self, player_id: int, challenge: Challenge) -> None:
        """What a player has just been shown is no news to them."""
        async with self._database.read() as connection:
            is_waiting = await inbox_queries.has_news(connection, player_id)
        if is_waiting:
            async with self._database.write() as connection:
                await inbox_queries.drop_shown(connection, challenge, player_id)

    @asynccontextmanager
    async def take(self, player_id: int, limit: int) -> AsyncIterator[tuple[list[int], int]]:
        """The challenges to tell of, and how many more wait. If the telling fails, they wait again."""
        async with self._database.read() as connection:
            waiting = await inbox_queries.count(connection, player_id)
        taken = []
        if waiting:
            async with self._database.write() as connection:
                taken = await inbox_queries.take(connection, player_id, limit)
        try:
            yield taken, max(waiting - limit, 0)
        except Exception:
            async with self._database.write() as connection:
                for challenge_id in taken:
                    await inbox_queries.add(connection, challenge_id, [player_id])
            raise
