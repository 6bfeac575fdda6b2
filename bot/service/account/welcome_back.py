"""What someone who comes back after a long time is told."""

from collections.abc import Sequence
from typing import NamedTuple

from cachetools import TTLCache

from bot.db import pseudonyms
from bot.model.calendar import DAY_SECONDS
from bot.model.contest import Contest
from bot.model.player import Actor
from bot.model.session import Table
from bot.service.challenges.scoreboard import Scoreboard
from bot.service.contests import queries as contest_queries
from bot.service.context import Context
from bot.service.games import queries as game_queries

# Longer than from one weekend to the next.
_AWAY_SECONDS = 8 * DAY_SECONDS
_LINES = 5
_REMEMBERED_PLAYERS = 10_000
_REMEMBERED_SECONDS = 3600


class Homecoming(NamedTuple):
    """What has waited for a player, and what was decided while they were away."""

    invitations: list[Contest]
    attempts: list[Table]
    decided: list[Scoreboard]
    waiting: Sequence[Contest] = ()  # the card of each invitation and attempt, once


class Homecomings:
    """Notices a return, once."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._present = TTLCache[int, None](_REMEMBERED_PLAYERS, _REMEMBERED_SECONDS, context.clock)

    async def homecoming(self, actor: Actor) -> Homecoming | None:
        """What someone who has been away is told, once. When they have been, `welcomed` must follow."""
        if actor.id in self._present:
            return None
        self._present[actor.id] = None
        now = self._context.clock()
        async with self._context.database.read() as connection:
            last = await game_queries.last_played(connection, actor.id)
            mark = pseudonyms.mark_on(connection, actor.id)
        if not last or now - last < _AWAY_SECONDS:
            return None
        if not await self._context.claim(f"back:{mark}", _AWAY_SECONDS):
            return None
        async with self._context.database.read() as connection:
            invitations = await contest_queries.invitations(connection, actor.id, now, _LINES)
            tables = await game_queries.tables_of(connection, actor.id, now, 0, _LINES)
            attempts = [table for table in tables if table.in_live_contest and not table.has_ended]
            ended = await contest_queries.ended_unseen(connection, actor.id, _LINES)
            deals = [*invitations, *(table.contest for table in attempts if table.contest)]
            card_ids = [*dict.fromkeys(deal.card_id for deal in deals)][:_LINES]
            return Homecoming(
                invitations,
                attempts,
                decided=[
                    Scoreboard(each, await contest_queries.entries_of(connection, each)) for each in ended
                ],
                waiting=[await contest_queries.load(connection, card_id) for card_id in card_ids],
            )

    async def welcomed(self, actor: Actor, home: Homecoming) -> None:
        """What the welcome listed is no longer news."""
        async with self._context.database.write() as connection:
            for contest in (*home.waiting, *(card.contest for card in home.decided)):
                await contest_queries.drop_notice(connection, actor.id, contest.id)
