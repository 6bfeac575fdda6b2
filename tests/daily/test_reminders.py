"""Remind me."""

import pytest

from bot.model.daily import MOST_REMINDED
from bot.model.player import Actor
from tests.support.clock import DAY, HOUR
from tests.support.dailies import attempt, exclude, forget

pytestmark = pytest.mark.usefixtures("posts")


async def remind(person):
    return await person.press("Remind me", on=person.world.public[0])


async def test_the_next_posts_of_that_server_ping_whoever_asked_until_they_press_again(world, ann, bob):
    there = world.another_server()
    await world.manager(there).slash("daily-channel", channel=there)
    answer = await remind(ann)
    assert (answer.private, "will mention you" in answer.text) == (True, True)
    await attempt(bob)
    await world.skip(HOUR)
    assert world.pings == []
    await world.skip(DAY)
    await attempt(bob)
    await world.skip(HOUR)
    assert world.pings == [["Ann"]]
    edits = [each.json for each in world.discord.http_requests if each.method == "PATCH"]
    assert not any(edit.get("allowed_mentions", {}).get("users") for edit in edits if edit)
    assert "won't mention you" in (await remind(ann)).text
    await world.skip(HOUR)
    assert "<@" not in world.public[-1].text
    await world.skip(DAY)
    assert (world.pings, world.rows("reminders")) == ([["Ann"]], [])


async def test_a_reminder_lapses_a_week_after_the_last_play_and_playing_does_not_bring_it_back(
    world, ann, bob
):
    for person in (ann, bob):
        await remind(person)
    for day in range(1, 11):
        await world.skip(DAY)
        if day == 2:
            await attempt(bob)
        if day == 8:
            await attempt(ann)
    assert world.pings == [["Ann", "Bob"]] * 7 + [["Bob"]] * 2
    assert "will mention you" in (await remind(ann)).text
    await world.skip(DAY)
    assert world.pings[9:] == [["Ann"]]


async def test_a_reminder_is_deleted_even_where_nothing_is_posted_any_more(world, posts, ann, bob):
    await remind(ann)
    await posts.slash("daily-channel")
    assert "posts are off" in (await remind(bob)).text
    assert len(world.rows("reminders")) == 1
    await world.skip(17 * DAY)
    assert world.rows("reminders") == []


async def test_pings_that_are_off_silence_a_reminder_and_its_answer_says_so(world, ann):
    await ann.slash("settings", pings=False)
    answer = await remind(ann)
    assert "your pings are off" in answer.text
    await world.skip(DAY)
    assert (world.pings, "<@" in world.public[-1].text) == ([], False)
    await ann.press("Ping me again", on=answer)
    await world.skip(DAY)
    assert world.pings == [["Ann"]]


async def test_someone_off_the_boards_is_not_mentioned_and_cannot_ask(world, posts, ann):
    await attempt(ann)
    await remind(ann)
    await exclude(posts, "Ann")
    await world.skip(DAY)
    assert world.pings == []
    assert "won't mention you" in (await remind(ann)).text
    assert "off this server's boards" in (await remind(ann)).text


async def test_forget_takes_the_mention_out_of_the_post_of_someone_who_never_played(world, ann):
    await remind(ann)
    await world.skip(DAY)
    assert f"<@{ann.member.id}>" in world.public[-1].text
    await forget(ann)
    await world.do_chores()
    assert ("<@" in world.public[-1].text, world.rows("reminders")) == (False, [])


async def test_a_post_that_moves_to_another_channel_pings_nobody_again(world, posts, ann):
    await remind(ann)
    await world.skip(DAY)
    await posts.slash("daily-channel", channel=world.server.create_text_channel("other"))
    assert world.pings == [["Ann"]]


async def test_a_full_list_says_so_and_all_on_it_are_pinged(world, ann):
    for number in range(1, MOST_REMINDED + 1):
        world.names[number] = f"P{number}"
        await world.services.daily.toggle_reminder(Actor(number, "", world.server.id))
    assert "is full" in (await remind(ann)).text
    await world.skip(DAY)
    assert [*map(len, world.pings)] == [MOST_REMINDED]
    await world.skip(7 * DAY)
    assert "will mention you" in (await remind(ann)).text
