"""An analysis whose answer is a span, and what is kept of an analysis."""

import asyncio
import time

import pytest

from bot.chat.coach.messages import _extent
from bot.cli.demo import _look_harder_unattended
from bot.errors import Refusal
from bot.model.game import WinningLine
from bot.service.coach.analysis import Analysis, what_holds
from bot.service.games.permissions import NotYours
from bot.service.games.refs import Ref
from engine.coach.solver import Solution, Verdict
from engine.game import Game
from engine.moves import DRAW
from engine.variants import BATSFORD
from tests.coach.test_coach import lose_a_puzzle
from tests.support.friends import ANN, BOB, Friends
from tests.support.games import won


@pytest.fixture
def searches(monkeypatch):
    """The ordinary analysis has no time, so it finds nothing. This lists what it was asked."""
    asked = []

    async def solve(_context, position, _seconds):
        asked.append(position)
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr("bot.service.context.Context.solve", solve)
    return asked


@pytest.fixture
def held(world, monkeypatch):
    """Calls this before each of a harder look's searches."""

    def hold(before):
        workers = world.services.context.idle_workers
        run = workers.run

        async def after_it(*arguments):
            await before()
            return await run(*arguments)

        monkeypatch.setattr(workers, "run", after_it)

    return hold


def test_a_span_runs_from_the_move_after_the_last_win_to_the_first_proven_loss():
    game = Game(BATSFORD, 1).act([DRAW, DRAW]).act([DRAW]).act([DRAW, DRAW]).act([DRAW])
    assert _extent(game, game.rewind(1), 1, 3) == "The game slipped away between moves 3 and 5."


@pytest.mark.slow
async def test_a_harder_look_narrows_the_same_message_counts_once_and_is_kept(world, ann, searches, held):
    await lose_a_puzzle(ann)
    span = await ann.slash("analyze")
    assert ("I can't tell" in span.text, (await ann.stored()).stored.assists.analyses) == (True, 0)
    seen = []

    async def watch():
        seen.append(ann.fresh(span))

    held(watch)
    exact = await ann.press("Look harder")
    assert ("Looking harder: 0%" in seen[0].text, seen[0].buttons) == (True, {})
    assert len({each.text for each in seen}) > 1
    assert (exact.id, "After your move it could not" in exact.text) == (span.id, True)
    assert "Look harder" not in exact.buttons
    searches.clear()
    assert (await ann.slash("analyze")).text == exact.text
    assert (searches, (await ann.stored()).stored.assists.analyses) == ([], 1)
    assert "a way to win" in (await ann.press("Show me a win")).text


@pytest.mark.slow
async def test_the_demo_shows_a_look_as_it_goes_and_lets_the_player_move(world, ann, searches, held):
    await lose_a_puzzle(ann)
    may_search = asyncio.Event()
    held(may_search.wait)
    async with world.discord.preview(world.channel, viewers=[ann.member], layout="channel") as preview:
        _look_harder_unattended(world.services.deep_analysis, preview)
        page = preview._open_page()
        # As after a /skip: the bot's monotonic clock is then far ahead of the one by which pages expire.
        world.discord.backend.clock.advance(time.monotonic() + 3600)
        span = await ann.slash("analyze")
        await ann.press("Look harder")
        await ann.slash("table")
        assert page.id in preview._pages
        assert "Looking harder" in ann.fresh(span).text
        may_search.set()
        while "Looking harder" in ann.fresh(span).text:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        assert "can't be won any more" in ann.fresh(span).text


async def test_a_look_that_spends_its_time_is_not_offered_again(ann, searches, monkeypatch):
    monkeypatch.setattr("bot.service.coach.analysis.DEEP_SECONDS", 0)
    await ann.slash("new", seed="3")
    await ann.slash("analyze")
    assert "Look harder" not in (await ann.press("Look harder")).buttons
    assert "found nothing more" in ann.last.text
    assert "Look harder" not in (await ann.slash("analyze")).buttons
    await ann.slash("draw")
    assert "Look harder" in (await ann.slash("analyze")).buttons


async def test_a_look_that_is_cut_short_is_offered_again(ann, searches, monkeypatch):
    monkeypatch.setattr("bot.service.coach.deep_analysis._LONGEST_SECONDS", 0)
    await ann.slash("new", seed="3")
    await ann.slash("analyze")
    assert "Look harder" in (await ann.press("Look harder")).buttons


async def test_hints_and_moves_go_on_during_a_look_and_a_second_look_waits(services, monkeypatch):
    async def nothing(*_):
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr("bot.service.context.Context.solve", nothing)
    friends, begun, enough = Friends(services), asyncio.Event(), asyncio.Event()

    async def progress(*_):
        begun.set()
        await enough.wait()
        return False

    table = await services.lobby.new(ANN, BATSFORD, 3)
    await friends.analyse(ANN)
    ref = Ref(table.stored.id, table.stored.revision)
    with pytest.raises(NotYours):
        await services.deep_analysis.look(BOB, ref, progress)
    look = asyncio.create_task(services.deep_analysis.look(ANN, ref, progress))
    await begun.wait()
    assert (await friends.hint(ANN)).move
    assert (await friends.draw(ANN)).game.move_count
    with pytest.raises(Refusal, match="One at a time"):
        await services.deep_analysis.look(ANN, ref, progress)
    enough.set()
    assert await services.deep_analysis.may_tell_more(*await look)


def test_an_analysis_holds_as_far_as_the_game_has_stayed_the_same():
    win = won(BATSFORD)
    played = win.rewind(5)
    for _ in range(20):
        played = played.act([DRAW])
    line = WinningLine(0, 5, win.done, played.done, Verdict.LOST, first_lost=15)
    parted = what_holds(line, played).last_won
    assert 5 <= parted < 14
    assert what_holds(line, played.act([DRAW])) == Analysis(Verdict.LOST, parted, 15, win.done)
    assert what_holds(line, played.rewind(15)).verdict == Verdict.LOST
    assert what_holds(line, played.rewind(14)) == Analysis(Verdict.UNKNOWN, parted, None, win.done)
    assert what_holds(line, win.rewind(30)) == Analysis(Verdict.WINNABLE, 30, None, win.done)
