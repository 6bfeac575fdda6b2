"""Seeing how a friend did it, and setting them a score."""

import pytest

from engine.variants import AGAIN
from tests.support.clock import DAY
from tests.support.games import won


async def played_duel(ann, bob):
    card = await ann.slash("challenge", friend=bob.member, variant="again", seed="1")
    for person, moves in ((ann, "10-8 8-1"), (bob, "10-8 d d")):
        await person.press("Play", on=card)
        await person.slash("move", move=moves)
        await person.resign()
    return ann.fresh(card)


@pytest.mark.slow
async def test_an_entrant_sees_a_rivals_table_where_they_parted_and_their_replay(ann, bob):
    result = await played_duel(ann, bob)
    final = await bob.choose("1. Ann", on=result)
    assert final.private
    assert "**Ann** ended here" in final.text
    assert "Stock: 49 cards" in final.file.description
    assert (await bob.press("Watch the replay")).file.filename == "replay.gif"
    fork = await bob.press("Where we parted", on=final)
    assert "You played **Draw** (gold), and Ann played **J♣ → Q♥** (blue)" in fork.text
    await bob.press("Try it from here")
    table = await bob.stored()
    assert (table.contest, table.game.done, table.stored.help_taken) == (None, "10-8,9-f", 1)


async def test_an_outsider_sees_no_game(ann, bob, cy):
    assert "Only those who played" in (await cy.choose("1. Ann", on=await played_duel(ann, bob))).text


async def test_only_those_who_have_finished_see_scores_before_the_close(ann, bob, cy):
    card = await ann.slash("challenge", seed="1")
    for person in (ann, bob, cy):
        await person.press("Play", on=card)
        await person.press("Draw")
    await ann.resign()
    await bob.resign()
    so_far = await bob.press("Standings")
    assert so_far.private
    assert "Ann · 1 home" in so_far.text
    assert ("Cy" in so_far.text, "1 is still playing" in so_far.text) == (False, True)
    assert "home ·" not in ann.fresh(card).text


@pytest.mark.slow
async def test_the_challenger_closes_early_once_all_have_finished(world, ann, bob):
    card = await ann.slash("challenge", seed="1")
    for person in (ann, bob):
        await person.press("Play", on=card)
        await person.press("Draw")
    await ann.resign()
    assert "Close now" not in ann.fresh(card).buttons
    await bob.resign()
    assert "Only the challenger" in (await bob.press("Close now", on=ann.fresh(card))).text
    await ann.press("Close now", on=ann.fresh(card))
    assert "A tie" in ann.fresh(card).text
    assert world.pings == [["Bob"]]


async def test_a_finished_game_is_the_score_to_beat_and_counts_once(world, ann, bob):
    await ann.slash("new", variant="again", seed=str(won(AGAIN).seed))
    await ann.slash("hint")
    await ann.play(won(AGAIN))
    card = await ann.press("Challenge friends to this deal")
    assert "Ann set the score to beat: won · 1 hint" in card.text
    assert "Close now" not in card.buttons
    await bob.press("Play", on=card)
    await bob.press("Draw")
    await world.skip(3 * DAY)
    assert "**Ann** wins!" in ann.fresh(card).text
    assert "Wins: 1 · Of those, with help: 1 · Games: 1 " in (await ann.slash("stats")).text


async def test_a_long_result_is_paged_with_the_readers_line(world, ann):
    card = await ann.slash("challenge", seed="1", days=1)
    for person in [*(world.person(f"P{number}") for number in range(10)), ann]:
        await person.press("Play", on=card)
        await person.press("Draw")
    await ann.press("Undo")
    await world.skip(DAY)
    assert "Ann" not in ann.fresh(card).text
    assert "▸ **11.** ▪️ **Ann**" in (await ann.press("All standings", on=ann.fresh(card))).text
    assert list((await ann.press("Next")).options) == ["11. Ann"]
