import re

import pytest

from bot.model.server import Server, Settled
from tests.support.clock import DAY, HOUR
from tests.support.dailies import begin_daily
from tests.support.world import Message


@pytest.fixture
async def boss(world):
    boss = world.manager()
    assert (await boss.slash("setup")).private
    return boss


async def test_the_permission_is_checked_at_every_press(world, boss):
    await boss.press("Daily post")
    panel = boss.last
    world.discord.backend.guilds[world.server.id].members[boss.member.id].role_ids.clear()
    assert "Only someone who can manage" in (await boss.press("Leaderboards", on=panel)).text
    assert "Only someone who can manage" in (await boss.choose("05:00 UTC", on=panel)).text
    assert "Only someone who can manage" in (await boss.pick("postin", world.channel, on=panel)).text
    assert world.public == []
    assert await world.services.admin.stored(world.server.id) == Server(
        world.server.id, settled=Settled.WELCOME
    )


async def test_tables_are_public_only_in_the_chosen_channels(world, boss, ann):
    lounge = world.server.create_text_channel("lounge")
    table = await ann.slash("new", seed="1")
    await boss.press("Tables")
    assert f"public in <#{lounge.id}>" in (await boss.pick("public", lounge)).text
    assert (await ann.press("Draw", on=table)).private
    await ann.resign()
    assert (await ann.press("Replay")).private
    assert world.public == []
    assert not (await world.person("Lou", lounge).slash("new", seed="1")).private
    await boss.pick("public")
    assert not (await ann.slash("new", seed="1")).private


async def test_the_daily_post_has_its_channel_hour_variants_and_role(world, boss):
    role = world.server.create_role("Solitaire", mentionable=True)
    await boss.press("Daily post")
    await boss.pick("postin", world.channel)
    await boss.choose("18:00 UTC")
    await boss.choose("Batsford Again")
    assert f"at 18:00 UTC · Batsford Again · pings <@&{role.id}>" in (await boss.pick("role", role)).text
    await world.skip(DAY + 6 * HOUR - 1)
    assert len(world.public) == 1
    await world.skip(1)
    post, sent = world.public[1], world.discord.http_requests[-1].json
    assert list(post.buttons) == ["Play", "Puzzle", "Remind me"]
    assert (post.text.split()[0], sent["allowed_mentions"]["roles"]) == (f"<@&{role.id}>", [role.id])


async def test_a_player_is_taken_off_every_board_and_put_back_whole(world, boss, ann, bob):
    async def boards():
        await bob.slash("leaderboard")
        return [(await bob.press(tab)).text for tab in ("League", "Today", "Wins", "All time")]

    for person in (ann, bob):
        await begin_daily(person)
    before = await boards()
    world.server.remove_member(ann.member)
    await boss.press("Leaderboards")
    assert "**Off the leaderboards:** Ann" in (await boss.choose("Ann")).text
    assert [("Ann" in text, "Bob" in text) for text in await boards()] == [(False, True)] * 4
    await boss.choose("Ann")
    assert await boards() == before
    await boss.choose("Ann")
    await world.skip(6 * DAY)
    assert [player_id for player_id, *_ in world.rows("titles")] == [bob.member.id]


async def test_the_overview_gives_the_week_and_why_the_last_post_failed(world, boss, ann, bob):
    for person, seed in ((ann, "1"), (ann, "2"), (bob, "1")):
        await person.slash("new", seed=seed)
        await person.slash("move", move="d d")
    await boss.slash("daily-channel", channel=world.channel)
    world.discord.inject_error("POST", "/channels/*", status=403, code=50013)
    await world.skip(DAY)
    overview = await boss.slash("setup")
    assert "2 players, 3 games" in overview.text
    assert "The post of 11 March failed: I need View Channel" in overview.text
    await world.skip(6 * DAY)
    overview = await boss.slash("setup")
    assert ("0 players" in overview.text, "failed" in overview.text) == (True, False)


async def test_a_bench_belongs_to_one_server_and_the_next_player_is_champion(world, boss, ann, bob):
    far = world.another_server()
    abroad, other_boss = ann.in_channel(far), world.manager(far)
    for person in (ann, abroad, bob):
        await begin_daily(person)
    await world.skip(DAY)
    await begin_daily(ann)

    async def is_listed():
        return ["Ann" in (await person.slash("leaderboard")).text for person in (ann, abroad)]

    await boss.press("Leaderboards")
    await boss.choose("Ann")
    assert await is_listed() == [False, True]
    await other_boss.slash("setup")
    await other_boss.press("Leaderboards")
    for _ in range(2):
        await other_boss.choose("Ann")
    assert await is_listed() == [False, True]
    await world.skip(5 * DAY)
    assert {row[:2] for row in world.rows("titles")} == {
        (bob.member.id, world.server.id),
        (ann.member.id, far.guild.id),
    }


@pytest.mark.slow
async def test_every_shared_message_is_in_the_language_that_its_own_server_chose(world, boss, ann, bob):
    far = world.another_server()
    await boss.choose("Deutsch")
    for manager in (boss, world.manager(far)):
        await manager.slash("daily-channel", channel=manager.channel)
    await ann.slash("challenge", friend=bob.member, days=1)
    await ann.replay_press(ann.last, ann.last.routes[0])
    await ann.slash("draw")
    await begin_daily(ann)
    await ann.choose("Share")
    await ann.slash("leaderboard")
    for _ in range(6):
        await world.skip(DAY)
    english = re.compile(r"\b(the|with|home|daily|points?|wins|Play|Rematch|streak)\b", re.IGNORECASE)
    texts = [re.sub(r"`/\w+`", "", " ".join([each.text, *each.buttons])) for each in world.public]
    assert len(texts) > 10
    assert [text for text in texts if english.search(text)] == []
    posts = [each for each in map(Message, far.history()) if "Remind me" in each.buttons]
    assert {"daily deal" in each.text.splitlines()[0] for each in posts} == {True}
