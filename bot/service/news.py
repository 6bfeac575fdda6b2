"""The released name of what is now four services."""

from datetime import date

from typing_extensions import deprecated

from bot.service.days import load_day
from bot.service.errand_queue import LEASE_SECONDS, ErrandQueue
from bot.service.posts import REFUSALS_TO_DROP, Posts
from bot.service.untold import Untold
from bot.service.whereabouts import Whereabouts
from bot.store import contests, servers

__all__ = ["LEASE_SECONDS", "REFUSALS_TO_DROP", "News"]


class News(Whereabouts, Posts, ErrandQueue, Untold):
    """All four in one."""

    @deprecated("Use Daily.bulletin.")
    async def is_posted(self, guild_id: int, day: date) -> bool:
        async with self._database.read() as connection:
            server = await servers.load(connection, guild_id)
            return (await load_day(connection, server, day)).message_id is not None

    @deprecated("A card that is behind has an errand: use News.due.")
    async def stale_cards(self) -> list[int]:
        async with self._database.read() as connection:
            return await contests.with_stale_cards(connection)  # type: ignore[deprecated]
