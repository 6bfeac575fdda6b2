"""A week of dailies in one server."""

import re

from bot.service.league import REFILL_SECONDS
from testkit.stock import deal_next
from tests.support.clock import DAY, HOUR
from tests.support.games import WON_SECRET


async def attempt(person, draws, variant="again"):
    """A wasted draw is a peek, so more of them is a worse result."""
    await person.slash("settings", autoplay=False)
    await person.slash("daily", variant=variant)
    for _ in range(draws - 1):
        await person.press("Draw")
        await person.press("Undo")
    await person.press("Draw")
    await person.resign()


def points(board):
    return {name: int(number) for name, number in re.findall(r"(\w+) · (\d+) point", board.text)}


def edits(world):
    return sum(
        request.method == "PATCH" and "/channels/" in request.path for request in world.discord.http_requests
    )


async def test_a_week_adds_up_to_a_champion_and_pings_nobody(world, ann, bob, cy):
    world.clock.set("2026-03-09 12:00")
    await world.manager().slash("daily-channel", channel=world.channel)
    for day in range(7):
        # Bob plays every day and is second behind Ann, who misses two days. Cy comes once.
        players = [bob] if day in (2, 3) else [ann, bob, cy] if day == 4 else [ann, bob]
        for draws, person in enumerate(players, 1):
            await attempt(person, draws)
        if day == 0:
            assert points(await ann.slash("leaderboard")) == {"Ann": 2, "Bob": 2}
        if day == 6:
            assert points(await ann.slash("leaderboard")) == {"Ann": 22, "Bob": 22, "Cy": 3}
        await world.restart(after=12 * HOUR)
        await world.do_chores()
        assert sum("Recap" in message.text for message in world.public) == day
        await world.skip(12 * HOUR)
        assert f"streak: {day + 1} day" in world.public[-1].text

    recap = world.public[-1]
    assert "👑 **Ann** is the champion of the week, with 25 points" in recap.text
    assert "**Ann** came first in Batsford Again" in recap.text
    assert sum("👑" in message.text for message in world.public) == 1
    assert sum("The daily deal" in message.text for message in world.public) == 8
    assert world.pings == []
    assert "League titles: 1" in (await ann.slash("stats")).file.description
    assert "League titles: 0" in (await bob.slash("stats")).file.description
    assert points(await ann.slash("leaderboard")) == {}
    assert "**Bob** ended here" in (await ann.choose("2. Bob", on=recap)).text


async def test_a_week_is_crowned_though_nobody_plays_on_sunday_and_a_missed_day_ends_the_streak(world, ann):
    await world.manager().slash("daily-channel", channel=world.channel)
    for _ in range(2):
        await attempt(ann, 1)
        await world.skip(DAY)
        assert "streak: 1 day." in world.public[-1].text
        await world.skip(DAY)
    await world.skip(2 * DAY)
    assert "**Ann** is the champion of the week, with 10 points" in "".join(m.text for m in world.public)


async def test_both_dailies_give_points_and_opening_one_gives_none(ann, bob):
    for variant in ("again", "batsford"):
        await attempt(ann, 1, variant)
    await bob.slash("daily")
    await bob.resign()
    assert points(await bob.slash("leaderboard")) == {"Ann": 4}


async def test_the_post_fills_in_with_few_edits_and_no_spoiler(world, ann, bob, cy):
    await deal_next(world.services, WON_SECRET)
    await world.manager().slash("daily-channel", channel=world.channel)
    await ann.slash("daily", variant="again")
    await ann.press("Draw")
    await world.do_chores()
    assert "Ann · playing" in world.public[0].text
    await ann.press("Undo")
    await ann.play(WON_SECRET)
    for person in (bob, cy):
        await attempt(person, 1)
        await world.skip(1)
    assert edits(world) == 1
    await world.skip(REFILL_SECONDS)
    [post] = world.public
    assert edits(world) == 2
    assert "**1.** 🏆 Ann · won" in post.text
    assert "**2.** Cy" in post.text
    assert str(WON_SECRET.seed) not in post.text


async def test_a_game_won_at_a_minute_past_midnight_counts_for_its_own_day(world, ann, bob):
    await deal_next(world.services, WON_SECRET)
    await world.manager().slash("daily-channel", channel=world.channel)
    await attempt(bob, 1)
    await ann.slash("daily", variant="again")
    world.clock.set("2026-03-11 00:01")
    await world.do_chores()
    await ann.play(WON_SECRET)
    await world.skip(2 * HOUR)
    assert "Recap of 10 March\n🥇 **Ann** came first" in world.public[-1].text
    assert "🏆 Ann" in world.public[0].text
    assert points(await ann.slash("leaderboard")) == {"Ann": 5, "Bob": 4}


async def test_the_daily_and_the_league_are_paged_and_show_the_readers_line(world, ann):
    for number in range(10):
        await attempt(world.person(f"P{number}"), 1)
    await attempt(ann, 2)
    await ann.slash("leaderboard")
    first = await ann.press("Daily deal")
    assert first.text.count("**1.** P") == 10
    assert "⋯\n▸ **11.** Ann" in first.text
    assert re.findall(r"\*\*(\d+)\.", (await ann.press("Next")).text) == ["11"]
    await world.skip(DAY)
    assert "▸ **11.** Ann · 2 points" in (await ann.slash("leaderboard")).text


async def test_a_channel_that_keeps_refusing_is_dropped(world):
    await world.manager().slash("daily-channel", channel=world.channel)
    world.discord.inject_error("POST", "/channels/*", status=403, code=50013, times=9)
    for _ in range(3):
        assert await world.services.daily.channel(world.server.id)
        await world.skip(DAY)
    assert not await world.services.daily.channel(world.server.id)


async def test_a_deleted_channel_is_dropped_at_once(world):
    await world.manager().slash("daily-channel", channel=world.channel)
    world.discord.inject_error("POST", "/channels/*", status=404, code=10003)
    await world.skip(DAY)
    assert not await world.services.daily.channel(world.server.id)


async def test_only_a_manager_chooses_the_channel_whatever_the_server_allows(world, ann):
    # A server can open any command to anyone, so Discord's own check is no guard.
    world.client.tree.get_command("daily-channel").default_permissions = None
    await world.client.tree.sync()
    assert "Only someone who can manage" in (await ann.slash("daily-channel", channel=world.channel)).text
    assert world.public == []


async def test_standings_that_nothing_reads_are_pruned_and_totals_stay(world, ann):
    await attempt(ann, 1)
    await world.skip(DAY)
    await world.skip(50 * DAY)
    assert [world.rows(table) for table in ("seats", "league", "server_days", "errands")] == [[]] * 4
    assert [period for _, _, period, *_ in world.rows("tallies")] == ["all:again"]
    assert len(world.rows("titles")) == 1
