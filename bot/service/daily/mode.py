"""An attempt at a daily. Only its deadline ends a daily, so its crowd need not queue for one lock."""

from dataclasses import replace

from bot.db.database import Connection
from bot.model.game import StoredGame
from bot.model.session import GameSession
from bot.model.stars import stars_of
from bot.service.daily import league, streaks
from bot.service.daily.day_result import has_just_scored, is_at_dead_end, with_day
from bot.service.daily.queries import dailies as daily_queries
from bot.service.games import queries as game_queries
from bot.service.mode import Change, Mode
from bot.service.servers import queries as server_queries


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
    stored = session.stored
    is_news = not before.has_moved or stored.is_finished or _as_posted(stored) != _as_posted(before)
    if not stored.has_moved or (stored.ranking == before.ranking and not is_news):
        return
    entries = await daily_queries.rank(connection, stored)
    if is_news:
        await server_queries.lock(connection, [entry.guild_id for entry in entries])
        for entry in entries:
            await league.attempt_changed(connection, session, entry)


def _as_posted(stored: StoredGame) -> tuple[object, ...]:
    """All that a post says of an attempt that goes on. Only at a dead end does it give the figures."""
    return stars_of(stored), is_at_dead_end(stored) and stored.ranking
