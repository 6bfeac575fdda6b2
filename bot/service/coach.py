"""Hints and analysis for a stored game. They are counted on it before they are shown."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.records import Actor, Table, WinningLine
from bot.service.analysis import Analysis, analyse
from bot.service.context import Context
from bot.service.lobby import Lobby
from bot.service.play import Play, Ref
from bot.service.workers import Busy
from bot.store import games
from engine.coach.hints import Hint, hint
from engine.coach.solver import Solution
from engine.game import Game
from engine.position import Position

MAX_ANALYSES = 8
_HINT_SECONDS = 20


class Step(NamedTuple):
    """A place on a winning line: `game` stands there, and can redo the rest."""

    table: Table
    line: WinningLine
    game: Game
    number: int
    steps: int


class Coach:
    def __init__(self, context: Context, play: Play, lobby: Lobby) -> None:
        self._context, self._play, self._lobby = context, play, lobby
        self._searching: set[int] = set()
        self._analyses = 0

    @contextmanager
    def searching(self, actor: Actor) -> Iterator[None]:
        if actor.id in self._searching:
            raise Refusal("I'm still working on your last request. One at a time, please.")
        self._searching.add(actor.id)
        try:
            yield
        finally:
            self._searching.discard(actor.id)

    async def find_hint(self, actor: Actor, table: Table) -> Hint:
        with self.searching(actor):
            return await self._context.quick_workers.run(_HINT_SECONDS, hint, table.game.view)

    async def count_hint(self, actor: Actor, table: Table) -> Table:
        """Raises Stale if the game has moved on while the hint was being found."""
        async with self._context.database.write() as connection:
            await games.count_hint(connection, table.saved)
        return await self._play.in_play(actor, Ref(table.saved.id, table.saved.revision))

    async def analyse(
        self, actor: Actor, table: Table, progress: Callable[[int], Awaitable[None]]
    ) -> Analysis:
        """`progress` is told before each search how many have been made."""
        require_unlocked(table, "Analysis")
        if table.game.view.won:
            raise Refusal("This game is won already: every card is home.")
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
            raise Refusal("A newer analysis has replaced this one. Ask again with `/analyze`.")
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
                "You have played on since this analysis, so I changed nothing. Ask again with `/analyze`."
            )
        if table.is_sealed:
            return await self._lobby.branch(actor, table, game, analyses=1)
        if table.contest and number:
            raise Refusal("In a challenge you play each move yourself.")
        return await self._play.advance(actor, table, [game])

    async def _keep(self, table: Table, analysis: Analysis) -> None:
        saved = table.saved
        told_anything = analysis.last_won is not None or analysis.first_lost is not None
        async with self._context.database.transaction() as connection:
            if not await games.count_analysis(connection, saved, int(told_anything and not table.is_sealed)):
                raise Refusal(
                    "The game moved on while I was thinking, so my answer no longer fits. Ask again."
                )
            if analysis.last_won is not None:
                await games.keep_line(
                    connection, saved.id, WinningLine(saved.revision, analysis.last_won, analysis.winning_log)
                )


def require_unlocked(table: Table, what: str) -> None:
    if table.is_secret and table.contest:
        raise Refusal(
            f"{what} is locked while this deal is secret. It opens by <t:{table.contest.deadline}:f>."
        )
