"""Hints and analysis for a stored game. They are counted on it before they are shown."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from dataclasses import replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.records import Actor, Table, WinningLine
from bot.service.analysis import Analysis, analyse
from bot.service.context import Context
from bot.service.kinds import kind_of
from bot.service.lobby import Lobby
from bot.service.play import NotYours, Play, Ref
from bot.service.secrecy import require_unlocked as require_unlocked
from bot.service.workers import Busy
from bot.store import games
from engine.coach.hints import Hint, hint
from engine.coach.solver import Solution
from engine.game import Game
from engine.phrases import phrase
from engine.position import Position

MAX_ANALYSES = 8
_HINT_SECONDS = 20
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
        self._context, self._play, self._lobby = context, play, lobby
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
        self, actor: Actor, ref: Ref, turn: AbstractAsyncContextManager[object] = _NO_TURN
    ) -> AsyncIterator[tuple[Table, Hint]]:
        """Load, search and count. The player's `turn` is let go for the search, and held for the showing."""
        async with turn:
            table = await self._play.in_play(actor, ref)
        found = await self._search(actor, table)
        async with turn:
            yield await self.count_hint(actor, table), found

    async def find_hint(self, actor: Actor, table: Table) -> Hint:
        """For a caller that has the table already. The hint is counted all the same."""
        async with self.hint(actor, Ref(table.saved.id, table.saved.revision)) as (_, found):
            return found

    async def count_hint(self, actor: Actor, table: Table) -> Table:
        """Raises Stale if the game has moved on while the hint was being found."""
        ref = Ref(table.saved.id, table.saved.revision)
        table = await self._play.in_play(actor, ref)
        saved = table.saved
        if saved.hinted_revision == saved.revision:
            return table
        async with self._context.database.transaction() as connection:
            if await games.count_hint(connection, saved):
                await games.spread_help(connection, saved, table.now)
                if table.contest:
                    counted_on = replace(table, saved=replace(saved, hints=saved.hints + 1))
                    await kind_of(table.contest).changed(connection, saved, counted_on, table.contest)
        return await self._play.in_play(actor, ref)

    async def _search(self, actor: Actor, table: Table) -> Hint:
        with self.searching(actor):
            return await self._context.quick_workers.run(_HINT_SECONDS, hint, table.game.view)

    async def analyse(
        self, actor: Actor, table: Table, progress: Callable[[int], Awaitable[None]]
    ) -> Analysis:
        """`progress` is told before each search how many have been made."""
        if table.saved.player_id != actor.id:
            raise NotYours(table)
        require_unlocked(table, phrase("Analysis"))
        if table.game.view.won:
            raise Refusal(phrase("This game is won already: every card is home."))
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
                analysis = await analyse(table.game, solve)
        finally:
            self._analyses -= 1
        await self._keep(table, analysis)
        return analysis

    async def step(self, actor: Actor, ref: Ref, number: int) -> Step:
        """The line stays readable while the player follows it on their own table."""
        table = await self._play.table(actor, Ref(ref.game_id))
        async with self._context.database.read() as connection:
            line = await games.line(connection, table.saved.id)
        if not line or line.revision != ref.revision:
            raise Refusal(phrase("A newer analysis has replaced this one. Ask again with /analyze."))
        won = replace(table.game, done=line.log, undone="")
        steps = len(won.actions) - line.start
        number = min(max(number, 0), steps)
        return Step(table, line, won.rewind(line.start + number), number, steps)

    async def go_to(self, actor: Actor, ref: Ref, number: int) -> Table:
        """Put the game at a place on its winning line. A contest's that is over goes on as a new game."""
        table, line, game, number, _ = await self.step(actor, ref, number)
        game = replace(game, undone="") if number else table.game.rewind(line.start)
        if table.saved.revision != line.revision:
            raise Refusal(
                phrase(
                    "You have played on since this analysis, so I changed nothing. Ask again with /analyze."
                )
            )
        if table.is_sealed:
            return await self._lobby.branch(actor, table, game)
        if table.contest and number:
            raise Refusal(phrase("In a challenge you play each move yourself."))
        return await self._play.advance(actor, table, [game])

    async def _keep(self, table: Table, analysis: Analysis) -> None:
        saved = table.saved
        told_anything = analysis.last_won is not None or analysis.first_lost is not None
        async with self._context.database.transaction() as connection:
            if told_anything:
                await games.spread_help(connection, saved, self._context.clock())
            if told_anything and table.is_sealed:
                await games.count_late_help(connection, saved)
            elif not await games.count_analysis(connection, saved, int(told_anything)):
                raise Refusal(
                    phrase("The game moved on while I was thinking, so my answer no longer fits. Ask again.")
                )
            if analysis.last_won is not None:
                await games.keep_line(
                    connection, saved.id, WinningLine(saved.revision, analysis.last_won, analysis.winning_log)
                )
