import re

from tests.support.clock import DAY


async def test_everyone_everywhere_gets_one_secret_deal(world, ann):
    far = world.person("Far", world.discord.create_guild().create_text_channel("there"))
    table = await ann.slash("daily", variant="again")
    await far.slash("daily", variant="again")
    seed = (await ann.stored()).game.seed
    assert (await far.stored()).game.seed == seed
    assert table.private
    assert "closes <t:1773194400:R>" in table.text
    assert str(seed) not in table.text

    for person in (ann, far):
        await person.slash("draw")
    await ann.slash("leaderboard")
    standings = await ann.press("Today")
    assert "Ann" in standings.text
    assert "Far" not in standings.text


async def test_a_daily_finished_after_midnight_belongs_to_its_first_day(world, ann):
    world.clock.set("2026-03-10 23:59")
    await ann.slash("daily", variant="again")
    await ann.press("Draw")
    world.clock.set("2026-03-11 00:01")
    await world.do_chores()
    await ann.press("Draw")
    assert "Daily of 10 March" in (await ann.resign()).text
    first = await ann.stored()

    await ann.slash("daily", variant="again")
    assert not (await ann.stored()).stored.has_moved
    table = await ann.press("Draw")
    assert "Daily of 11 March" in table.text
    assert "2-day streak" in table.text
    assert (await ann.stored()).game.seed != first.game.seed


async def test_a_missed_day_ends_a_streak(world, ann):
    for _ in range(2):
        await ann.slash("daily", variant="again")
        assert "1-day streak" in (await ann.press("Draw")).text
        world.clock.now += 2 * DAY


async def test_sharing_posts_a_result_with_no_spoiler(ann, bob):
    await ann.slash("settings", autoplay=False)
    await ann.slash("daily", variant="again")
    await ann.press("Draw")
    await ann.resign()
    shared = await ann.press("Share")
    assert not shared.private
    assert shared.file is None
    assert re.search(r"\n0 of \d+ home", shared.text)
    assert str((await ann.stored()).game.seed) not in shared.text
    assert "Batsford Again · for fun" in shared.text
    assert (await bob.press("Play today's Batsford", on=shared)).private


async def test_the_chosen_channel_gets_one_post_a_day_until_it_is_turned_off(world, ann):
    max_ = world.manager()
    await max_.slash("daily-channel", channel=world.channel)
    await world.do_chores()
    [post] = world.public
    await ann.press("Play", on=post)
    await ann.press("Draw")

    await world.restart(after=DAY)
    await world.do_chores()
    await world.do_chores()
    _, post = world.public
    assert "11 March" in post.text
    assert "**1.** Ann" in post.text

    await max_.slash("daily-channel")
    world.clock.now += DAY
    await world.do_chores()
    assert len(world.public) == 2


async def test_a_channel_that_the_bot_cannot_post_in_is_refused(world):
    world.discord.inject_error("POST", "/channels/*", status=403, code=50013)
    assert "I need View Channel" in (await world.manager().slash("daily-channel", channel=world.channel)).text
