import asyncio
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.model.contest import ContestState
from bot.model.game import Assists, Best, Deal, StoredGame
from bot.model.player import Actor
from bot.service.challenges.issuing import Terms
from bot.service.games.progress import placed
from bot.service.games.refs import CURRENT
from engine.moves import DRAW, parse_move
from engine.variants import AGAIN, BATSFORD
from tests.support.clock import DAY
from tests.support.friends import stale_posts

ANN, BOB = Actor(1, "Ann", 5), Actor(2, "Bob", 5)


async def duel(services, **terms):
    contest = (await services.issuing.issue(ANN, Terms(BATSFORD, BOB.person, seed=1, **terms))).challenge
    for actor in (ANN, BOB):
        await services.players.configure(actor, autoplay=False)
        await services.challenges.join(actor, contest.id)
    return contest


async def test_two_players_finishing_at_once_close_the_duel_once(services):
    for _ in range(5):
        contest = await duel(services)
        for actor in (ANN, BOB):
            await services.play.move(actor, CURRENT, DRAW)
        tables = await asyncio.gather(*(services.play.resign(actor, CURRENT) for actor in (ANN, BOB)))
        assert sorted(table.contest.state for table in tables) == [ContestState.CLOSED, ContestState.OPEN]
        assert contest.id in await stale_posts(services)
    assert (await services.stats.stats(ANN.id, BOB.id)).against_viewer == (0, 0, 5)


@pytest.mark.parametrize("strict", [False, True])
async def test_undoing_a_move_that_showed_nothing_costs_nothing(services, strict):
    await duel(services, strict=strict)
    await services.play.move(ANN, CURRENT, DRAW)
    await services.play.move(ANN, CURRENT, parse_move("w-10"))
    assert (await services.play.undo(ANN, CURRENT)).stored.assists.peeks == 0


async def test_a_peek_is_counted_and_the_best_position_stands(services):
    await duel(services)
    await services.play.move(ANN, CURRENT, parse_move("9-f"))
    stored = (await services.play.restart(ANN, CURRENT)).stored
    assert (stored.assists.peeks, stored.best.home, stored.best.down, stored.best.log) == (1, 1, 44, "9-f")


async def test_no_move_counts_after_the_deadline_even_before_the_close(services, clock):
    await duel(services, days=1)
    clock.now += DAY
    with pytest.raises(Refusal, match="over"):
        await services.play.move(ANN, CURRENT, DRAW)


async def test_racing_closers_close_once(services, clock, caplog):
    await duel(services, days=1)
    clock.now += DAY
    with caplog.at_level("INFO", "bot"):
        await asyncio.gather(*(services.challenges.close_overdue() for _ in range(4)))
    assert caplog.text.count("Closed contest") == 1


async def test_racing_joins_make_one_attempt_at_one_daily(services):
    tables = await asyncio.gather(*(services.daily.play(actor, AGAIN) for actor in (ANN, BOB, ANN, BOB)))
    assert len({table.stored.id for table in tables}) == 2
    assert len({table.stored.deal.seed for table in tables}) == 1


async def test_a_duel_closes_when_the_one_who_remains_finishes(services):
    await duel(services)
    await services.erasure.forget(BOB)
    assert (await services.play.resign(ANN, CURRENT)).contest.state == ContestState.CLOSED


def test_the_ranking_goes_by_home_then_down_then_peeks_then_hints_then_moves():
    best, assists = Best(home=9, down=9, moves=9), Assists(peeks=9, hints=9)
    worst = StoredGame(0, ANN.person, Deal(BATSFORD, 1), 0, done="d", best=best, assists=assists)
    gains = [
        {"best": best._replace(home=10)},
        {"best": best._replace(down=8)},
        {"assists": assists._replace(peeks=8)},
        {"assists": assists._replace(hints=8)},
        {"best": best._replace(moves=8)},
        {},
        {"played_at": 99},
    ]
    entries = [replace(worst, id=number, **gain) for number, gain in enumerate(gains)]
    standings = placed(entries[::-1])
    assert [place for place, _ in standings] == [1, 2, 3, 4, 5, 6, 6]
    assert [entry for _, entry in standings[:5]] == entries[:5]
