"""Each server's own day."""

import random
import re
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.errors import Refusal
from bot.i18n import CODES, in_language
from bot.model.player import Actor
from bot.service.daily.parse_day import DAYS_BACK, day_label, find_day
from bot.service.games.refs import CURRENT
from bot.service.servers.timezones import find_zone
from engine.coach.lines import with_line
from engine.coach.puzzles import short_win
from engine.variants import BATSFORD
from tests.support.clock import DAY, HOUR
from tests.support.dailies import attempt, forget, stars
from tests.support.friends import Friends, bring_half_way
from tests.support.stock import fill_stock
from tests.support.world import Message

LOS_ANGELES = "America/Los_Angeles"


@pytest.fixture
async def boss(world):
    boss = world.manager()
    assert "runs by UTC" in (await boss.slash("setup")).text
    return boss


@pytest.mark.parametrize(
    "typed", [LOS_ANGELES, "los angeles", " america/los angeles ", f"Los Angeles ({LOS_ANGELES})"]
)
def test_a_zone_is_found_as_people_type_it(typed):
    assert find_zone(typed) == LOS_ANGELES
    with in_language("de"):
        assert [*map(find_zone, ("Wien", "São Paulo", "utc", "Etc/GMT-5"))] == [
            "Europe/Vienna",
            "America/Sao_Paulo",
            "UTC",
            "Etc/GMT-5",
        ]


@pytest.mark.parametrize("typed", ["Atlantis", "../../etc/passwd", "🙂"])
def test_what_names_no_zone_is_refused(typed):
    with pytest.raises(Refusal, match="large city"):
        find_zone(typed)


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        (
            "en",
            [
                "Yesterday",
                "monday",
                "Mon",
                "2026-03-09",
                "9 March",
                "March 9th",
                "3/9",
                "09.03.26",
                "Monday, 9 March",
            ],
        ),
        ("de", ["gestern", "Montag", "9. März", "9.3.", "yesterday"]),
        ("pt-BR", ["ontem", "segunda", "segunda-feira", "9 de março"]),
    ],
)
def test_a_day_is_found_as_people_type_it(language, forms):
    with in_language(language):
        assert {find_day(form, date(2026, 3, 10)) for form in forms} == {date(2026, 3, 9)}


@pytest.mark.parametrize("typed", ["2026-02-23", "2025-03-09", "tomorrow", "11 March", "9"])
def test_a_day_out_of_reach_is_refused(typed):
    assert find_day("24 Feb", date(2026, 3, 10)) == date(2026, 2, 24)
    with pytest.raises(Refusal, match="none of the last 14 days" if typed[:2] == "20" else "can't read"):
        find_day(typed, date(2026, 3, 10))


async def test_evenings_in_los_angeles_make_a_streak_on_that_zones_own_deals(world, boss, ann):
    assert await boss.suggestions("setup", "timezone", "los a") == ["Los Angeles · 05:00"]
    assert "time in Los Angeles" in (await boss.slash("setup", timezone=LOS_ANGELES)).text
    far = world.person("Far", world.another_server())
    for moment, day in (("10 01:00", 9), ("10 19:00", 10), ("12 01:00", 11)):
        world.clock.set(f"2026-03-{moment}")
        table = await attempt(ann)
        assert (f"Daily of {day} March" in table.text, f"{day - 8}-day streak" in table.text) == (True, True)
        await far.slash("daily")
    seeds = world.query("SELECT seed FROM contests WHERE kind = 'daily'")
    assert len(set(seeds)) == len(seeds) == 5
    alone = await world.services.daily.play(Actor(ann.member.id, "Ann"), BATSFORD)
    assert (alone.contest.day.day, alone.has_ended) == (11, True)


async def test_a_day_that_nobody_has_opened_moves_to_the_new_zone_with_its_post(world, boss, ann):
    world.clock.set("2026-03-10 01:00")
    await boss.slash("daily-channel", channel=world.channel)
    await boss.slash("setup", timezone=LOS_ANGELES)
    await world.do_chores()
    assert "Daily of 9 March" in (await ann.press("Play", on=world.public[0])).text
    await world.skip((6 + 8) * HOUR - 1)
    assert len(world.public) == 1
    await world.skip(1)
    assert [each.text.splitlines()[0] for each in world.public] == [
        f"### The daily deal for {n} March" for n in (9, 10)
    ]


@pytest.mark.parametrize(
    ("old", "new"), [("Pacific/Auckland", "Pacific/Honolulu"), ("Pacific/Honolulu", "Pacific/Auckland")]
)
@pytest.mark.parametrize("hour", [3, 12, 20])
@pytest.mark.slow
async def test_a_change_of_zone_gives_no_second_score_and_breaks_no_streak(world, boss, ann, old, new, hour):
    world.clock.set(f"2026-03-10 {hour:02}:00")
    await boss.slash("setup", timezone=old)
    await attempt(ann)
    assert "Today's daily has begun" in (await boss.slash("setup", timezone=new)).text
    assert "Attempt ended" in (await ann.slash("daily")).text
    # Westwards, one day lasts until the new zone has caught up with it.
    played = set()
    for _ in range(3):
        await world.skip(DAY)
        await attempt(ann)
        day, streak = re.search(r"of (\d+) March.* (\d)-day", (await ann.slash("daily")).text).groups()
        played.add(day)
        assert int(streak) == 1 + len(played)
    assert (len(played) > 1, stars(await ann.slash("leaderboard"))) == (True, {"Ann": 2 * int(streak)})


async def test_playing_in_two_zones_scores_once_in_each_and_breaks_no_streak(world, boss, ann):
    abroad = ann.in_channel(far := world.another_server())
    await boss.slash("setup", timezone=LOS_ANGELES)
    await world.manager(far).slash("setup", timezone="Europe/Berlin")
    world.clock.set("2026-03-10 01:00")
    await attempt(ann)
    await world.skip(DAY)
    assert "Daily of 11 March · Quick game · Batsford · 2-day streak" in (await attempt(abroad)).text
    await attempt(ann)
    assert "Daily streak: 3" in (await ann.slash("stats")).text
    assert [stars(await each.slash("leaderboard")) for each in (ann, abroad)] == [{"Ann": 4}, {"Ann": 2}]


async def test_a_past_day_is_dealt_again_beside_its_results_but_never_while_it_can_score(world, ann, bob):
    await attempt(ann)
    deal = (await ann.stored()).stored.deal
    world.clock.set("2026-03-11 01:59")
    assert "others may still be finishing it" in (await bob.slash("daily", day="yesterday")).text
    await world.skip(60)
    assert await bob.suggestions("daily", "day") == ["yesterday, 10 March"]
    await bob.slash("daily", day="tuesday")
    assert (await bob.stored()).game == deal.game
    assert "**How this server did on 10 March**, in Batsford\n**1.** Ann" in bob.screen[-2].text
    await bob.press("Draw")
    assert stars(await bob.slash("leaderboard")) == {"Ann": 2}
    assert "There was no daily of Batsford here on 9 March" in (await bob.slash("daily", day="9 march")).text
    assert len(world.rows("contests")) == 1


@pytest.mark.slow
async def test_four_weeks_in_three_zones_match_a_plain_recount(world):
    """Summer time begins on 8 March in Los Angeles and on 29 March in Berlin."""
    chance, start = random.Random(1), date(2026, 3, 2)
    for _ in range(8):
        await fill_stock(world.services)
    zones, people, bosses = {}, {}, {}
    for zone in (LOS_ANGELES, "Europe/Berlin", "UTC"):
        channel = world.another_server()
        zones[channel], bosses[channel] = zone, world.manager(channel)
        people[channel] = [world.person(f"{zone[0]}{number}", channel) for number in range(3)]
    west, berlin, moving = zones
    world.clock.set("2026-03-02 09:00")
    for channel, boss in bosses.items():
        await boss.slash("setup", timezone=zones[channel])
        await boss.press("Daily post")
        await boss.choose(next(label for label in boss.last.options if label.startswith("00:00")))
        await boss.slash("daily-channel", channel=channel)
    peeks, solved, benched, gone = defaultdict(dict), set(), set(), set()

    async def play(who, peeks=None):
        """Straight through the services, which is many times quicker. With no `peeks` it is the puzzle."""
        actor, friends = (
            Actor(who.member.id, world.names[who.member.id], who.channel.guild.id),
            Friends(world.services),
        )
        if peeks is None:
            game = (await world.services.daily.puzzle(actor)).game
            return await friends.win(actor, with_line(game, short_win(game.position)))
        await world.services.players.configure(actor, autoplay=False)
        await bring_half_way(world.services, await world.services.daily.play(actor, BATSFORD))
        for _ in range(peeks):
            await friends.draw(actor)
            await world.services.play.undo(actor, CURRENT)
        return await friends.lose(actor)

    def today(channel):
        return datetime.fromtimestamp(world.clock.now, ZoneInfo(zones[channel])).date()

    def recount(channel, monday):
        days = defaultdict(Counter)
        for day in (monday + timedelta(n) for n in range(7)):
            for who in people[channel]:
                days[who][day] = 2 * (who in peeks[channel, day]) + 2 * ((who, day) in solved)
        totals = {
            who: sum(sorted(each.values())[-5:]) for who, each in days.items() if who not in benched | gone
        }
        return {world.names[who.member.id]: total for who, total in totals.items() if total}

    for number in range(28):
        # At 20:00 UTC it is the same date in all three, and yesterday is final.
        while world.clock.now < datetime(2026, 3, 2, 20, tzinfo=ZoneInfo("UTC")).timestamp() + number * DAY:
            # The first stride reaches 20:00, and the rest pass each zone's midnight and its final hour.
            await world.skip(4 * HOUR if number else 11 * HOUR)
            if number == 10 and world.clock.now % DAY == 0:
                await world.restart()
        day = start + timedelta(number)
        if number == 9:
            zones[moving] = "America/New_York"
            await bosses[moving].slash("setup", timezone=zones[moving])
        if number in (15, 18):
            await bosses[berlin].slash("setup")
            await bosses[berlin].press("Boards")
            await bosses[berlin].choose("E0")
            benched ^= {people[berlin][0]}
        if number == 23:
            await forget(people[west][0])
            gone.add(people[west][0])
        for channel in zones:
            assert today(channel) == day
            for who in (each for each in people[channel] if each not in gone):
                if chance.random() < 0.6:
                    peeks[channel, day][who] = chance.randrange(3)
                    await play(who, peeks[channel, day][who])
                if chance.random() < 0.3:
                    await play(who)
                    solved.add((who, day))
                streak, back = 0, day
                back -= timedelta(who not in peeks[channel, day] and (who, day) not in solved)
                while who in peeks[channel, back] or (who, back) in solved:
                    streak, back = streak + 1, back - timedelta(1)
                assert (await world.services.stats.stats(who.member.id, who.member.id)).daily_streak == streak
            league = await world.services.daily.league(Actor(1, "", channel.guild.id), 0)
            assert {line.name: line.stars for _, line in league.lines} == recount(
                channel, day - timedelta(day.weekday())
            )
    for _ in range(4):
        await world.skip(4 * HOUR)
    for channel in zones:
        shared = [Message(each).text for each in channel.history() if not each.flags.ephemeral]
        days = [start + timedelta(n) for n in range(29)]
        assert [each.splitlines()[0] for each in shared if "👑" not in each] == [
            f"### The daily deal for {day.day} {day:%B}" for day in days
        ]
        crowns = [each for each in shared if "👑" in each]
        last = recount(channel, start + timedelta(21))
        assert (len(crowns), f"with {max(last.values())} stars" in crowns[-1]) == (4, True)
    assert world.pings == []


async def test_the_last_table_of_a_day_that_keeps_its_zone_knows_what_is_left_of_that_day(boss, ann):
    await attempt(ann)
    await boss.slash("setup", timezone="Europe/Berlin")
    assert [label for label in (await ann.slash("table")).buttons if "oday's" in label] == ["Today's puzzle"]


@pytest.mark.parametrize("language", CODES)
def test_every_days_label_reads_as_that_day(language):
    with in_language(language):
        for today in (date(2026, month, 9) for month in range(1, 13)):
            days = [today - timedelta(back) for back in range(DAYS_BACK + 1)]
            assert [find_day(day_label(day, today), today) for day in days] == days


async def test_the_panel_changes_a_wrong_zone_and_says_when_the_next_post_is_due(world, boss):
    world.clock.set("2026-03-10 12:00")
    await boss.slash("setup", timezone="London · 12:00")
    assert "The next post" not in boss.last.text
    panel = await boss.choose("Berlin · 13:00")
    assert "time in Berlin" in panel.text
    panel = await boss.pick("postin:main", world.channel)
    due = int(datetime(2026, 3, 11, 8, tzinfo=ZoneInfo("Europe/Berlin")).timestamp())
    assert f"**The next post** is due on <t:{due}:f>" in panel.text


async def test_voice_chats_and_forums_are_offered_as_places_for_tables(boss):
    [picker] = (await boss.press("Tables")).rows[1]
    assert {"text", "voice", "forum"} <= {kind.name for kind in picker.channel_types}
