"""Where the messages of tables and cards are, and whether they are up to date."""

from bot.model.outbox import Errand, Task
from bot.service.challenges.scoreboard import Scoreboard
from bot.service.contests import queries as contest_queries
from bot.service.context import Context
from bot.service.games import queries as game_queries
from bot.service.notifications.queries import outbox as outbox_queries


class Whereabouts:
    """Notes what the chat layer has posted, so that it can be found again."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database

    async def place_table(self, game_id: int, channel_id: int | None, message_id: int | None) -> None:
        async with self._database.write() as connection:
            await game_queries.place_table(connection, game_id, channel_id, message_id)

    async def keep_private(self, game_id: int, is_private: bool) -> None:
        async with self._database.write() as connection:
            await game_queries.change(connection, game_id, kept_private=is_private)

    async def place_card(
        self,
        contest_id: int,
        channel_id: int | None,
        message_id: int | None,
        guild_id: int | None = None,
        *,
        is_mute: bool = False,
    ) -> None:
        server = {"guild_id": guild_id} if guild_id else {}
        async with self._database.write() as connection:
            await contest_queries.change(
                connection,
                contest_id,
                unshown=0,
                channel_id=channel_id,
                message_id=message_id,
                is_mute=is_mute,
                **server,
            )

    async def card_done(self, card: Scoreboard) -> bool:
        """Note that this version of a card was shown, or never can be. True if there is a later one."""
        async with self._database.transaction() as connection:
            latest = await contest_queries.mark_shown(connection, card.contest.id, card.contest.version)
            if latest.unshown_changes:
                await outbox_queries.add(connection, Errand(Task.CARD, int(self._context.clock()), latest.id))
        return latest.unshown_changes > 0
