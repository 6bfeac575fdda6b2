"""Can this still be won, and if not, where was it lost?"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.autoplay import is_safe
from engine.coach.solver import Solution, Verdict
from engine.game import Game, write_log
from engine.moves import HOME, Move
from engine.position import Position
from engine.rules import carried, play

# The two ends matter most, so they get more time than the positions between them.
_END_SECONDS, _STEP_SECONDS = 4, 1.5

Solver = Callable[[Position, float], Awaitable[Solution]]


class Analysis(NamedTuple):
    """Positions are numbered by the actions that lead to them."""

    verdict: Verdict
    last_won: int | None = None
    first_lost: int | None = None
    winning_log: str = ""  # from the deal, through the position `last_won`, to the win


async def analyse(game: Game, solve: Solver) -> Analysis:
    """Bisect the game's history: no position after a lost one can be won."""
    end = len(game.actions)
    solutions: dict[int, Solution] = {}

    async def verdict(number: int) -> Verdict:
        if number not in solutions:
            seconds = _END_SECONDS if number in (0, end) else _STEP_SECONDS
            solutions[number] = await solve(game.rewind(number).position, seconds)
        return solutions[number].verdict

    def proven(wanted: Verdict) -> list[int]:
        return [number for number, solution in solutions.items() if solution.verdict == wanted]

    if await verdict(end) != Verdict.WINNABLE:
        low, high = -1, end
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if await verdict(middle) == Verdict.WINNABLE else (low, middle)
    if lost := proven(Verdict.LOST):
        low, high = max((number for number in solutions if number < min(lost)), default=-1), min(lost)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if await verdict(middle) == Verdict.LOST else (middle, high)

    first_lost = min(proven(Verdict.LOST), default=None)
    if not proven(Verdict.WINNABLE):
        return Analysis(solutions[end].verdict, first_lost=first_lost)
    last_won = max(proven(Verdict.WINNABLE))
    line = _with_line(game.rewind(last_won), solutions[last_won].moves)
    # Where the player went the same way as the line, that position is proven too.
    while last_won < end and line.rewind(last_won + 1).position == game.rewind(last_won + 1).position:
        last_won += 1
        line = replace(game.rewind(last_won), undone=line.rewind(last_won).undone).redo(len(line.actions))
    return Analysis(
        Verdict.WINNABLE if last_won == end else solutions[end].verdict, last_won, first_lost, line.done
    )


def _with_line(game: Game, moves: Sequence[Move]) -> Game:
    """Add moves to a game, with those that autoplay would make joined to the move before."""
    position = game.position
    actions: list[list[Move]] = []
    for move in moves:
        if actions and _is_automatic(position, move):
            actions[-1].append(move)
        else:
            actions.append([move])
        position = play(position, move)
    return replace(game, undone=write_log(actions)).redo(len(actions))


def _is_automatic(position: Position, move: Move) -> bool:
    view = position.view
    return move.target == HOME and is_safe(view.variant, view.foundations, carried(view, move)[0])
