"""The queue of what the bot owes to its channels."""

import asyncio

from bot.model.daily import LeagueLine
from bot.model.outbox import ChallengeJob, Task
from bot.service.daily.post_schedule import REFUSALS_TO_DROP
from bot.service.notifications.outbox import LEASE_SECONDS
from tests.support.clock import DAY
from tests.support.friends import ANN, BOB, SERVER, stale_posts


async def due(services):
    return [*(await services.outbox.due(9)).values()]


async def test_an_edit_that_outlasts_its_lease_hides_no_later_change(services, friends):
    duel, challenges = await friends.duel(), services.challenges
    slow = await challenges.load(duel)
    assert await challenges.note_shown(slow)
    assert await stale_posts(services) == []
    for actor in (ANN, BOB):
        await friends.resign(actor)
    assert await stale_posts(services) == [duel]
    assert await challenges.note_shown(await challenges.load(duel))
    await services.outbox.done(await services.outbox.take(*await due(services)))
    assert await stale_posts(services) == []
    # The old edit lands last, so the card shows the old state again.
    assert not await challenges.note_shown(slow)
    assert await stale_posts(services) == [duel]


async def test_one_taker_gets_a_job_and_it_comes_up_again_if_they_die(services, friends, clock):
    await friends.challenge(ANN)
    [job] = await due(services)
    assert sum(map(bool, await asyncio.gather(*(services.outbox.take(job) for _ in range(4))))) == 1
    assert await due(services) == []
    clock.now += LEASE_SECONDS
    [again] = await due(services)
    await services.outbox.done(await services.outbox.take(again))
    clock.now += DAY
    assert await due(services) == []


async def test_a_change_during_a_job_brings_it_up_again(services, friends):
    challenge = await friends.challenge(ANN)
    taken = await services.outbox.take(*await due(services))
    await services.challenges.join(BOB, challenge)
    await services.outbox.done(taken)
    assert [queued.job.task for queued in await due(services)] == [Task.CHALLENGE_POST]


async def test_the_newest_goes_first_and_each_channel_gets_one_turn(services, friends, clock):
    for channel in (10, 10, 11):
        await services.challenges.place_post(
            await friends.challenge(days=1), channel_id=channel, message_id=1
        )
        clock.now += 1
    clock.now += 2 * DAY
    await services.challenges.place_post(await friends.duel(), channel_id=12, message_id=1)
    for actor in (ANN, BOB):
        await friends.lose(actor)
    await services.challenges.close_overdue()
    jobs = [queued.job for queued in await due(services)]
    assert jobs == [ChallengeJob(Task.CHALLENGE_POST, id_) for id_ in (4, 3, 2)]
    assert [*await services.outbox.due(9, {12, 10})] == [11]


async def test_racing_processes_queue_one_post_and_settle_a_day_once(services, friends, clock):
    await services.daily.set_channel(SERVER, 10)
    await services.daily.play(ANN, (await services.players.player(ANN.id)).variant)
    await friends.score(ANN)
    clock.now += DAY
    chores = (services.posts.queue_posts, services.daily.settle_days)
    await asyncio.gather(*(work() for work in chores * 3))
    assert (await services.daily.league(ANN, 0)).lines == [(1, LeagueLine("Ann", 2))]
    done = []
    while jobs := await due(services):
        done.append((jobs[0].job.task, jobs[0].version))
        await services.outbox.done(await services.outbox.take(jobs[0]))
    assert [each for each in done if each[0] != Task.REFILL] == [(Task.DAILY_POST, 0)]


async def test_a_job_that_keeps_failing_waits_twice_as_long_each_time(services, friends, clock):
    await friends.challenge(ANN)
    for wait in (LEASE_SECONDS, 2 * LEASE_SECONDS, 4 * LEASE_SECONDS):
        assert await services.outbox.take(*await due(services))
        clock.now += wait - 1
        assert await due(services) == []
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
