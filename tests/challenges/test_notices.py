"""Friends who play in their own time: who is told what, and how often they are pinged."""

import pytest

from bot.service.challenges import notifications as notices
from bot.service.challenges.notifications import AWAY_SECONDS
from tests.support.clock import DAY, HOUR
from tests.support.games import WON_SECRET
from tests.support.stock import deal_next


async def begin(person, card):
    await person.press("Play", on=card)
    return await person.press("Draw")


async def finish(person, card):
    await begin(person, card)
    return await person.resign()


@pytest.mark.slow
async def test_a_whole_duel_over_three_days_and_three_restarts(world, ann, bob):
    await deal_next(world.services, WON_SECRET)
    card = await ann.slash("challenge", friend=bob.member, variant="again")
    assert world.pings == [["Bob"]]
    assert "from Ann · **waiting for you**" in (await bob.slash("games")).text

    await world.restart(after=HOUR)
    await ann.press("Play", on=card)
    await ann.play(WON_SECRET)
    your_go = world.public[-1]
    assert world.pings == [["Bob"], ["Bob"]]
    assert "your go: **Ann** has finished" in your_go.text
    assert f"/{world.server.id}/{world.channel.id}/{card.id}" in your_go.text
    assert not any(word in your_go.text for word in ("won", "home", "104"))

    await world.restart(after=DAY)
    assert (await bob.press("Open my table", on=your_go)).private
    await bob.press("Draw")
    await world.skip(2 * DAY - 7 * HOUR - 1)
    assert len(world.pings) == 2
    await world.skip(1)
    await world.skip(HOUR)
    assert world.pings == [["Bob"]] * 3
    assert "still time to play" in world.public[-1].text

    await world.restart(after=HOUR)
    assert "**Ann** wins!" in (await bob.resign()).text
    await world.skip(DAY)
    result = world.public[-1]
    assert world.pings == [["Bob"]] * 3 + [["Ann"]]
    assert len(world.public) == 4
    assert "**Ann** wins!" in result.text
    assert "▸ **1.** 🟨 **Ann**" in (await ann.press("See my result", on=result)).text
    for person in (ann, bob):
        assert "like Klondike" in (await person.slash("help")).text


async def test_a_rival_at_their_table_is_told_only_once_they_have_left_it(world, ann, bob):
    card = await ann.slash("challenge", friend=bob.member)
    await begin(bob, card)
    await finish(ann, card)
    await world.skip(AWAY_SECONDS - 1)
    await bob.slash("draw")
    await world.skip(AWAY_SECONDS - 1)
    assert world.pings == [["Bob"]]
    await world.skip(1)
    assert world.pings == [["Bob"], ["Bob"]]


async def test_two_who_play_at_once_get_no_your_go_and_no_reminder(world, ann, bob):
    card = await ann.slash("challenge", friend=bob.member)
    await begin(bob, card)
    await finish(ann, card)
    await bob.resign()
    await world.skip(4 * DAY)
    assert world.pings == [["Bob"], ["Ann"]]


async def test_one_reminder_goes_to_all_who_joined_and_have_not_finished(world, ann, bob, cy):
    dee = world.person("Dee")
    card = await ann.slash("challenge", days=1)
    await finish(bob, card)
    await begin(cy, card)
    await dee.press("Play", on=card)
    await world.skip(18 * HOUR)
    await world.skip(6 * HOUR)
    assert world.pings == [["Cy", "Dee"], ["Bob", "Cy"]]


async def test_a_crowd_gets_a_bounded_ping_and_the_rest_are_told_when_they_next_play(
    world, ann, bob, cy, monkeypatch
):
    monkeypatch.setattr(notices, "MAX_MENTIONS", 2)
    card = await ann.slash("challenge", days=1)
    for person in (ann, bob, cy):
        await finish(person, card)
    await world.skip(DAY)
    assert world.pings == [["Ann", "Bob"]]
    assert "A tie" in (await cy.slash("help")).text


@pytest.mark.parametrize("how", ["setting", "button"])
async def test_pings_can_be_turned_off_and_the_news_then_waits(world, ann, bob, how):
    card = await ann.slash("challenge", friend=bob.member)
    await finish(ann, card)
    if how == "setting":
        answer = await bob.slash("settings", pings=False)
    else:
        answer = await bob.press("Stop pinging me", on=world.public[-1])
    assert (answer.private, "**Pings** are off" in answer.text) == (True, True)
    await world.skip(3 * DAY - HOUR)
    assert (len(world.pings), len(world.public)) == (2, 2)
    assert "your go" in (await bob.slash("help")).text
    await world.person("Cy").slash("challenge", friend=bob.member)
    assert len(world.pings) == 2


async def test_your_go_waits_for_the_last_deal_of_a_match(world, ann, bob):
    card = await ann.slash("challenge", friend=bob.member, deals=3)
    counts = []
    for _ in range(3):
        await finish(ann, card)
        await world.skip(HOUR)
        counts.append(sum("your go" in message.text for message in world.public))
    assert (counts, world.pings) == ([0, 0, 1], [["Bob"]] * 2)


@pytest.mark.parametrize("pings", [True, False])
async def test_a_resignation_before_any_move_brings_no_your_go(world, ann, bob, pings):
    await bob.slash("settings", pings=pings)
    await ann.slash("challenge", friend=bob.member)
    await ann.press("Play", on=world.public[0])
    await ann.resign()
    await world.skip(HOUR)
    await bob.slash("help")
    assert "Ann has finished" in world.public[0].text
    assert not any("your go" in message.text for message in bob.screen)
    assert world.pings == [["Bob"]] * pings


async def test_a_challenge_that_nobody_played_closes_in_silence_and_with_no_search(world, ann, monkeypatch):
    card = await ann.slash("challenge", days=1)
    monkeypatch.setattr(world.services.context.slow_workers, "run", None)
    await ann.press("Play")
    await world.skip(DAY)
    assert [message.id for message in world.public] == [card.id]
    assert "Nobody played" in world.public[0].text


async def test_a_notice_that_fails_for_a_while_goes_out_later_and_once(world, ann, bob, caplog):
    card = await ann.slash("challenge", friend=bob.member)
    world.discord.inject_error("POST", "/channels/*", status=503, code=0)
    await finish(ann, card)
    assert "your-go:1 failed" in caplog.text
    caplog.clear()
    for _ in range(2):
        await world.restart(after=60)
        await world.do_chores()
    assert sum("your go" in message.text for message in world.public) == 1


async def test_a_result_is_not_taken_as_seen_by_someone_who_was_shown_the_duel_a_moment_before_it(
    world, ann, bob, monkeypatch
):
    card = await ann.slash("challenge", friend=bob.member)
    await begin(bob, card)
    await finish(ann, card)
    challenges = world.services.challenges
    read = challenges.scoreboard

    async def read_and_close(contest_id):
        monkeypatch.undo()
        so_far = await read(contest_id)
        world.clock.now += 3 * DAY
        await challenges.close_overdue()
        return so_far

    monkeypatch.setattr(challenges, "scoreboard", read_and_close)
    assert "A tie" in (await ann.press("Standings")).text
    await world.skip(1)
    assert world.pings[-1] == ["Bob"]
