"""A game that everyone in a channel plays. It counts in nobody's totals."""

from dataclasses import replace

from bot.db.database import Connection
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.service.context import Context
from bot.service.games import queries as game_queries
from bot.service.games.progress import is_stuck
from bot.service.mode import Change, Mode
from bot.service.players.queries import players as player_queries
from bot.service.shared_tables import authors
from bot.service.shared_tables import queries as shared_queries
from engine.game import Game


class SharedMode(Mode):
    """Each action has an author, which decides who may take it back."""

    can_take_back_a_win = False

    async def load(self, connection: Connection, session: GameSession, actor: Actor) -> GameSession:
        return replace(session, shared=await shared_queries.load(connection, session.stored, actor))

    async def with_outcome(self, connection: Connection, session: GameSession) -> GameSession:
        if not (session.shared and session.stored.ever_won):
            return session
        record = await shared_queries.record_until(connection, session.stored)
        return replace(session, shared=replace(session.shared, record=record))

    async def make_current(self, context: Context, session: GameSession, actor: Actor) -> bool:
        async with context.database.read() as connection:
            if (await player_queries.load(connection, actor.id)).shared_game == session.stored.id:
                return False
        async with context.database.write() as connection:
            await player_queries.change(connection, actor.id, shared_game=session.stored.id)
            own = await game_queries.current_session(connection, actor.id, session.now)
        return own is not None and not own.has_ended

    def is_in_sight(self, session: GameSession, actor: Actor) -> bool:
        return authors.is_in_sight(session, actor)

    def check(
        self,
        session: GameSession,
        actor: Actor,
        game: Game,
        *,
        is_redo: bool = False,
        is_guided: bool = False,
    ) -> None:
        # At a dead end, anyone may rewind to where the analysis found a win.
        authors.check(session, actor, game, is_redo=is_redo, may_rewind=is_guided and is_stuck(session))

    def is_one_write(self, change: Change) -> bool:
        return False

    async def record(self, connection: Connection, change: Change) -> GameSession:
        return await authors.note(connection, change)
