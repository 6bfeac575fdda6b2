import asyncio
from contextlib import nullcontext

import pytest

from bot.errors import Refusal
from bot.model.player import Actor
from bot.service.games.permissions import NotYours
from bot.service.games.refs import CURRENT, Ref, Stale
from engine.moves import DRAW
from engine.variants import AGAIN, BATSFORD
from tests.support.friends import hint_at
from tests.support.games import won
from tests.support.stock import deal_next

ANN, BOB = Actor(2**62, "Ann", 2**61), Actor(2, "Bob", 2**61)


async def test_of_racing_presses_one_applies(services):
    table = await services.lobby.new(ANN, BATSFORD, 2)
    for revision in range(3):
        ref = Ref(table.stored.id, revision)
        outcomes = await asyncio.gather(
            *(services.play.move(ANN, ref, DRAW) for _ in range(6)), return_exceptions=True
        )
        assert sum(isinstance(outcome, Stale) for outcome in outcomes) == 5
    assert (await services.play.session(ANN)).game.view.stock_size == 46


async def test_a_press_from_before_an_undo_is_stale_though_the_cards_are_the_same(services):
    table = await services.lobby.new(ANN, BATSFORD, 2)
    await services.play.move(ANN, CURRENT, DRAW)
    await services.play.undo(ANN, CURRENT)
    with pytest.raises(Stale):
        await services.play.move(ANN, Ref(table.stored.id, 0), DRAW)


async def test_only_the_owner_moves(services):
    table = await services.lobby.new(ANN, BATSFORD, 2)
    with pytest.raises(NotYours):
        await services.play.resign(BOB, Ref(table.stored.id, 0))


async def test_a_hint_for_a_table_that_has_changed_is_neither_shown_nor_counted(services):
    table = await services.lobby.new(ANN, BATSFORD, 2)

    class TurnWithAMoveInTheSearch(nullcontext):
        async def __aexit__(self, *_):
            await services.play.move(ANN, CURRENT, DRAW)

    with pytest.raises(Stale):
        async with services.coach.hint(ANN, Ref(table.stored.id, 0), TurnWithAMoveInTheSearch()):
            pytest.fail("the hint was shown")
    assert (await services.play.session(ANN)).stored.assists.hints == 0


async def test_an_analysis_runs_alone_and_is_dropped_if_the_game_moves_on(services):
    table = await services.lobby.new(ANN, AGAIN, 1)

    async def meanwhile(_searches):
        with pytest.raises(Refusal, match="One at a time"):
            await hint_at(services, ANN, table)
        await services.play.move(ANN, CURRENT, DRAW)

    with pytest.raises(Refusal, match="moved on"):
        await services.coach.analyse(ANN, table, meanwhile)


async def test_a_win_reaches_the_stats_and_a_resignation_ends_the_streak(services):
    game = won(AGAIN)
    await deal_next(services, game)
    await services.play.advance(ANN, await services.lobby.new(ANN, AGAIN), [game])
    await services.lobby.new(ANN, AGAIN, game.seed + 1)
    await services.play.move(ANN, CURRENT, DRAW)
    await services.play.resign(ANN, CURRENT)
    career = (await services.stats.stats(ANN.id, ANN.id)).careers[1]
    assert (career.games, career.wins, career.streak, career.best_streak, career.fewest_moves) == (
        2,
        1,
        0,
        1,
        game.move_count,
    )


async def test_forgetting_leaves_the_defaults(services):
    await services.players.configure(ANN, private=True)
    await services.lobby.new(ANN, BATSFORD, 2)
    await services.play.resign(ANN, CURRENT)
    await services.erasure.forget(ANN)
    assert not (await services.players.player(ANN.id)).private
    assert await services.lobby.tables(ANN, 0, 10) == []
    assert not any(board.lines for board in (await services.stats.boards(ANN, "all", 0)).values())


async def test_a_puzzle_just_dealt_is_not_taken_for_the_first_half_of_a_double_tap_on_deal(services):
    await services.lobby.puzzle(ANN)
    first, second = [await services.lobby.deal_once(ANN, BATSFORD, None) for _ in range(2)]
    assert (first.stored.deal.start_log, first.stored.id) == ("", second.stored.id)
