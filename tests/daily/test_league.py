"""A week of dailies in one server."""

import re

import pytest

from bot.model.player import Actor
from bot.service.notifications.outbox import REFILL_SECONDS
from engine.variants import AGAIN
from tests.support.clock import DAY, HOUR
from tests.support.dailies import attempt, exclude, forget, solve_puzzle, stars
from tests.support.games import WON_SECRET
from tests.support.stock import deal_next


@pytest.fixture
async def boss(world):
    boss = world.manager()
    await boss.slash("daily-channel", channel=world.channel)
    return boss


def edits(world):
    return sum(
        request.method == "PATCH" and "/channels/" in request.path for request in world.discord.http_requests
    )


@pytest.mark.slow
async def test_a_week_is_one_post_a_day_and_a_champion_and_pings_nobody(world, ann, bob, cy):
    world.clock.set("2026-03-09 12:00")
    await world.manager().slash("daily-channel", channel=world.channel)
    for day in range(7):
        # Ann does best, but misses two days. Bob plays every day, and Cy comes once.
        players = [bob] if day in (2, 3) else [ann, bob, cy] if day == 4 else [ann, bob]
        for peeks, person in enumerate(players):
            await attempt(person, peeks)
        await world.restart(after=12 * HOUR)
        await world.do_chores()
        assert "The week so far" not in world.public[-1].text
        await world.skip(12 * HOUR)
        if day == 4:
            post = world.public[-1]
            assert "**Result of 13 March**\n**1.** Ann 2⭐ · **2.** Bob 2⭐ · **3.** Cy 2⭐" in post.text
            assert "**The week so far**\n**1.** Bob 10⭐ · **2.** Ann 6⭐ · **3.** Cy 2⭐" in post.text
            assert "🔥 This server's streak: 5 days" in post.text
            assert "**Bob** ended here" in (await ann.choose("2. Bob", on=post)).text
    assert "👑 **Bob** is the champion of the week, with 10 stars" in world.public[-1].text
    assert "It was a tie, so the other two days decided it." in world.public[-1].text
    assert (len(world.public), world.pings) == (9, [])
    assert "League titles: 1" in (await bob.slash("stats")).text
    assert "League titles" not in (await ann.slash("stats")).text
    monday = await ann.slash("leaderboard")
    assert (stars(monday), "**Last week**\n**1.** Bob · 10" in monday.text) == ({}, True)
    assert "Nobody" not in monday.text


async def test_a_champion_is_announced_once_after_an_outage_from_sunday_to_wednesday(world, boss, ann):
    await attempt(ann)
    world.clock.set("2026-03-15 19:00")
    await world.do_chores()
    await world.restart(after=3 * DAY)
    for _ in range(2):
        await world.skip(HOUR)
    assert [each.text.splitlines()[0] for each in world.public if "👑 **Ann**" in each.text] == [
        "### The week of 9 March"
    ]


async def test_a_place_gives_no_stars(world, ann, bob, cy):
    for peeks, person in enumerate((ann, bob, cy)):
        await attempt(person, peeks)
    await world.skip(DAY)
    assert stars(await ann.slash("leaderboard")) == {"Ann": 2, "Bob": 2, "Cy": 2}


async def test_one_variant_scores_and_the_other_says_so_and_offers_it(world, boss, ann, bob):
    table = await ann.slash("daily", variant="again")
    assert "for fun: here only Batsford scores" in table.text
    assert "Play today's Batsford" in table.buttons
    assert "Play today's Batsford" in (await attempt(ann, variant="again")).buttons
    assert "for fun" not in (await ann.press("Play today's Batsford")).text
    assert stars(await ann.slash("leaderboard")) == {}
    await attempt(bob)

    await boss.slash("setup")
    await boss.press("Daily post")
    assert "Today's daily has begun" in (await boss.choose("Batsford Again")).text
    assert stars(await ann.slash("leaderboard")) == {"Bob": 2}
    await world.skip(DAY)
    assert "Batsford Again" in (await bob.slash("daily")).text
    await attempt(ann, variant="again")
    await attempt(bob)
    assert stars(await ann.slash("leaderboard")) == {"Ann": 2, "Bob": 2}


async def test_the_puzzle_scores_only_with_no_help_and_has_its_line_and_its_par(world, boss, ann, bob):
    solved = await solve_puzzle(ann)
    par, presses = re.search(r"par (\d+).*Solved in (\d+) moves", solved.text, re.DOTALL).groups()
    assert ("1-day streak" in solved.text, "\n⭐⭐ today" in solved.text) == (True, True)
    assert next(iter(solved.buttons)) == "Play today's Batsford"
    assert f"solved in {par} moves · par {presses}" in (await ann.press("Share")).text
    await bob.slash("puzzle")
    await bob.press("Hint")
    await bob.press("Take the hint")
    assert "No stars today\nYou're 2nd of 2 so far." in (await solve_puzzle(bob)).text
    await world.do_chores()
    assert f"par {presses}\nAnn: {par} moves · Bob: {par} moves (with help)" in world.public[0].text
    assert stars(await ann.slash("leaderboard")) == {"Ann": 2}
    last = await attempt(ann)
    assert "\n⭐⭐⭐⭐ today" in last.text
    assert not [label for label in last.buttons if "oday's" in label]
    assert "Today's puzzle" in (await attempt(world.person("Cy"))).buttons
    await world.skip(DAY)
    assert "Solved the puzzle: Ann · Bob (with help)" in world.public[-1].text
    assert int(par) <= 14


async def test_the_post_fills_in_with_few_edits_and_no_spoiler(world, ann, bob, cy):
    await deal_next(world.services, WON_SECRET)
    await world.services.admin.change(
        Actor(1, "", world.server.id)._replace(is_manager=True), only_variant=AGAIN
    )
    await world.manager().slash("daily-channel", channel=world.channel)
    await ann.slash("daily", variant="again")
    await ann.press("Draw")
    await world.do_chores()
    assert "Ann · playing" in world.public[0].text

    await ann.press("Undo")
    await ann.play(WON_SECRET)
    for person in (bob, cy):
        await attempt(person, variant="again")
        await world.skip(1)
    assert edits(world) == 1
    await world.skip(REFILL_SECONDS)
    [post] = world.public
    assert edits(world) == 2
    assert "**1.** Ann ⭐⭐⭐⭐ won\n**2.** Bob ⭐⭐ 52 " in post.text
    assert str(WON_SECRET.seed) not in post.text


async def test_moves_show_only_where_they_break_a_tie(world, ann, bob, cy):
    await deal_next(world.services, WON_SECRET)
    first = next(number for number, action in enumerate(WON_SECRET.actions, 1) if "f" in str(action[-1]))
    await cy.slash("settings", autoplay=False)
    for person, more in ((ann, 0), (bob, 1), (cy, 0)):
        await person.slash("daily", variant="again")
        await (person.play(WON_SECRET.rewind(first)) if person is not cy else person.slash("draw"))
        world.change(
            f"UPDATE games SET best_moves = best_moves + {more} WHERE player_id = {person.member.id}"
        )
        await person.resign()
    await ann.slash("leaderboard")
    assert ["move" in line for line in (await ann.press("Today")).text.splitlines()[2:5]] == [
        True,
        True,
        False,
    ]


async def test_a_win_after_midnight_counts_for_its_own_day_and_month_everywhere(world, ann):
    world.clock.set("2026-01-31 23:21")
    await world.services.admin.change(
        Actor(1, "", world.server.id)._replace(is_manager=True), only_variant=AGAIN
    )
    await deal_next(world.services, WON_SECRET)
    await ann.slash("daily", variant="again")
    world.clock.set("2026-02-01 00:21")
    await ann.play(WON_SECRET)
    assert sorted(world.query("SELECT period, variant, wins FROM tallies")) == [
        (period, "again", 1) for period in ("2026-01", "all")
    ]


async def test_a_streak_does_not_depend_on_the_order_of_play(world, ann):
    for _ in range(4):
        await attempt(ann)
        await world.skip(DAY)
    world.clock.set("2026-03-14 23:07")
    await ann.slash("daily")
    world.clock.set("2026-03-15 00:08")
    offer = await ann.slash("daily")
    assert "You can still finish **Daily of 14 March" in offer.text
    assert "1-day streak" in (await ann.slash("draw")).text
    await ann.press("Daily of 14 March", on=offer)
    assert "5-day streak" in (await ann.press("Draw")).text
    assert "Daily streak: 6 (best 6)" in (await ann.slash("stats")).text


async def test_a_benching_moves_the_post_at_once_and_leaves_no_trace_when_it_is_undone(
    world, boss, ann, bob, cy
):
    for peeks, person in enumerate((ann, bob, cy)):
        await attempt(person, peeks)
    await world.do_chores()
    await exclude(boss, "Ann")
    await world.do_chores()
    assert ("Ann" in world.public[0].text, "**1.** Bob" in world.public[0].text) == (False, True)
    await world.skip(DAY)
    assert stars(await cy.slash("leaderboard")) == {"Bob": 2, "Cy": 2}
    await exclude(boss, "Ann")
    await world.do_chores()
    assert ["**1.** Ann" in each.text for each in world.public[:2]] == [True, True]
    assert stars(await cy.slash("leaderboard")) == {"Ann": 2, "Bob": 2, "Cy": 2}


async def sunday_with_ann_ahead(world, ann, bob):
    world.clock.set("2026-03-15 12:00")
    await solve_puzzle(ann)
    for person in (ann, bob):
        await attempt(person)


async def last_week(reader):
    league = await reader.world.services.daily.league(Actor(0, "", reader.world.server.id), 0, weeks_ago=1)
    return [(place, line.name, line.stars) for place, line in league.lines]


@pytest.mark.parametrize("how", ["forgotten", "excluded"])
async def test_a_crowned_week_keeps_its_champion_with_no_name(world, boss, ann, bob, how):
    await sunday_with_ann_ahead(world, ann, bob)
    world.clock.now += DAY
    await world.services.daily.settle_days()
    await (forget(ann) if how == "forgotten" else exclude(boss, "Ann"))
    await world.do_chores()
    [crown] = [each.text for each in world.public if "👑" in each.text]
    assert "**Someone** is the champion of the week, with 4 stars" in crown
    assert "Ann" not in crown
    assert await last_week(bob) == [(1, "", 4), (2, "Bob", 2)]
    assert "**1.** Someone · 4" in (await bob.slash("leaderboard")).text
    assert (str(ann.member.id) in str(world.rows("league"))) == (how == "excluded")


async def test_a_win_that_is_stored_after_the_crowning_changes_nothing(world, ann, bob):
    world.clock.set("2026-03-15 12:00")
    await world.services.admin.change(Actor(1, "", world.server.id, is_manager=True), only_variant=AGAIN)
    await deal_next(world.services, WON_SECRET)
    await attempt(bob, variant="again")
    await ann.slash("daily")
    world.clock.set("2026-03-16 01:59")
    table = await ann.stored()
    world.clock.set("2026-03-16 02:00")
    await world.services.daily.settle_days()
    await world.services.play.advance(Actor(ann.member.id, "Ann", world.server.id), table, [WON_SECRET])
    assert (await ann.stored()).stored.ever_won
    assert await last_week(bob) == [(1, "Bob", 2)]


async def test_whoever_was_off_the_boards_at_the_crowning_stays_out_of_that_week(world, boss, ann, bob):
    await sunday_with_ann_ahead(world, ann, bob)
    await exclude(boss, "Ann")
    await world.skip(DAY)
    await exclude(boss, "Ann")
    assert await last_week(bob) == [(1, "Bob", 2)]
    assert world.query("SELECT player_id FROM titles") == [(bob.member.id,)]


async def test_a_forgotten_winner_keeps_their_place_where_they_were_not_off_the_boards(world, boss, ann, bob):
    there = world.another_server()
    for peeks, person in enumerate((ann, bob)):
        await attempt(person, peeks)
    await ann.in_channel(there).slash("daily")
    await exclude(world.manager(there), "Ann")
    await forget(ann)
    await world.skip(DAY)
    assert "**1.** Someone" in world.public[1].text


async def test_a_benched_player_who_is_forgotten_does_not_come_back(world, boss, ann, bob, cy):
    for peeks, person in enumerate((ann, bob, cy)):
        await attempt(person, peeks)
    await exclude(boss, "Ann")
    await forget(ann)
    await world.skip(DAY)
    assert "Someone" not in world.public[1].text
    assert stars(await cy.slash("leaderboard")) == {"Bob": 2, "Cy": 2}


async def test_yesterdays_winner_is_forgotten_and_the_posts_drop_the_name(world, boss, ann, bob):
    for peeks, person in enumerate((ann, bob)):
        await attempt(person, peeks)
    await world.skip(DAY)
    await forget(ann)
    await world.do_chores()
    assert [("**1.** Someone" in each.text, "Ann" in each.text) for each in world.public] == [
        (True, False)
    ] * 2
    assert stars(await bob.slash("leaderboard")) == {"Bob": 2}


async def test_a_post_on_which_nobody_played_reads_true_and_deals_its_day_again(world, boss, ann):
    assert ":R>" not in world.public[0].text
    await world.skip(2 * DAY)
    post = world.public[0]
    assert post.text.splitlines() == [
        "### The daily deal for 10 March",
        "A quick game of Batsford solitaire: bring the last 66 cards home.",
        "Nobody played it.",
    ]
    table = await ann.press("Practise this deal", on=post)
    [(seed,)] = world.query(
        "SELECT seed FROM contests WHERE day = '2026-03-10' AND kind = 'daily' AND variant = 'batsford'"
    )
    assert "Daily of 10 March" in table.text
    assert str((await ann.stored()).game.seed) == seed
    assert "for fun" in (await ann.press("Draw")).text
    assert world.rows("careers") == []


@pytest.mark.slow
async def test_long_lists_are_paged_and_a_long_tie_says_how_many_more_there_are(world, boss, ann):
    for number in range(12):
        await attempt(world.person(f"P{number}"))
    await attempt(ann, 1)
    await ann.slash("leaderboard")
    first = await ann.press("Today")
    assert first.text.count("**1.** P") == 10
    assert "⋯\n▸ **13.** Ann" in first.text
    assert re.findall(r"\*\*(\d+)\.", (await ann.press("Next")).text) == ["1", "1", "13"]
    await world.skip(DAY)
    assert world.public[-1].text.count("…and 3 more") == 2
    await world.skip(5 * DAY)
    [crown] = [each.text for each in world.public if "👑" in each.text]
    assert "…and 3 more** share the week's title, with 2 stars each" in crown


async def test_a_channel_that_keeps_refusing_is_dropped_after_three_days(world, boss):
    world.discord.inject_error("POST", "/channels/*", status=403, code=50013, times=99)
    for _ in range(3):
        assert await world.services.daily.channel(world.server.id)
        await world.skip(DAY - 5 * HOUR)
        for _ in range(5):
            await world.skip(HOUR)
    assert not await world.services.daily.channel(world.server.id)


async def test_a_deleted_channel_is_dropped_at_once(world, boss):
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
    await attempt(ann)
    await world.skip(DAY)
    await world.skip(39 * DAY)  # the last day of the fifth week after
    assert (world.rows("seats"), world.query("SELECT days FROM league")) == ([], [("0 2 0 0 0 0 0",)])
    await world.skip(11 * DAY)
    assert [world.rows(table) for table in ("seats", "league", "server_days", "errands")] == [[]] * 4
    assert world.query("SELECT period, variant FROM tallies") == [("all", "batsford")]
    assert len(world.rows("titles")) == 1


async def test_someone_who_is_forgotten_gets_no_line_when_their_day_is_settled(world, ann, bob):
    for peeks, person in enumerate((ann, bob)):
        await attempt(person, peeks)
    await forget(ann)
    await world.skip(DAY)
    assert world.query("SELECT name FROM league") == [("Bob",)]


async def test_someone_off_the_boards_stays_off_after_forget_until_a_manager_puts_them_back(world, ann):
    boss = world.manager()
    await attempt(ann)
    await boss.slash("setup")
    await boss.press("Leaderboards")
    await boss.choose("Ann")
    await forget(ann)
    assert str(ann.member.id) not in str(world.rows("benched"))
    assert "off this server's leaderboards" in (await ann.slash("new", together="anyone")).text
    await boss.press("Leaderboards")
    await boss.choose("Someone")
    assert not (await ann.slash("new", together="anyone")).private
