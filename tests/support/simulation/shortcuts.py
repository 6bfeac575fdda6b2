"""What makes a step cheap: deals whose wins are stored, no long search, and few real pictures."""

from concurrent.futures import Executor, Future
from functools import cache
from itertools import count, islice, product
from pathlib import Path

from bot.db.schema import ready_deals
from bot.model.game import Deal
from bot.service.deals.stock import DEAL_KINDS
from bot.service.services import Services
from bot.workers.pool import Workers
from engine.coach.levels import DEAL_LEVELS, Level
from engine.coach.puzzles import par_of, short_win
from engine.coach.solver import Solution, Verdict
from engine.game import Game, write_log
from engine.moves import Move
from engine.position import Position
from engine.record import read_record
from engine.rules import legal_moves, play
from engine.variants import VARIANTS, Variant
from tests.support.stock import puzzles_for, quick_games_for, quick_wins

_PAINTED_ONE_IN = 25
_SPARE_DEALS = 30


@cache
def wins() -> dict[tuple[Variant, int], Game]:
    """Games that the hints won, as `batsford selfplay` prints them."""
    games = map(read_record, Path(__file__).with_name("wins.txt").read_text().splitlines())
    return {(game.variant, game.seed): game for game in games}


@cache
def _lines() -> dict[tuple[Variant, int], Game]:
    """Those, and the wins of the quick games in stock."""
    quick = (won for kind in product(VARIANTS.values(), (False, True)) for won in quick_wins(*kind))
    return wins() | {(won.variant, won.seed): won for won in quick}


def line_from(game: Game) -> list[Move]:
    """The moves of a win from here, if one is at hand."""
    if game.is_puzzle:
        return _short_win(game.position)
    won = _lines().get((game.variant, game.seed))
    if not won:
        return []
    position = won.start
    for number, move in enumerate(won.moves):
        if position == game.position:
            return won.moves[number:]
        position = play(position, move)
    return []


async def stock(services: Services) -> None:
    """Each shelf begins with deals that can be won here. No secret one is there twice."""
    spare = count(4 * 10**19)
    async with services.context.database.transaction() as connection:
        for deal_kind in DEAL_KINDS:
            if deal_kind.level == Level.PUZZLE:
                stocked = puzzles_for(deal_kind) * 6
            elif deal_kind.level == Level.QUICK:
                stocked = quick_games_for(deal_kind) * (1 if deal_kind.secret else 3)
            else:
                seeds = [seed for variant, seed in wins() if variant == deal_kind.variant]
                if deal_kind.secret:
                    seeds = [seed for seed in seeds if seed > 10**19][DEAL_LEVELS.index(deal_kind.level) :: 3]
                    seeds += islice(spare, _SPARE_DEALS)
                else:
                    seeds = [seed for seed in seeds if seed < 10**19] * 10
                stocked = [Deal(deal_kind.variant, seed, level=deal_kind.level) for seed in seeds]
            rows = [
                {**deal_kind._asdict(), "seed": deal.seed, "start_log": deal.start_log} for deal in stocked
            ]
            await connection.execute(ready_deals.insert(), rows)


class HastyWorkers(Workers):
    """Runs what is quick in this process, and gives the long searches up at once."""

    def __init__(self) -> None:
        super().__init__(1, 1, 0)

    async def run(self, seconds, function, *arguments, **_):
        return _INSTEAD.get(function.__name__, function)(*arguments)


class HastyPainter(Executor):
    def __init__(self) -> None:
        self._pictures = count()

    def submit(self, function, *arguments):
        picture = Future()
        is_painted = next(self._pictures) % _PAINTED_ONE_IN == 0
        picture.set_result(function(*arguments) if is_painted else b"a picture")
        return picture


@cache
def _short_win(position: Position) -> list[Move]:
    return short_win(position) or []


@cache
def _known_wins() -> dict[Position, Solution]:
    return {won.start: Solution(Verdict.WINNABLE, (*won.moves,)) for won in _lines().values()}


def _solve(position: Position, _seconds: float) -> Solution:
    if not position.view.cards_unseen and (line := _short_win(position)):
        return Solution(Verdict.WINNABLE, (*line,))
    return _known_wins().get(position, Solution(Verdict.UNKNOWN))


def _bot_log(variant: Variant, seed: int, start_log: str = "") -> str:
    game = Game(variant, seed, start_log=start_log)
    return write_log([move] for move in line_from(game)[:60] or legal_moves(game.view)[:1])


_INSTEAD = {
    "solve_briefly": _solve,
    "_timed": lambda function, *arguments: (_INSTEAD.get(function.__name__, function)(*arguments), 30),
    "_carry_on": lambda game, won, line, lost: (won, line),
    "imitate": lambda *_: [],
    "par_of": cache(par_of),
    "bot_log": _bot_log,
    "dead_end_verdict": lambda *_: None,
    "make_deal": lambda *_: None,
    "call_in": lambda *_: b"a replay",
}
