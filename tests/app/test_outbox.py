"""The queue of what the bot owes to its channels."""

import asyncio

from bot.model.outbox import Task
from bot.service.daily.post_schedule import REFUSALS_TO_DROP
from bot.service.notifications.outbox import LEASE_SECONDS
from tests.support.clock import DAY
from tests.support.friends import ANN, BOB, SERVER, stale_posts


async def test_an_edit_that_outlasts_its_lease_hides_no_later_change(services, friends):
    duel, news = await friends.duel(), services.outbox
    slow = await services.challenges.scoreboard(duel)
    assert not await news.card_done(slow, shown=True)
    assert not await news.card_done(slow, shown=True)
    for actor in (ANN, BOB):
        await friends.resign(actor)
    assert await stale_posts(services) == [duel]
    assert not await news.card_done(await services.challenges.scoreboard(duel), shown=True)
    await news.done(await news.take(*await news.due(9)))
    assert await stale_posts(services) == []
    # The old edit lands last, so the card shows the old state again.
    assert await news.card_done(slow, shown=True)
    assert await stale_posts(services) == [duel]


async def test_one_taker_gets_an_errand_and_it_comes_up_again_if_they_die(services, friends, clock):
    await friends.challenge(ANN)
    [job] = await services.outbox.due(9)
    assert sum(map(bool, await asyncio.gather(*(services.outbox.take(job) for _ in range(4))))) == 1
    assert await services.outbox.due(9) == []
    clock.now += LEASE_SECONDS
    [again] = await services.outbox.due(9)
    await services.outbox.done(await services.outbox.take(again))
    clock.now += DAY
    assert await services.outbox.due(9) == []


async def test_a_change_during_an_errand_brings_it_up_again(services, friends):
    challenge = await friends.challenge(ANN)
    taken = await services.outbox.take(*await services.outbox.due(9))
    await services.challenges.join(BOB, challenge)
    await services.outbox.done(taken)
    assert [job.task for job in await services.outbox.due(9)] == [Task.CHALLENGE_POST]


async def test_the_newest_goes_first_and_each_channel_gets_one_turn(services, friends, clock):
    for channel in (10, 10, 11):
        await services.whereabouts.place_card(await friends.challenge(days=1), channel, 1, SERVER)
        clock.now += 1
    clock.now += 2 * DAY
    await services.whereabouts.place_card(await friends.duel(), 12, 1, SERVER)
    for actor in (ANN, BOB):
        await friends.lose(actor)
    await services.challenges.close_overdue()
    due = [(job.contest_id, job.task) for job in await services.outbox.due(9)]
    assert due == [(4, Task.CHALLENGE_POST), (3, Task.CHALLENGE_POST), (2, Task.CHALLENGE_POST)]
    assert [job.channel_id for job in await services.outbox.due(9, {12, 10})] == [11]


async def test_racing_processes_queue_one_post_and_settle_a_day_once(services, friends, clock):
    await services.daily.set_channel(SERVER, 10)
    await services.daily.play(ANN, (await services.players.player(ANN.id)).variant)
    await friends.score(ANN)
    clock.now += DAY
    await asyncio.gather(*(work() for work in (services.posts.queue_posts, services.daily.settle_days) * 3))
    assert (await services.daily.league(ANN, 0)).lines == [(1, ("Ann", 2))]
    done = []
    while due := await services.outbox.due(9):
        done.append((due[0].task, due[0].version))
        await services.outbox.done(await services.outbox.take(due[0]))
    assert [each for each in done if each[0] != Task.REFILL] == [(Task.DAILY_POST, 0)]


async def test_an_errand_that_keeps_failing_waits_twice_as_long_each_time(services, friends, clock):
    await friends.challenge(ANN)
    for wait in (LEASE_SECONDS, 2 * LEASE_SECONDS, 4 * LEASE_SECONDS):
        assert await services.outbox.take(*await services.outbox.due(9))
        clock.now += wait - 1
        assert await services.outbox.due(9) == []
        clock.now += 1


async def test_refusals_in_one_channel_are_not_held_against_the_next(services, clock):
    await services.daily.set_channel(SERVER, 10)
    for day in range(1, REFUSALS_TO_DROP + 1):
        clock.now += DAY
        await services.posts.queue_posts()
        if is_gone := day == 1:
            await services.daily.set_channel(SERVER, 11)
        assert not await services.posts.post_refused(SERVER, services.context.today(), is_gone=is_gone)
    assert await services.daily.channel(SERVER) == 11
