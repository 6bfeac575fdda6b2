"""What differs by how a game is played. This is solo play, and each other mode overrides what it must."""

from dataclasses import replace
from typing import NamedTuple

from bot.db.database import Connection
from bot.model.calendar import Calendar
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.service.context import Context
from bot.service.games import start
from bot.service.players.queries import players as player_queries
from bot.service.stats import scoring
from engine.game import Game


class Change(NamedTuple):
    """What one action of a person does to a game."""

    actor: Actor
    before: GameSession
    after: GameSession
    is_redo: bool = False

    @property
    def is_scored(self) -> bool:
        return scoring.is_scored(self.before.stored, self.after.stored)


class Mode:
    """Every method that takes a connection runs in its caller's transaction."""

    can_take_back_a_win = True

    async def load(self, connection: Connection, session: GameSession, actor: Actor) -> GameSession:
        """Complete a table that has just been read for this person."""
        if actor.name and actor.id == session.stored.player_id and actor.name != session.stored.owner.name:
            return replace(session, stored=session.stored.named(actor.name))
        return session

    async def with_outcome(self, connection: Connection, session: GameSession) -> GameSession:
        """Add whatever a table needs to say how its players did."""
        return session

    async def make_current(self, context: Context, session: GameSession, actor: Actor) -> bool:
        """Let the person's commands act on this table. True if they acted on another game before."""
        return await start.make_current(context, session) is not session

    def is_in_sight(self, session: GameSession, actor: Actor) -> bool:
        """Whether a command would be played on a position that its player has seen."""
        return True

    def check(
        self,
        session: GameSession,
        actor: Actor,
        game: Game,
        *,
        is_redo: bool = False,
        is_guided: bool = False,
    ) -> None:
        """Refuse to go to this position, if this person may not."""

    def is_one_write(self, change: Change) -> bool:
        """Whether only the game's own row changes, so that `lock` and `record` can be skipped."""
        return not change.is_scored

    async def lock(self, connection: Connection, change: Change) -> GameSession:
        """Take the locks that come before the game's, and give the changed table with what they guard."""
        after = change.after
        # Totals that are read, changed and written back need their player's lock.
        if change.is_scored and scoring.is_milestone(change.before.stored, after.stored):
            return replace(after, player=await player_queries.lock(connection, after.stored.player_id))
        return after

    async def record(self, connection: Connection, change: Change) -> GameSession:
        """Store all that follows from a change that has been saved."""
        after = change.after
        if change.is_scored:
            day = (after.contest and after.contest.day) or Calendar.of(after.server).day_of(after.now)
            await scoring.score(connection, change.actor.guild_id, change.before.stored, after.stored, day)
        return after

    async def note_help(self, connection: Connection, session: GameSession) -> None:
        """Help has been counted on this game, which goes on."""
