"""An attempt at a daily. Only its deadline ends a daily, so its crowd need not queue for one lock."""

from dataclasses import replace

from bot.db.database import Connection
from bot.model.game import StoredGame
from bot.model.session import GameSession
from bot.service.daily import league, streaks
from bot.service.daily.day_result import has_just_scored, with_day
from bot.service.daily.queries import dailies as daily_queries
from bot.service.games import queries as game_queries
from bot.service.mode import Change, Mode
from bot.service.servers import queries as server_queries

# A move that is begun this late may be stored after its day has been settled.
_LAST_SECONDS = 120


class DailyMode(Mode):
    """It counts as it is played: in totals, in a streak, and in each server where it was opened."""

    async def with_outcome(self, connection: Connection, session: GameSession) -> GameSession:
        if session.contest and (session.has_ended or has_just_scored(session)):
            return await with_day(connection, session, session.contest)
        return session

    def is_one_write(self, change: Change) -> bool:
        return False

    async def record(self, connection: Connection, change: Change) -> GameSession:
        before = change.before.stored
        session = change.after
        if session.stored.has_moved and not before.has_moved:
            session = await streaks.recount(connection, session)
        await super().record(connection, change)
        await _rank(connection, before, session)
        return session

    async def note_help(self, connection: Connection, session: GameSession) -> None:
        if counted := await game_queries.load(connection, session.stored.id):
            await _rank(connection, session.stored, replace(session, stored=counted))


async def _rank(connection: Connection, before: StoredGame, session: GameSession) -> None:
    assert session.contest
    stored = session.stored
    has_scored = league.points_for_cards(stored.best.home) > league.points_for_cards(before.best.home)
    is_news = not before.has_moved or stored.is_finished or has_scored
    if not stored.has_moved or (stored.ranking == before.ranking and not is_news):
        return
    guild_ids = [guild_id for guild_id, _ in await daily_queries.rank(connection, stored)]
    if is_news or session.now > session.contest.deadline - _LAST_SECONDS:
        await server_queries.lock(connection, guild_ids)
        for guild_id in guild_ids:
            await league.attempt_changed(
                connection, guild_id, session.contest.daily.day, stored.player_id, session.now
            )
