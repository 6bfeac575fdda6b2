"""Hints and analysis for a stored game. They are counted on it before they are shown."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.game import WinningLine
from bot.model.player import Actor
from bot.model.session import Table
from bot.service.coach.analysis import Analysis, analyse, what_holds
from bot.service.context import Context
from bot.service.games import queries as game_queries
from bot.service.games.allowance import require_hint, require_no_loss_of_points
from bot.service.games.permissions import Right, require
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
from engine.coach.endgame import sure_win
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
_ON_THE_LINE = phrase("It is the next step of a line that wins.")
_NO_TURN = nullcontext()


class Step(NamedTuple):
    """A place on a winning line: `game` stands there, and can redo the rest."""

    table: Table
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
        turn: AbstractAsyncContextManager[object] = _NO_TURN,
        *,
        is_sure: bool = True,
    ) -> AsyncIterator[tuple[Table, Hint]]:
        """Find a hint, and count it if it is news. Unless the player `is_sure`, it may cost no points.

        The player's `turn` is let go for the search, and held for the showing.
        """
        async with turn:
            table = await self._play.in_play(actor, ref)
        found, is_help = await self._search(actor, table)
        async with turn:
            if is_help and is_news(table, found):
                if not is_sure:
                    require_no_loss_of_points(table)
                yield await self.count_hint(actor, table), found
            else:
                yield await self._play.in_play(actor, Ref(table.saved.id, table.saved.revision)), found

    async def count_hint(self, actor: Actor, table: Table) -> Table:
        """Count a hint on its game. Raises Stale if the game has moved on while the hint was being found."""
        ref = Ref(table.saved.id, table.saved.revision)
        table = await self._play.in_play(actor, ref)
        saved = table.saved
        if saved.hinted_revision == saved.revision:
            return table
        require(Right.MOVE, table, actor)
        require_hint(table)
        async with self._context.database.transaction() as connection:
            await count_help(connection, table, Help.HINT)
        return await self._play.in_play(actor, ref)

    async def _search(self, actor: Actor, table: Table) -> tuple[Hint, bool]:
        """The hint, and whether it tells the player anything that their table does not."""
        game = table.game
        saved = table.saved
        if finishing_moves(game.view):
            return hint(game.view), False
        if moves := sure_win(game):
            return Hint(moves[0], phrase("The win is certain from here, so Finish wins.")), False
        # The solver would tell whether the puzzle can still be won, which its only move does not.
        if game.is_puzzle and (move := _only_move(game.view)) and not is_stuck(table):
            return Hint(move, phrase("It is the only move.")), False
        if action := next_on_line(game, saved.guide):
            return Hint(action[0], _ON_THE_LINE), not saved.guided
        with self.searching(actor):
            if not game.view.cards_unseen and not is_stuck(table):
                return await self._solve(table)
            found = await self._context.quick_workers.run(_HINT_SECONDS, hint, game.view)
        return found, found.move is not None

    async def _solve(self, table: Table) -> tuple[Hint, bool]:
        """A hint from the solver, which is no peek once every card has been seen."""
        game = table.game
        solution, instead = await self._context.quick_workers.run(
            _HINT_SECONDS, open_hint, game, _SOLVER_SECONDS
        )
        if instead:
            return instead, instead.move is not None or solution.verdict == Verdict.LOST
        # The line is kept, because one found afresh at each step might lead round in a circle.
        line = with_line(game, solution.moves).done
        async with self._context.database.write() as connection:
            await game_queries.annotate(connection, table.saved, guide=line, guided=False)
        return Hint(solution.moves[0], _ON_THE_LINE), True

    async def prove_dead_end(self, table: Table) -> Table | None:
        """Finish a proof that was too long for a press. None unless it holds, and the game is still there."""
        workers = self._context.slow_workers
        if not await workers.run(_PROOF_SECONDS, dead_end_verdict, table.game.view, PATIENT_STATES):
            return None
        saved = replace(table.saved, dead_from=len(table.saved.done))
        async with self._context.database.write() as connection:
            is_current = await game_queries.annotate(connection, saved, dead_from=saved.dead_from)
        return replace(table, saved=saved) if is_current else None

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
        self, actor: Actor, table: Table, progress: Callable[[int], Awaitable[None]]
    ) -> Analysis:
        """Find out whether a game can still be won. `progress` is told how many searches have been made."""
        require(Right.MOVE, table, actor)
        if not may_analyse(table) and table.saved.is_puzzle:
            raise Refusal(phrase("In a contest, the answer opens once your attempt has ended."))
        if not may_analyse(table):
            require_unlocked(table, phrase("Analysis"))
        if table.game.view.won:
            raise Refusal(phrase("This game is won already: every card is home."))
        saved = table.saved
        earlier = await self.kept(table)
        known = earlier and what_holds(earlier, table.game)
        is_repeat = bool(earlier and earlier.verdict and earlier.played == saved.done)
        if not is_repeat:
            require_hint(table)
        if earlier and known and (is_repeat or known.verdict != Verdict.UNKNOWN):
            await self.keep(table, known.as_line(saved, earlier.looked_harder), is_help=not is_repeat)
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
                    table.game, solve, partial(self._context.slow_workers.run, _PROOF_SECONDS), known
                )
        finally:
            self._analyses -= 1
        await self.keep(table, analysis.as_line(saved), is_help=analysis.tells_anything)
        return analysis

    async def verdict(self, actor: Actor, ref: Ref) -> tuple[Table, Analysis]:
        """An analysis again, with the table as it was analysed."""
        table, line = await self.line(actor, ref)
        if not line.verdict:
            raise _outdated()
        analysed = replace(
            table, saved=replace(table.saved, done=line.played, undone="", revision=line.revision)
        )
        return analysed, what_holds(line, analysed.game)

    async def step(self, actor: Actor, ref: Ref, number: int) -> Step:
        """The line stays readable while the player follows it on their own table."""
        table, line = await self.line(actor, ref)
        won = table.saved.with_log(line.log)
        steps = won.action_count - line.start
        number = min(max(number, 0), steps - 1)
        return Step(table, line, won.rewind(line.start + number), number, steps)

    async def go_to(self, actor: Actor, ref: Ref, number: int) -> Table:
        """Put the game at a place on its winning line. One that has ended goes on as a new game."""
        table, line, game, number, _ = await self.step(actor, ref, number)
        game = replace(game, undone="")
        own = table.game
        if not number and own.rewind(line.start).done == game.done:
            game = own.rewind(line.start)
        # Nothing is lost by leaving a position that was analysed, or that the line itself passes through.
        is_known = leads_to(own.done, line.played) or next_on_line(own, line.log)
        if table.saved.revision != line.revision and not is_known and not table.has_ended:
            raise Refusal(
                phrase(
                    "You have played on since this analysis, so I changed nothing. Ask again with /analyze."
                )
            )
        if game.is_too_long:
            raise Refusal(
                phrase("That would take this game past {most} moves, which is its limit.", most=MAX_MOVES)
            )
        if table.is_sealed:
            return await self._lobby.branch(actor, table, game, guide=line.log)
        if table.contest and number:
            raise Refusal(phrase("In a challenge you play each move yourself."))
        return await self._play.advance(actor, table, [game], guide="" if table.contest else line.log)

    async def kept(self, table: Table) -> WinningLine | None:
        async with self._context.database.read() as connection:
            return await game_queries.line(connection, table.saved.id)

    async def line(self, actor: Actor, ref: Ref) -> tuple[Table, WinningLine]:
        """The table as it is now, and the analysis that was made at this revision."""
        table = await self._play.table(actor, Ref(ref.game_id))
        line = await self.kept(table)
        if not line or line.revision != ref.revision:
            raise _outdated()
        return table, line

    async def keep(self, table: Table, line: WinningLine, *, is_help: bool) -> None:
        """Store what an analysis found, unless the game has moved on."""
        async with self._context.database.transaction() as connection:
            if is_help:
                fits = await count_help(connection, replace(table, now=self._context.clock()), Help.ANALYSIS)
            else:
                fits = await game_queries.count_analysis(connection, table.saved, 0)
            if not fits:
                raise Refusal(
                    phrase("The game moved on while I was thinking, so my answer no longer fits. Ask again.")
                )
            await game_queries.keep_line(connection, table.saved.id, line)


def _only_move(view: View) -> Move | None:
    ordinary, other = choices(view)
    moves = ordinary + distinct(view, other, ordinary)
    if view.can_draw:
        moves.append(DRAW)
    return moves[0] if len(moves) == 1 else None


def _outdated() -> Refusal:
    return Refusal(phrase("A newer analysis has replaced this one. Ask again with /analyze."))
