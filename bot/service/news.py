"""Keeps track of which cards are out of date, and of the results that could not be posted."""

from bot.records import Actor, ContestState
from bot.service.challenges import Card
from bot.service.context import Context
from bot.store import contests


class News:
    def __init__(self, context: Context) -> None:
        self._database = context.database

    async def place_card(self, contest_id: int, channel_id: int | None, message_id: int | None) -> None:
        async with self._database.write() as connection:
            await contests.change(connection, contest_id, channel_id=channel_id, message_id=message_id)

    async def stale_cards(self) -> list[int]:
        async with self._database.read() as connection:
            return await contests.with_stale_cards(connection)

    async def card_done(self, card: Card, *, shown: bool) -> bool:
        """Note that a card was shown, or never can be. True if it has changed again meanwhile."""
        contest = card.contest
        async with self._database.transaction() as connection:
            # Read again under the lock, so that nobody who was forgotten meanwhile gets a notice.
            latest = await contests.change(connection, contest.id, unshown=-contest.unshown_changes)
            if not shown and contest.state != ContestState.OPEN:
                entrants = (entry.player_id for entry in await contests.entries(connection, contest.id))
                people = {latest.challenger_id, *entrants} - {
                    latest.friend_id if latest.against_bot else None
                }
                await contests.leave_notices(connection, contest.id, {id_ for id_ in people if id_})
        return latest.unshown_changes > 0

    async def waiting_for(self, actor: Actor, limit: int) -> list[int]:
        async with self._database.read() as connection:
            return await contests.notices_for(connection, actor.id, limit)

    async def told(self, actor: Actor, contest_id: int) -> None:
        async with self._database.write() as connection:
            await contests.drop_notice(connection, actor.id, contest_id)
