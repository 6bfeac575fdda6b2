"""Can this still be won, and if not, where was it lost?"""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from bot.model.game import StoredGame, WinningLine
from bot.workers.searches import solve_briefly
from engine.coach.lines import carry_over, imitate, with_line
from engine.coach.parting import Parting, parting
from engine.coach.solver import Solution, Verdict
from engine.game import Game
from engine.moves import Move
from engine.position import Position
from engine.rules import play_all

_END_SECONDS = 2
# A glance is enough for most proofs of a loss, and for most wins.
_GLANCE_SECONDS = 0.3
# Each sweep looks longer at fewer positions: so many seconds, at every so many actions, so many times.
_SWEEPS = ((0.3, 3, 9), (1, 4, 4))
# A known win is followed for so many steps from a position so many actions later, and searched on from there.
_HEAD_STARTS = ((12, 70), (16, 20), (6, 70), (6, 30), (10, 20), (3, 30), (6, 45), (2, 100), (2, 50))
_HEAD_START_SECONDS = 0.2
_BUDGET_SECONDS = 12
_CARRIED_PAST = 12
# A harder look makes these sweeps, each with head starts of so many seconds, until its time is spent.
DEEP_SECONDS = 120
_DEEP_SWEEPS = ((0.5, 1, 30, 0.5), (1.5, 2, 20, 1), (4, 3, 8, 1.5), (10, 4, 4, 0))
# No one call to a worker takes longer than its budget and this.
_OVERRUN_SECONDS = 1.5

Solver = Callable[[Position, float], Awaitable[Solution]]
# Calls a function with its arguments. Fitting a line to other positions can take half a second.
Runner = Callable[..., Awaitable[Any]]


class Analysis(NamedTuple):
    """Positions are numbered by the actions that lead to them."""

    verdict: Verdict
    last_won: int | None = None
    first_lost: int | None = None
    winning_log: str = ""  # from the deal, through the position `last_won`, to the win

    @property
    def tells_anything(self) -> bool:
        return self.last_won is not None or self.first_lost is not None

    def parting(self, game: Game) -> Parting:
        """Where the game left the last win that was found."""
        return parting(game, replace(game, done=self.winning_log, undone=""), self.last_won or 0)

    def as_line(self, stored: StoredGame, looked_harder: bool = False) -> WinningLine:
        start = -1 if self.last_won is None else self.last_won
        return WinningLine(
            stored.revision,
            start,
            self.winning_log,
            stored.done,
            self.verdict,
            self.first_lost,
            looked_harder,
        )


async def _run_here(function: Callable[..., object], *arguments: object) -> object:
    return function(*arguments)


async def analyse(
    game: Game, solve: Solver, run: Runner = _run_here, known: Analysis | None = None
) -> Analysis:
    """Every position before a winnable one is winnable, and every one after a lost one is lost.

    An unknown bounds nothing: a later position is often the easier to win, so the sweeps go on past it.
    """
    inquiry = _Inquiry(game, solve, run)
    end = game.action_count
    if known:
        inquiry.resume(known)
    at_the_end = await inquiry.probe(end, _END_SECONDS)
    if at_the_end == Verdict.LOST:
        await inquiry.bisect_loss()
    await inquiry.bisect_win()
    if inquiry.won < 0 < inquiry.lost:
        await inquiry.probe(0, _END_SECONDS)
    for seconds, stride, probes in _SWEEPS:
        await inquiry.sweep(seconds, stride, probes)
    return inquiry.result(at_the_end)


def what_holds(line: WinningLine, game: Game) -> Analysis:
    """What an earlier analysis proves of a game that may have gone on, or back, since."""
    won = game.actions_shared_with(line.log) if line.start >= 0 else None
    if line.first_lost is not None and game.actions_shared_with(line.played) >= line.first_lost:
        return Analysis(Verdict.LOST, won, line.first_lost, line.log)
    verdict = Verdict.WINNABLE if won == game.action_count else Verdict.UNKNOWN
    return Analysis(verdict, won, None, line.log)


def is_a_span(analysis: Analysis) -> bool:
    """Whether more time could say more exactly where the game was lost."""
    verdict, last_won, first_lost, _ = analysis
    return verdict != Verdict.WINNABLE and first_lost != (0 if last_won is None else last_won + 1)


async def _unheard(_so_far: Analysis, _seconds: float) -> None:
    return


async def look_harder(
    game: Game,
    known: Analysis,
    run: Runner = _run_here,
    report: Callable[[Analysis, float], Awaitable[None]] = _unheard,
) -> Analysis:
    """Go on from an analysis. Before each search, `report` is told the result so far and the time spent.

    A TimeoutError from `run` or `report` ends it with that result.
    """
    spent = 0.0

    async def timed(function: Callable[..., Any], *arguments: object) -> Any:
        nonlocal spent
        answer, seconds = await run(_timed, function, *arguments)
        spent += seconds
        return answer

    async def solve(position: Position, seconds: float) -> Solution:
        if spent + seconds + _OVERRUN_SECONDS > DEEP_SECONDS:
            raise TimeoutError
        await report(inquiry.result(known.verdict), spent)
        solution: Solution = await timed(solve_briefly, position, seconds)
        return solution

    inquiry = _Inquiry(game, solve, timed, budget=float("inf"))
    inquiry.resume(known)
    with suppress(TimeoutError):
        for seconds, stride, probes, head_start in _DEEP_SWEEPS:
            inquiry.build_again(head_start)
            await inquiry.sweep(seconds, stride, probes)
    return inquiry.result(known.verdict)


def _timed(function: Callable[..., object], *arguments: object) -> tuple[object, float]:
    start = time.process_time()
    return function(*arguments), time.process_time() - start


class _Inquiry:
    """What is proven so far: positions up to `won` can be won, and those from `lost` on cannot."""

    def __init__(self, game: Game, solve: Solver, run: Runner, budget: float = _BUDGET_SECONDS) -> None:
        self._game = game
        self._solve = solve
        self._run = run
        self.won = -1
        self.lost = game.action_count + 1
        self.line: Sequence[Move] = ()
        self._tried: dict[int, float] = {}
        self._built_on = -1
        self._spent = 0.0
        self._budget = budget
        self._head_start = _HEAD_START_SECONDS

    def resume(self, known: Analysis) -> None:
        if known.first_lost is not None:
            self.lost = known.first_lost
        if known.last_won is not None:
            won = replace(self._game, done=known.winning_log, undone="")
            self.won = known.last_won
            self.line = _played(won, known.last_won, won.action_count)

    def build_again(self, seconds: float) -> None:
        """Try the head starts from the last win once more, for longer."""
        if seconds:
            self._head_start = seconds
            self._built_on = -1

    def result(self, at_the_end: Verdict) -> Analysis:
        end = self._game.action_count
        first_lost = self.lost if self.lost <= end else None
        verdict = at_the_end
        if self.won == end:
            verdict = Verdict.WINNABLE
        elif first_lost is not None:
            verdict = Verdict.LOST
        if self.won < 0:
            return Analysis(verdict, first_lost=first_lost)
        return Analysis(verdict, self.won, first_lost, with_line(self._game.rewind(self.won), self.line).done)

    async def probe(self, number: int, seconds: float) -> Verdict:
        if self._tried.get(number, 0) >= seconds:
            return Verdict.UNKNOWN
        solution = await self._solve(self._position(number), seconds)
        if solution.verdict == Verdict.WINNABLE:
            await self._note_win(number, solution.moves)
        elif solution.verdict == Verdict.LOST:
            self.lost = number
        else:
            self._tried[number] = seconds
            self._spent += seconds
        return solution.verdict

    async def bisect_loss(self) -> None:
        low = self.won
        while self.lost - max(low, self.won) > 1:
            middle = (max(low, self.won) + self.lost) // 2
            if await self.probe(middle, _GLANCE_SECONDS) == Verdict.UNKNOWN:
                low = middle

    async def bisect_win(self) -> None:
        high = self.lost
        while min(high, self.lost) - self.won > 1:
            middle = (self.won + min(high, self.lost)) // 2
            if await self.probe(middle, _GLANCE_SECONDS) == Verdict.UNKNOWN:
                high = middle

    async def sweep(self, seconds: float, stride: int, probes: int) -> None:
        """Look at positions ever further past the last win, and begin again from each new one."""
        step = 1
        while step <= probes and self._spent + seconds <= self._budget and self.won + 1 < self.lost:
            await self._build_on_win()
            won = self.won
            gap = self.lost - self.won - 1
            if not gap:
                return
            # The probes thin out, so that the last of them reaches the end of a wide gap.
            offset = step * stride + max(gap - probes * stride, 0) * (step - 1) ** 2 // probes**2
            await self.probe(won + min(offset, gap) if gap > stride else won + min(step, gap), seconds)
            step = 1 if self.won > won else step + 1

    async def _build_on_win(self) -> None:
        """The hard part of a win is mostly its beginning, which a later position can often borrow."""
        while self._built_on < self.won < self.lost - 1 and self._spent < self._budget:
            self._built_on = self.won
            for ahead, steps in _HEAD_STARTS:
                number = min(self.won + ahead, self.lost - 1)
                played = _played(self._game, self.won, number)
                borrowed = await self._run(imitate, self._position(self.won), self.line, played, steps)
                solution = await self._solve(play_all(self._position(number), borrowed), self._head_start)
                if solution.verdict == Verdict.WINNABLE:
                    await self._note_win(number, [*borrowed, *solution.moves])
                    break
                if solution.verdict == Verdict.UNKNOWN:
                    self._spent += self._head_start

    async def _note_win(self, number: int, line: Sequence[Move]) -> None:
        self.won = number
        self.line = line
        if number + 1 < self.lost:
            self.won, self.line = await self._run(_carry_on, self._game, number, line, self.lost)

    def _position(self, number: int) -> Position:
        return self._game.rewind(number).position


def _carry_on(game: Game, won: int, line: Sequence[Move], lost: int) -> tuple[int, Sequence[Move]]:
    """A line often fits the next few positions as well, which is far cheaper to try than a search."""
    number = won
    while (number := number + 1) < min(lost, won + _CARRIED_PAST):
        if carried := carry_over(game.rewind(won).position, line, _played(game, won, number)):
            won = number
            line = carried
    return won, line


def _played(game: Game, first: int, last: int) -> list[Move]:
    """The player's moves between two positions."""
    return [move for action in game.actions[first:last] for move in action]
