"""A player's settings."""

from cachetools import TTLCache

from bot.model.player import Actor, Player
from bot.service.context import Context
from bot.service.players.queries import players as player_queries
from engine.variants import Variant

_REMEMBERED_LANGUAGES = 10_000
_LANGUAGE_SECONDS = 60


class Players:
    """Reads and changes them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._languages = TTLCache[int, str](_REMEMBERED_LANGUAGES, _LANGUAGE_SECONDS, context.clock)

    async def player(self, player_id: int) -> Player:
        async with self._context.database.read() as connection:
            return await player_queries.load(connection, player_id)

    async def language(self, player_id: int) -> str:
        """The one that the player chose, if any. Another process's change shows within a minute."""
        if (language := self._languages.get(player_id)) is None:
            language = self._languages[player_id] = (await self.player(player_id)).language
        return language

    async def configure(self, actor: Actor, **settings: bool | str | Variant | None) -> Player:
        """Change a player's settings. Turning tips on shows them all again."""
        chosen: dict[str, object] = {name: value for name, value in settings.items() if value is not None}
        if chosen.get("tips"):
            chosen["tips_seen"] = 0
        if not chosen:
            return await self.player(actor.id)
        async with self._context.database.write() as connection:
            player = await player_queries.change(connection, actor.id, **chosen)
        self._languages.pop(actor.id, None)
        return player

    def forget(self, player_id: int) -> None:
        self._languages.pop(player_id, None)
