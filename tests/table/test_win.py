"""What a player sees when every card is home."""

from engine.autoplay import can_finish
from tests.support.dailies import play_until


async def finish(person):
    await play_until(person, can_finish)
    return await person.press("Finish")


async def test_a_win_is_an_animation_once_and_then_a_still_with_the_name_and_stars(ann):
    await ann.slash("daily")
    won = await finish(ann)
    assert won.file.filename == "win.gif"
    assert "Ann · Won in " in won.file.description
    assert "5 stars" in won.file.description
    assert (await ann.slash("table")).file.filename == "table.png"


async def test_in_a_duel_it_is_only_cleared_and_says_who_is_still_to_play(ann, bob):
    post = await ann.slash("challenge", friend=bob.member)
    await ann.press("Play", on=post)
    cleared = await finish(ann)
    assert "Cleared in " in cleared.text
    assert "Bob is still to play" in cleared.text
    assert "won" not in (cleared.text + cleared.file.description).lower()
    await bob.press("Play", on=post)
    assert "still to play" not in (await finish(bob)).text
