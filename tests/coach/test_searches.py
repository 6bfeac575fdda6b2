import asyncio
import os
import time

import pytest

from bot.service.coach import analysis
from bot.service.context import Context
from bot.workers.pool import Busy, Priority, WorkerFailed, Workers
from engine.coach.solver import Solution, Verdict, solve
from engine.deal import deal
from engine.game import Game
from engine.variants import AGAIN
from tests.support.friends import ANN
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
    context = Context(None, time.time, workers, workers, workers)
    assert (await context.solve(deal(AGAIN, 1), 1e-6)).verdict == Verdict.UNKNOWN


GAME = won(AGAIN).rewind(40)
NUMBERS = {GAME.rewind(number).position: number for number in range(41)}


@pytest.mark.parametrize(
    ("solved", "first_lost"),
    [
        (range(21), 21),
        (range(21), 33),
        (range(21), None),
        ([*range(5), *range(28, 34)], 36),
        ([], 0),
        ([], 9),
        ([], None),
    ],
    ids=str,
)
async def test_analysis_finds_the_last_proven_win_even_past_unknowns(solved, first_lost, monkeypatch):
    """The solver's verdicts are scripted here; its wins are real."""
    monkeypatch.setattr(analysis, "carry_over", lambda *_: None)
    monkeypatch.setattr(analysis, "imitate", lambda *_: [])
    spent = []

    async def scripted(position, seconds):
        number = NUMBERS.get(position, -1)
        if number in solved:
            return Solution(Verdict.WINNABLE, tuple(won(AGAIN).moves[GAME.rewind(number).move_count :]))
        if first_lost is not None and number >= first_lost:
            return Solution(Verdict.LOST)
        spent.append(seconds)
        return Solution(Verdict.UNKNOWN)

    found = await analysis.analyse(GAME, scripted)
    assert (found.last_won, found.first_lost) == (max(solved, default=None), first_lost)
    assert sum(spent) <= 14
    if solved:
        line = Game(AGAIN, GAME.seed, found.winning_log)
        assert line.view.won
        assert line.rewind(found.last_won).done == GAME.rewind(found.last_won).done


async def test_analysis_carries_a_win_on_without_searching_again():
    async def only_the_deal(position, _seconds):
        return (
            Solution(Verdict.UNKNOWN)
            if NUMBERS[position]
            else Solution(Verdict.WINNABLE, tuple(won(AGAIN).moves))
        )

    assert (await analysis.analyse(GAME, only_the_deal))[:2] == (Verdict.WINNABLE, 40)


async def test_the_most_urgent_job_goes_next_and_equal_ones_are_shared():
    workers, order = Workers(1, max_jobs=4, niceness=0), []

    async def run(name, priority, **options):
        answer = await workers.run(30, time.monotonic, priority=priority, **options)
        order.append(name)
        return answer

    jobs = [
        ("first", Priority.EXTRA),
        ("extra", Priority.EXTRA),
        ("search", Priority.SEARCH),
        ("later", Priority.SEARCH),
        ("deal", Priority.DEAL),
    ]
    await asyncio.gather(*(run(*job) for job in jobs))
    assert order == ["first", "deal", "search", "later", "extra"]
    assert len(set(await asyncio.gather(*(run("", Priority.EXTRA, shared=True) for _ in range(9))))) == 1
    await workers.close()


async def test_a_caller_who_gives_up_while_waiting_takes_no_worker_away(workers):
    running, waiting = (asyncio.create_task(workers.run(30, abs, -1)) for _ in range(2))
    await asyncio.sleep(0)
    waiting.cancel()
    assert await running == await workers.run(30, abs, -1) == 1


async def test_analysis_searches_on_from_a_known_wins_first_steps(monkeypatch):
    """Only the deal, and positions far down its line, can be solved here."""
    monkeypatch.setattr(analysis, "carry_over", lambda *_: None)

    async def scripted(position, _seconds):
        if NUMBERS.get(position) == 0:
            return Solution(Verdict.WINNABLE, tuple(won(AGAIN).moves))
        return Solution(Verdict.UNKNOWN) if position in NUMBERS else solve(position, max_states=20_000)

    found = await analysis.analyse(GAME.rewind(8), scripted)
    assert (found.last_won, Game(AGAIN, GAME.seed, found.winning_log).view.won) == (8, True)


async def test_an_analysis_fits_its_lines_in_a_worker_so_that_no_press_waits(services, friends, monkeypatch):
    async def only_the_deal(_, position, _seconds):
        is_the_deal = position == GAME.start
        return (
            Solution(Verdict.WINNABLE, tuple(won(AGAIN).moves)) if is_the_deal else Solution(Verdict.UNKNOWN)
        )

    monkeypatch.setattr(Context, "solve", only_the_deal)
    # A worker imports its own, so this breaks only a call that is made here.
    monkeypatch.setattr(analysis, "carry_over", None)
    await services.lobby.new(ANN, AGAIN, GAME.seed)
    await friends.win(ANN, GAME.rewind(5))
    assert (await friends.analyse(ANN)).last_won == 5
