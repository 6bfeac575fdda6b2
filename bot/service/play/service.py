"""Playing a game. Every change is checked, committed, and only then handed back to be shown."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.game import GameState, StoredGame
from bot.model.player import NOBODY, Actor
from bot.model.server import Server
from bot.model.session import GameSession
from bot.service.context import Context
from bot.service.games import progress, start
from bot.service.games import queries as game_queries
from bot.service.games.allowance import peeks_for
from bot.service.games.permissions import Permission, require
from bot.service.games.refs import CURRENT, GameOver, NoGame, Ref, Stale
from bot.service.games.secrecy import require_unlocked
from bot.service.mode import Change
from bot.service.play.modes import mode_of
from bot.service.players.queries import players as player_queries
from engine import actions
from engine.autoplay import can_finish
from engine.coach.lines import next_on_line
from engine.errors import GameError
from engine.game import Game
from engine.moves import Move
from engine.notation.chains import Chain
from engine.notation.intents import MoveIntent
from engine.phrases import phrase

# A chain can hold hundreds of moves, and other players' presses must not wait for all of it.
_MOVES_AT_A_TIME = 20
# So that no deadline slips between a last Finish and the close that follows it.
_CLOSING_SECONDS = 10


class Played(NamedTuple):
    """How far a chain of typed moves got."""

    session: GameSession
    played_count: int
    asked: int
    stopped_by: GameError | None
    stopped_at: int  # the place of the last move that was tried


class Play:
    """Every change that a player can make to a game."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def session(self, actor: Actor, ref: Ref = CURRENT) -> GameSession:
        """Load a table for someone. Raises Stale if it is not as they saw it."""
        server = await self._context.server(actor.guild_id)
        async with self._context.database.read() as connection:
            session = await self._load(connection, actor, ref.game_id, server)
        if ref.revision not in (None, session.stored.revision):
            raise Stale(session)
        return session

    async def current_id(self, actor: Actor) -> int | None:
        """Of the game that this person's commands act on here."""
        async with self._context.database.read() as connection:
            session = await _current(connection, actor, self._context.clock())
        return session.stored.id if session else None

    async def make_current(self, actor: Actor, session: GameSession) -> bool:
        """Let commands act on a table that is being shown. True if they acted on another game before."""
        return await mode_of(session).make_current(self._context, session, actor)

    async def move(self, actor: Actor, ref: Ref, move: Move) -> GameSession:
        """Play one move, with the automatic ones that follow it."""
        session = await self.in_play(actor, ref)
        return await self.advance(
            actor, session, [session.game.act([move], automatic=session.player.autoplay)]
        )

    async def combine(
        self, actor: Actor, ref: Ref, moves: Sequence[Move], *, then_draws: bool
    ) -> GameSession:
        """Play several moves as one action."""
        session = await self.in_play(actor, ref)
        game = session.game
        automatic = session.player.autoplay
        if then_draws:
            return await self.advance(
                actor, session, [actions.draw_until_playable(game, automatic=automatic, after=moves)]
            )
        return await self.advance(actor, session, [game.act(moves, automatic=automatic)])

    async def play_intents(self, actor: Actor, session: GameSession, intents: Sequence[MoveIntent]) -> Played:
        """Play typed moves in order, until one fails."""
        return await self._play_chain(
            actor, session, Chain(session.game, intents, automatic=session.player.autoplay)
        )

    async def draw_until_playable(self, actor: Actor, ref: Ref) -> GameSession:
        session = await self.in_play(actor, ref)
        return await self.advance(
            actor, session, [actions.draw_until_playable(session.game, automatic=session.player.autoplay)]
        )

    async def follow_guide(self, actor: Actor, ref: Ref) -> GameSession:
        """Play the next step of the winning line that the table is showing."""
        session = await self.in_play(actor, ref)
        if not session.stored.coach.guided or not (
            action := next_on_line(session.game, session.stored.coach.guide)
        ):
            raise Refusal(phrase("I know no win from here yet. /analyze looks for one."))
        return await self.advance(actor, session, [session.game.act(action)])

    async def finish(self, actor: Actor, ref: Ref) -> GameSession:
        session = await self.in_play(actor, ref)
        return await self.advance(actor, session, [actions.finish(session.game)])

    async def finish_before_closes(self) -> None:
        """Press Finish for whoever has left it showing in a contest that is about to close."""
        async with self._context.database.read() as connection:
            sessions = await game_queries.open_at_close(connection, self._context.clock() + _CLOSING_SECONDS)
        for session in sessions:
            await asyncio.sleep(0)
            if session.contest and can_finish(session.game.view):
                in_time = replace(session, now=min(self._context.clock(), session.contest.deadline - 1))
                won = progress.advanced(in_time, [actions.finish(session.game)])
                with suppress(Refusal):
                    await self._commit(NOBODY, in_time, won)

    async def undo(self, actor: Actor, ref: Ref, steps: int = 1) -> GameSession:
        return await self._travel(actor, ref, lambda game: game.undo(steps))

    async def redo(self, actor: Actor, ref: Ref, steps: int = 1) -> GameSession:
        return await self._travel(actor, ref, lambda game: game.redo(steps), is_redo=True)

    async def to_restart(self, actor: Actor, ref: Ref) -> GameSession:
        """Load a table that this person may restart."""
        session = await self._unsealed(actor, ref)
        require(Permission.MOVE if session.has_ended else Permission.DIRECT, session, actor)
        # One that would pass an allowance has a question of its own, so it must not be asked about twice.
        peeks_for(session, session.game.rewind())
        return session

    async def restart(self, actor: Actor, ref: Ref) -> GameSession:
        session = await self.to_restart(actor, ref)
        if not session.game.done and not session.has_ended:
            return session
        # Redo all must lead back to here, and not on through moves that had been taken back.
        deal = replace(session.game, undone="").rewind()
        if session.has_ended:
            deal = replace(deal, undone="")
        return await self.advance(actor, session, [deal])

    async def resign(self, actor: Actor, ref: Ref) -> GameSession:
        session = await self.in_play(actor, ref)
        require(Permission.DIRECT, session, actor)
        return await self._commit(actor, session, replace(session.stored, state=GameState.RESIGNED))

    async def in_play(self, actor: Actor, ref: Ref) -> GameSession:
        """Load a table on which this person may move now."""
        session = await self._unsealed(actor, ref)
        if session.has_ended:
            raise GameOver(session)
        return session

    async def advance(
        self,
        actor: Actor,
        session: GameSession,
        path: Sequence[Game],
        *,
        guide: str = "",
        is_redo: bool = False,
    ) -> GameSession:
        """Take a table through these positions. The write fails if it is no longer as it was read.

        A game that has ended keeps its record, so from there a new game of its deal is begun. `guide` is a
        winning log for the table to show from then on.
        """
        require(Permission.MOVE, session, actor)
        if session.is_sealed:
            raise GameOver(session)
        if any(
            (game.variant, game.seed) != (session.stored.deal.variant, session.stored.deal.seed)
            for game in path
        ):
            raise ValueError("a game cannot move to a position of another deal")
        if session.has_ended:
            return await start.branch(self._context, actor, session, path[-1], guide=guide)
        mode_of(session).check(session, actor, path[-1], is_redo=is_redo, is_guided=bool(guide))
        stored = progress.advanced(session, path)
        if guide:
            stored = replace(stored, coach=stored.coach._replace(guide=guide, guided=True))
        return await self._commit(actor, session, stored, is_redo)

    async def export(self, actor: Actor) -> GameSession:
        """A table whose record its player may have."""
        session = await self.session(actor, CURRENT)
        require_unlocked(session, phrase("Export"))
        return session

    async def _play_chain(self, actor: Actor, session: GameSession, chain: Chain) -> Played:
        path: list[Game] = []
        error = None
        try:
            for game in chain:
                mode_of(session).check(session, actor, game)
                path.append(game)
                if len(path) % _MOVES_AT_A_TIME == 0:
                    await asyncio.sleep(0)
        except GameError as refusal:
            error = refusal
        if path:
            session = await self.advance(actor, session, path)
        return Played(session, len(path), chain.length, error, chain.place)

    async def _travel(
        self, actor: Actor, ref: Ref, step: Callable[[Game], Game], *, is_redo: bool = False
    ) -> GameSession:
        session = await self._unsealed(actor, ref)
        can_reopen = session.stored.state == GameState.WON and mode_of(session).can_take_back_a_win
        if session.has_ended and not can_reopen:
            raise GameOver(session)
        return await self.advance(actor, session, [step(session.game)], is_redo=is_redo)

    async def _unsealed(self, actor: Actor, ref: Ref) -> GameSession:
        session = await self.session(actor, ref)
        require(Permission.MOVE, session, actor)
        if (
            ref.revision is None
            and not session.has_ended
            and not mode_of(session).is_in_sight(session, actor)
        ):
            raise Stale(session)
        if session.is_sealed:
            raise GameOver(session) if ref.revision is None else Stale(session)
        return session

    async def _load(
        self, connection: Connection, actor: Actor, game_id: int | None, server: Server | None
    ) -> GameSession:
        now = self._context.clock()
        if game_id is None:
            session = await _current(connection, actor, now)
            if not session:
                raise NoGame(phrase("You have no game yet."))
        else:
            session = await game_queries.session(connection, game_id, now)
            if not session:
                raise NoGame.lost()
        session = await mode_of(session).load(connection, replace(session, server=server), actor)
        require(Permission.LOOK, session, actor)
        return await mode_of(session).with_outcome(connection, session)

    async def _commit(
        self, actor: Actor, session: GameSession, stored: StoredGame, is_redo: bool = False
    ) -> GameSession:
        """Store a game's next revision, with all that follows from it."""
        stored = replace(
            stored,
            revision=self._context.next_revision(session.stored),
            played_at=int(session.now),
            came_from=session.game.action_count,
        )
        change = Change(
            actor, session, replace(session, stored=stored, best_before=session.stored.best.home), is_redo
        )
        mode = mode_of(session)
        if mode.is_one_write(change):
            async with self._context.database.write() as connection:
                await self._save(connection, change)
            return change.after
        async with self._context.database.transaction() as connection:
            change = change._replace(after=await mode.lock(connection, change))
            await self._save(connection, change)
            return await mode.with_outcome(connection, await mode.record(connection, change))

    async def _save(self, connection: Connection, change: Change) -> None:
        """Raises Stale if another press, or its contest's close, came first."""
        actor, before, after, _ = change
        is_too_late = after.contest and not after.in_live_contest
        if is_too_late or not await game_queries.save(connection, after.stored, before.stored.revision):
            raise Stale(await self._load(connection, actor, after.stored.id, after.server))


async def _current(connection: Connection, actor: Actor, now: float) -> GameSession | None:
    """The shared table that the player last pressed, in its own channel. Otherwise their own game."""
    own = await game_queries.current_session(connection, actor.id, now)
    player = own.player if own else await player_queries.load(connection, actor.id)
    if player.shared_game:
        pressed = await game_queries.session(connection, player.shared_game, now)
        if pressed and pressed.stored.shared_in == actor.channel_id:
            return pressed
    return own
