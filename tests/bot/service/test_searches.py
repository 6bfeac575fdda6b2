import asyncio
import os
import time

import pytest

from bot.service.analysis import analyse
from bot.service.context import Context
from bot.service.workers import Busy, WorkerFailed, Workers
from engine.coach.solver import Solution, Verdict, solve
from engine.deal import deal
from engine.game import Game
from engine.variants import AGAIN
from tests.support.games import won


@pytest.fixture
async def workers():
    workers = Workers(1, max_jobs=2, niceness=0)
    yield workers
    await workers.close()


@pytest.mark.parametrize(
    ("seconds", "call"), [(30, (os._exit, 1)), (0.2, (time.sleep, 60))], ids=["dies", "overruns"]
)
async def test_a_failed_worker_is_replaced(workers, seconds, call):
    first = await workers.run(30, os.getpid)
    with pytest.raises(WorkerFailed):
        await workers.run(seconds, *call)
    assert await workers.run(30, os.getpid) not in (first, os.getpid())


async def test_the_queue_is_bounded(workers):
    outcomes = await asyncio.gather(*(workers.run(30, abs, -1) for _ in range(3)), return_exceptions=True)
    assert outcomes[:2] == [1, 1]
    assert isinstance(outcomes[2], Busy)


async def test_a_search_that_overruns_is_unknown(workers):
    context = Context(None, time.time, workers, workers)
    assert (await context.solve(deal(AGAIN, 1), 1e-6)).verdict == Verdict.UNKNOWN


@pytest.mark.parametrize(
    ("last_won", "first_lost"), [(20, 21), (20, 33), (20, None), (None, 0), (None, 9), (None, None)]
)
async def test_analysis_finds_the_last_proven_win_and_the_first_proven_loss(last_won, first_lost):
    """The solver's verdicts are scripted here; its wins are real."""
    game = won(AGAIN).rewind(40)
    numbers = {game.rewind(number).position: number for number in range(41)}

    async def scripted(position, _seconds):
        if last_won is not None and numbers[position] <= last_won:
            return solve(position, max_states=50_000)
        return Solution(
            Verdict.LOST if first_lost is not None and numbers[position] >= first_lost else Verdict.UNKNOWN
        )

    analysis = await analyse(game, scripted)
    assert analysis.first_lost == first_lost
    if last_won is None:
        assert analysis.last_won is None
    else:
        line = Game(AGAIN, game.seed, analysis.winning_log)
        assert analysis.last_won >= last_won
        assert line.view.won
        assert line.rewind(analysis.last_won).done == game.rewind(analysis.last_won).done
