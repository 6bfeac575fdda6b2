"""Hints and analysis for a stored game. They are counted on it before they are shown."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.game import WinningLine
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.service.coach.analysis import Analysis, analyse, what_holds
from bot.service.context import Context
from bot.service.games import queries as game_queries
from bot.service.games.allowance import require_hint, require_no_loss_of_stars
from bot.service.games.permissions import Permission, require
from bot.service.games.progress import is_stuck
from bot.service.games.refs import Ref
from bot.service.games.secrecy import may_analyse, require_unlocked
from bot.service.play.assists import Help, count_help, is_news
from bot.service.play.lobby import Lobby
from bot.service.play.service import Play
from bot.workers.pool import Busy
from bot.workers.searches import Hindsight, open_hint, play_the_hints
from engine.autoplay import finishing_moves
from engine.choices import choices, distinct
from engine.coach.hints import Hint, hint
from engine.coach.lines import next_on_line, with_line
from engine.coach.solver import Solution, Verdict
from engine.game import MAX_MOVES, Game, leads_to
from engine.moves import DRAW, Move
from engine.phrases import phrase
from engine.position import Position, View
from engine.search.progress import PATIENT_STATES, dead_end_verdict

MAX_ANALYSES = 8
_HINT_SECONDS = 20
_SOLVER_SECONDS = 2
_PROOF_SECONDS = 60
_ON_THE_LINE = phrase("It leads to a win.")
_NO_LOCK = nullcontext()


class Step(NamedTuple):
    """A place on a winning line: `game` stands there, and can redo the rest."""

    session: GameSession
    line: WinningLine
    game: Game
    number: int
    steps: int


class Coach:
    """Runs a player's searches, one at a time."""

    def __init__(self, context: Context, play: Play, lobby: Lobby) -> None:
        self._context = context
        self._play = play
        self._lobby = lobby
        self._searching: set[int] = set()
        self._analyses = 0

    @contextmanager
    def searching(self, actor: Actor) -> Iterator[None]:
        if actor.id in self._searching:
            raise Refusal(phrase("I'm still working on your last request. One at a time, please."))
        self._searching.add(actor.id)
        try:
            yield
        finally:
            self._searching.discard(actor.id)

    @asynccontextmanager
    async def hint(
        self,
        actor: Actor,
        ref: Ref,
        lock: AbstractAsyncContextManager[object] = _NO_LOCK,
        *,
        is_sure: bool = True,
    ) -> AsyncIterator[tuple[GameSession, Hint]]:
        """Find a hint, and count it if it is news. Unless the player `is_sure`, it may cost no stars.

        The player's `lock` is let go for the search, and held for the showing.
        """
        async with lock:
            session = await self._play.in_play(actor, ref)
        found, is_help = await self._search(actor, session)
        async with lock:
            if is_help and is_news(session, found):
                if not is_sure:
                    require_no_loss_of_stars(session)
                yield await self.count_hint(actor, session), found
            else:
                yield await self._play.in_play(actor, Ref(session.stored.id, session.stored.revision)), found

    async def count_hint(self, actor: Actor, session: GameSession) -> GameSession:
        """Count a hint on its game. Raises Stale if the game has moved on while the hint was being found."""
        ref = Ref(session.stored.id, session.stored.revision)
        session = await self._play.in_play(actor, ref)
        stored = session.stored
        if stored.coach.hinted_revision == stored.revision:
            return session
        require(Permission.MOVE, session, actor)
        require_hint(session)
        async with self._context.database.transaction() as connection:
            await count_help(connection, session, Help.HINT)
        return await self._play.in_play(actor, ref)

    async def count_the_channel(self, game_id: int) -> None:
        """Whatever a channel finds is help, in this game and in its player's others of the deal."""
        async with self._context.database.transaction() as connection:
            if own := await game_queries.session(connection, game_id, self._context.clock()):
                await count_help(connection, own, Help.THE_CHANNEL)

    async def _search(self, actor: Actor, session: GameSession) -> tuple[Hint, bool]:
        """The hint, and whether it tells the player anything that their table does not."""
        game = session.game
        stored = session.stored
        if finishing_moves(game.view):
            return hint(game.view), False
        # The solver would tell whether the puzzle can still be won, which its only move does not.
        if game.is_puzzle and (move := _only_move(game.view)) and not is_stuck(session):
            return Hint(move, phrase("It is the only move.")), False
        if action := next_on_line(game, stored.coach.guide):
            return Hint(action[0], _ON_THE_LINE), not stored.coach.guided
        with self.searching(actor):
            if not game.view.cards_unseen and not is_stuck(session):
                return await self._solve(session)
            found = await self._context.hint_workers.run(_HINT_SECONDS, hint, game.view)
        return found, found.move is not None

    async def _solve(self, session: GameSession) -> tuple[Hint, bool]:
        """A hint from the solver, which is no peek once every card has been seen."""
        game = session.game
        solution, instead = await self._context.hint_workers.run(
            _HINT_SECONDS, open_hint, game, _SOLVER_SECONDS
        )
        if instead:
            return instead, instead.move is not None or solution.verdict == Verdict.LOST
        # The line is kept, because one found afresh at each step might lead round in a circle.
        line = with_line(game, solution.moves).done
        async with self._context.database.write() as connection:
            await game_queries.annotate(connection, session.stored, guide=line, guided=False)
        return Hint(solution.moves[0], _ON_THE_LINE), True

    async def prove_dead_end(self, session: GameSession) -> GameSession | None:
        """Finish a proof that was too long for a press. None unless it holds, and the game is still there."""
        workers = self._context.slow_workers
        if not await workers.run(_PROOF_SECONDS, dead_end_verdict, session.game.view, PATIENT_STATES):
            return None
        stored = replace(
            session.stored, coach=session.stored.coach._replace(dead_from=len(session.stored.done))
        )
        async with self._context.database.write() as connection:
            is_current = await game_queries.annotate(connection, stored, dead_from=stored.coach.dead_from)
        return replace(session, stored=stored) if is_current else None

    async def hindsight(self, game: Game, analysis: Analysis) -> Hindsight | None:
        """What the hints would have made of the last position that could be won."""
        if analysis.last_won is None or analysis.verdict == Verdict.WINNABLE:
            return None
        there = analysis.parting(game).game
        with suppress(Refusal):
            return await self._context.slow_workers.run(
                _PROOF_SECONDS, play_the_hints, there, _SOLVER_SECONDS
            )
        return None

    async def analyse(
        self, actor: Actor, session: GameSession, progress: Callable[[int], Awaitable[None]]
    ) -> Analysis:
        """Find out whether a game can still be won. `progress` is told how many searches have been made."""
        require(Permission.MOVE, session, actor)
        if not may_analyse(session) and session.stored.is_puzzle:
            raise Refusal(phrase("You can see the answer once you have ended your try."))
        if not may_analyse(session):
            require_unlocked(session, phrase("Analysis"))
        if session.game.view.won:
            raise Refusal(phrase("This game is won already: every card is home."))
        stored = session.stored
        earlier = await self.kept(session)
        known = earlier and what_holds(earlier, session.game)
        is_repeat = bool(earlier and earlier.verdict and earlier.played == stored.done)
        if not is_repeat:
            require_hint(session)
        if earlier and known and (is_repeat or known.verdict != Verdict.UNKNOWN):
            await self.keep(session, known.as_line(stored, earlier.looked_harder), is_help=not is_repeat)
            return known
        if self._analyses >= MAX_ANALYSES:
            raise Busy
        searches = 0

        async def solve(position: Position, seconds: float) -> Solution:
            nonlocal searches
            await progress(searches)
            searches += 1
            return await self._context.solve(position, seconds)

        self._analyses += 1
        try:
            with self.searching(actor):
                analysis = await analyse(
                    session.game, solve, partial(self._context.slow_workers.run, _PROOF_SECONDS), known
                )
        finally:
            self._analyses -= 1
        await self.keep(session, analysis.as_line(stored), is_help=analysis.tells_anything)
        return analysis

    async def verdict(self, actor: Actor, ref: Ref) -> tuple[GameSession, Analysis]:
        """An analysis again, with the table as it was analysed."""
        session, line = await self.line(actor, ref)
        if not line.verdict:
            raise _outdated()
        analysed = replace(
            session, stored=replace(session.stored, done=line.played, undone="", revision=line.revision)
        )
        return analysed, what_holds(line, analysed.game)

    async def step(self, actor: Actor, ref: Ref, number: int) -> Step:
        """The line stays readable while the player follows it on their own table."""
        session, line = await self.line(actor, ref)
        won = session.stored.with_log(line.log)
        steps = won.action_count - line.start
        number = min(max(number, 0), steps - 1)
        return Step(session, line, won.rewind(line.start + number), number, steps)

    async def go_to(self, actor: Actor, ref: Ref, number: int) -> GameSession:
        """Put the game at a place on its winning line. One that has ended goes on as a new game."""
        session, line, game, number, _ = await self.step(actor, ref, number)
        game = replace(game, undone="")
        own = session.game
        if not number and own.rewind(line.start).done == game.done:
            game = own.rewind(line.start)
        # Nothing is lost by leaving a position that was analysed, or that the line itself passes through.
        is_known = leads_to(own.done, line.played) or next_on_line(own, line.log)
        if session.stored.revision != line.revision and not is_known and not session.has_ended:
            raise Refusal(
                phrase(
                    "You have played on since this analysis, so I changed nothing. Ask again with /analyze."
                )
            )
        if game.is_too_long:
            raise Refusal(
                phrase("That would take this game past {most} moves, which is its limit.", most=MAX_MOVES)
            )
        if session.is_sealed:
            return await self._lobby.branch(actor, session, game, guide=line.log)
        if session.contest and number:
            raise Refusal(phrase("In a challenge you play each move yourself."))
        return await self._play.advance(actor, session, [game], guide="" if session.contest else line.log)

    async def kept(self, session: GameSession) -> WinningLine | None:
        async with self._context.database.read() as connection:
            return await game_queries.line(connection, session.stored.id)

    async def line(self, actor: Actor, ref: Ref) -> tuple[GameSession, WinningLine]:
        """The table as it is now, and the analysis that was made at this revision."""
        session = await self._play.session(actor, Ref(ref.game_id))
        line = await self.kept(session)
        if not line or line.revision != ref.revision:
            raise _outdated()
        return session, line

    async def keep(self, session: GameSession, line: WinningLine, *, is_help: bool) -> None:
        """Store what an analysis found, unless the game has moved on."""
        async with self._context.database.transaction() as connection:
            if is_help:
                fits = await count_help(
                    connection, replace(session, now=self._context.clock()), Help.ANALYSIS
                )
            else:
                fits = await game_queries.count_analysis(connection, session.stored, 0)
            if not fits:
                raise Refusal(
                    phrase("The game moved on while I was thinking, so my answer no longer fits. Ask again.")
                )
            await game_queries.keep_line(connection, session.stored.id, line)


def _only_move(view: View) -> Move | None:
    ordinary, other = choices(view)
    moves = ordinary + distinct(view, other, ordinary)
    if view.can_draw:
        moves.append(DRAW)
    return moves[0] if len(moves) == 1 else None


def _outdated() -> Refusal:
    return Refusal(phrase("A newer analysis has replaced this one. Ask again with /analyze."))
