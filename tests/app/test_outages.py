"""Time in which nobody could play decides nothing."""

from datetime import timedelta

import pytest

from bot.errors import Refusal
from bot.model.contest import ContestState
from bot.model.stats import Career
from bot.service.games.refs import CURRENT, Ref
from bot.service.stats import queries as stats_queries
from engine.variants import AGAIN, BATSFORD
from tests.support.clock import DAY, HOUR
from tests.support.friends import ANN, BOB


@pytest.fixture
def go_down(services, clock):
    async def go_down(seconds):
        await services.uptime.note()
        clock.now += seconds
        await services.uptime.note()
        await services.challenges.close_overdue()
        await services.daily.settle_days()

    return go_down


@pytest.mark.parametrize(
    ("left", "down", "left_after"),
    [
        (5 * HOUR, 37 * HOUR, 5 * HOUR),
        (30 * HOUR, 37 * HOUR, DAY),
        (38 * HOUR, 37 * HOUR, DAY),
        (3 * DAY, 37 * HOUR, 35 * HOUR),
        (HOUR, 30, HOUR - 30),
    ],
)
async def test_a_match_gets_back_the_time_that_it_had_left(
    services, friends, clock, go_down, left, down, left_after
):
    card_id = await friends.duel(deals=2)
    clock.now += 3 * DAY - left
    await go_down(down)
    await friends.lose(ANN)
    second = await services.challenges.join(ANN, card_id)
    assert second.contest.id != card_id
    assert second.contest.deadline == clock.now + left_after
    assert (await services.challenges.load(card_id)).contest.deadline == clock.now + left_after


async def test_a_deadline_that_had_passed_before_the_outage_stands(services, friends, clock, go_down):
    card_id = await friends.duel()
    clock.now += 3 * DAY
    await go_down(HOUR)
    assert (await services.challenges.load(card_id)).state == ContestState.CLOSED


async def test_what_lasts_until_the_close_lasts_until_the_new_one(services, friends, clock, go_down):
    card_id = await friends.challenge(ANN, BOB, limited=True, days=1)
    attempt = await friends.draw(ANN)
    await services.lobby.go_on_for_fun(ANN, Ref(attempt.stored.id), None)
    await services.erasure.forget(BOB)
    await go_down(2 * DAY)
    await services.drop_expired_leases()
    assert (await services.play.session(ANN, CURRENT)).is_secret
    with pytest.raises(Refusal, match="your one try"):
        await services.challenges.join(BOB, card_id)


async def test_no_deadline_is_acted_on_before_an_outage_is_made_up_for(services, clock):
    services.uptime.watch()
    assert not services.uptime.is_current
    await services.uptime.note()
    assert services.uptime.is_current
    clock.now += HOUR
    assert not services.uptime.is_current


@pytest.mark.parametrize(("down", "streak"), [(37 * HOUR, 3), (9 * DAY, 3), (20 * HOUR, 1)])
async def test_a_day_on_which_the_bot_never_ran_breaks_no_streak(
    services, friends, clock, go_down, down, streak
):
    for moment in ("2026-03-09 12:00", "2026-03-10 22:00"):
        clock.set(moment)
        await services.daily.play(ANN, BATSFORD)
        await friends.draw(ANN)
    await go_down(down)
    clock.now += max(37 * HOUR - down, 0)
    assert (await services.stats.stats(ANN.id, ANN.id)).daily_streak == streak - 1
    await services.daily.play(ANN, BATSFORD)
    assert (await friends.draw(ANN)).stored.streak == streak
    clock.now += 2 * DAY
    await services.daily.settle_days()
    day = services.context.today() - timedelta(2)
    assert (await services.daily.recap(ANN.guild_id, day)).streak == streak


@pytest.mark.parametrize(("down", "run"), [(DAY, 6), (HOUR, 0)])
async def test_a_daily_that_expires_in_an_outage_ends_no_run_of_wins(
    services, friends, clock, go_down, down, run
):
    clock.now += 4 * DAY  # to Saturday, whose daily is a whole deal
    await friends.let_again_score()
    async with services.context.database.write() as connection:
        await stats_queries.save_career(connection, ANN.id, Career(AGAIN, games=6, wins=6, streak=6))
    await services.daily.play(ANN, AGAIN)
    await friends.draw(ANN)
    await go_down(down)
    clock.now += DAY
    await services.daily.close_overdue()
    assert (await friends.career(ANN)).streak == run
