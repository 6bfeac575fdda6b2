import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from engine.variants import AGAIN
from tests.support.clock import DAY
from tests.support.crowd import own_moves
from tests.support.games import WON_SECRET, won
from tests.support.stock import deal_next


async def deal(person):
    await deal_next(person.world.services, won(AGAIN))
    await person.slash("new", variant="again")


async def win(person):
    return await person.slash("move", move=", ".join(own_moves(won(AGAIN))))


async def test_one_deal_gives_one_win(ann):
    await deal(ann)
    await win(ann)
    await ann.slash("undo")
    await ann.slash("redo")
    await ann.restart()
    await win(ann)
    await deal(ann)
    assert "Won in " in (await win(ann)).text
    assert "Batsford Again**\nWins: 1 · Games: 1 " in (await ann.slash("stats")).text


async def test_wins_with_help_are_kept_apart(ann):
    await deal(ann)
    await ann.slash("hint")
    assert "With 1 hint" in (await win(ann)).text
    await ann.slash("settings", display="text")
    assert "Wins: 1 · Of those, with help: 1 · Games: 1 · Win rate: 100%" in (await ann.slash("stats")).text


async def test_the_leaderboard_has_periods_and_pages_and_only_this_server(world, ann):
    far = world.person("Far", world.discord.create_guild().create_text_channel("there"))
    for person in (far, ann):
        await deal_next(world.services, WON_SECRET)
        await person.slash("challenge", variant="again", days=1)
        await person.press("Play")
        await person.play(WON_SECRET)
    await world.skip(DAY)
    world.clock.now += DAY
    for number in range(11):
        person = world.person(f"Player {number}")
        await person.slash("challenge", variant="again", days=1)
        await person.press("Play")
        await person.slash("settings", autoplay=False)
        await person.slash("draw")
    await world.skip(DAY)

    await ann.slash("leaderboard")
    month = await ann.press("Wins")
    assert "**1.** Ann · 1 win" in month.text
    assert "Far" not in month.text
    second = await ann.press("Next")
    assert second.text.count("**2.** Player") == 2
    assert "▸ **1.** Ann" in second.text
    world.clock.now += 31 * DAY
    assert "Ann" not in (await ann.press("This month")).text
    assert "**1.** Ann · 1 win" in (await ann.press("All time")).text


async def test_names_stay_text(world):
    person = world.person("x", nick="**@everyone** <@1> 李 علي")
    await person.slash("daily")
    await person.slash("draw")
    for reply in (
        await person.slash("new"),
        await person.slash("draw"),
        await person.press("Wins", on=await person.slash("leaderboard")),
    ):
        assert "\u2068\\*\\*\\@\u200beveryone\\*\\* \\<\\@\u200b1\\> 李 علي\u2069" in reply.text
        assert not reply.raw.mention_everyone


@pytest.mark.slow
async def test_an_ended_game_replays_as_an_animation(ann):
    await deal(ann)
    assert "has ended" in (await ann.slash("replay")).text
    await win(ann)
    replay = await ann.press("Replay")
    data = await replay.file.read()
    assert len(data) < 4 * 2**20
    assert Image.open(BytesIO(data)).n_frames > 100
    assert replay.file.description


async def test_forgetting_removes_a_player_and_leaves_the_rival_whole(world, bob, tmp_path):
    gone = world.person("Zebedee")
    card = await gone.slash("challenge", friend=bob.member, seed="1")
    await gone.slash("daily", variant="again")
    for person in (gone, bob):
        await person.press("Play", on=card)
        await person.slash("move", move="9-f" if person is gone else "d")
        await person.resign()
    table = await gone.slash("new", seed="1")

    await gone.slash("forget")
    await gone.press("Keep it all")
    assert await gone.stored()
    await gone.slash("forget")
    await gone.press("Delete everything")

    assert "deleted" in (await gone.press("Draw", on=table)).text
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as database:
        dump = "\n".join(database.iterdump())
    assert str(bob.member.id) in dump
    assert str(gone.member.id) not in dump
    assert "Zebedee" not in dump
    await bob.slash("table")
    assert "**2.** 🟦 **Bob**" in (await bob.press("Standings")).text
