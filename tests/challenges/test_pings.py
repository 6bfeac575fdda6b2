"""Nobody is nagged, nobody is left guessing, and the score to beat is the true one."""

import pytest

from engine.variants import AGAIN
from render import celebration, sketch
from tests.support.clock import DAY, HOUR
from tests.support.crowd import own_moves
from tests.support.dailies import attempt, forget
from tests.support.games import won


async def invite(ann, bob, **terms):
    """Gives the card, and what its challenger was told besides."""
    told = await ann.slash("challenge", friend=bob.member, **terms)
    return ann.world.public[-1], told.text if told.private else ""


async def finish(person, card):
    await person.press("Play", on=card)
    await person.slash("draw")
    await person.resign()


async def cancel(person, card):
    await person.press("Cancel", on=card)
    await person.press("Cancel it")


async def let_it_run_out(world, days=1):
    for hours in (days * 24 - 6, 6):
        await world.skip(hours * HOUR)


def pings_of(world, name):
    return sum(name in each for each in world.pings)


@pytest.mark.parametrize("between", ["cancel", "decline", "play", "forget"])
async def test_one_invitation_a_day_pings_whatever_happens_between(world, ann, bob, between):
    card, _ = await invite(ann, bob)
    assert "not answered" in (await ann.slash("challenge", friend=bob.member)).text
    if between == "play":
        await bob.press("Play", on=card)
    elif between == "decline":
        await bob.press("Decline", on=card)
        await bob.press("Decline")
    else:
        await cancel(ann, card)
    if between == "forget":
        await forget(ann)
    await world.skip(DAY - 1)
    card, told = await invite(ann, bob)
    assert ("**Bob** was not pinged" in told, pings_of(world, "Bob")) == (True, 1)
    assert "**Ann** challenges you!" in (await bob.slash("help")).text
    await cancel(ann, card)
    await world.skip(1)
    assert ((await invite(ann, bob))[1], pings_of(world, "Bob")) == ("", 2)


async def test_an_invitation_holds_back_no_other_pairs(world, ann, bob, cy):
    for pair in ((ann, bob), (cy, bob), (ann, cy)):
        await invite(*pair)
    assert world.pings == [["Bob"], ["Bob"], ["Cy"]]


async def test_an_invitation_that_did_not_ping_holds_back_no_later_notice(world, ann, bob):
    await cancel(ann, (await invite(ann, bob))[0])
    await finish(ann, (await invite(ann, bob))[0])
    await let_it_run_out(world, 3)
    assert pings_of(world, "Bob") == 3


async def test_the_challenger_is_told_that_a_friend_with_pings_off_was_not_pinged(ann, bob):
    await bob.slash("settings", pings=False)
    assert "was not pinged" in (await invite(ann, bob))[1]


@pytest.mark.parametrize("pings", [True, False])
async def test_a_decline_is_told_and_the_challenger_plays_on_for_fun(world, ann, bob, pings):
    await ann.slash("settings", pings=pings)
    card, _ = await invite(ann, bob, level="easy")
    await ann.press("Play", on=card)
    await ann.press("Draw")
    await bob.press("Decline", on=card)
    await bob.press("Decline")
    news = world.public[-1] if pings else await ann.slash("help")
    assert ("**Bob** declined the duel" in news.text, pings_of(world, "Ann")) == (True, int(pings))
    assert (await ann.press("Play on for fun", on=news)).stock == 48


async def test_a_block_refuses_duels_and_rematches_neutrally_until_it_is_lifted(world, ann, bob, cy):
    old, _ = await invite(ann, bob, days=1)
    await let_it_run_out(world)
    card, _ = await invite(ann, bob)
    await bob.press("Decline", on=card)
    await bob.press("No duels from them")
    posted = len(world.public)
    for refusal in (
        await ann.slash("challenge", friend=bob.member),
        await ann.press("Rematch", on=ann.fresh(old)),
    ):
        assert (
            refusal.private,
            refusal.text.startswith("I can't post that duel"),
            "Bob" in refusal.text,
        ) == (True, True, False)
    assert len(world.public) == posted
    assert not (await cy.slash("challenge", friend=bob.member)).private
    assert "**No duels** from: Ann" in (await bob.slash("settings")).text
    await forget(ann)
    assert str(ann.member.id) not in str(world.rows("blocks"))
    assert "can't post that duel" in (await ann.slash("challenge", friend=bob.member)).text
    await bob.slash("settings")
    assert "No duels" not in (await bob.choose("Someone")).text
    await invite(ann, bob)
    assert len(world.public) == posted + 2


async def test_lifting_a_block_leaves_the_blocks_of_others(ann, bob, cy):
    for person in (bob, cy):
        await person.press("Decline", on=(await invite(ann, person))[0])
        await person.press("No duels from them")
    await bob.slash("settings")
    await bob.choose("Ann")
    assert "**No duels** from: Ann" in (await cy.slash("settings")).text


async def test_share_posts_only_what_is_new_and_counts_with_that_days_streak(world, ann):
    table = await ann.slash("daily")
    assert "Share" not in table.options
    await ann.replay_press(table, "share:1")
    assert "nothing to share" in ann.screen[-1].text
    first = await attempt(ann)
    await world.skip(DAY)
    await attempt(ann)
    assert "🔥 1-day streak" in (await ann.press("Share", on=first)).text
    await world.skip(HOUR)
    assert "posted this here already" in (await ann.press("Share", on=first)).text
    assert len(world.public) == 1


@pytest.mark.parametrize("afterwards", ["undo", "diverge", "analyze"])
async def test_the_score_to_beat_is_the_best_position_with_the_help_that_was_taken_on_the_way(
    ann, afterwards
):
    game = won(AGAIN).rewind(45)
    await ann.slash("new", variant="again", seed="1")
    await ann.play(game)
    if afterwards != "analyze":
        await ann.slash("undo", steps=30)
    if afterwards == "diverge":
        await ann.slash("move", move="d d d")
    last = await ann.resign()
    if afterwards == "analyze":
        await ann.slash("analyze")
        await ann.press("Restart", on=last)
        await ann.slash("hint")
    card = await ann.press("Challenge friends to this deal", on=last)
    assert game.view.cards_home > game.rewind(15).view.cards_home
    assert f"score to beat: {game.view.cards_home} home" in card.text
    assert "hint" not in card.text.partition("score to beat")[2]


async def test_both_are_told_when_a_score_is_beaten_and_a_picture_names_the_winner(
    world, ann, bob, cy, monkeypatch
):
    await ann.slash("new", variant="again", seed="1")
    await ann.slash("move", move=", ".join(own_moves(won(AGAIN))[:30]))
    await ann.resign()
    card = await ann.press("Challenge friends to this deal")
    await finish(cy, card)
    assert ("Ann stays ahead of you" in cy.last.text, world.pings) == (True, [])
    await bob.press("Play", on=card)
    assert "You beat Ann" in (await bob.play(won(AGAIN))).text
    assert ("**Bob** has beaten your score" in world.public[-1].text, world.pings) == (True, [["Ann"]])
    dee = world.person("Dee")
    await dee.press("Play", on=card)
    await dee.slash("hint")
    assert ("You beat Ann" in (await dee.play(won(AGAIN))).text, world.pings) == (True, [["Ann"]])

    await world.skip(3 * DAY)
    celebration._plate.cache_clear()
    written, write = [], sketch.Sketch.text
    monkeypatch.setattr(
        sketch.Sketch,
        "text",
        lambda self, at, text, *rest: written.append(text) or write(self, at, text, *rest),
    )
    await ann.choose("1. Bob", on=ann.fresh(card))
    assert ("Bob" in written, "Well played!" in written) == (True, False)


async def test_a_duel_that_is_cancelled_at_once_can_be_blocked_from_its_card(world, ann, bob, cy):
    card, _ = await invite(ann, bob)
    await ann.press("Cancel", on=card)
    await ann.press("Cancel it")
    assert (
        "for the friend who was challenged" in (await cy.press("No duels from them", on=cy.fresh(card))).text
    )
    assert (await bob.press("No duels from them", on=bob.fresh(card))).private
    assert "can't post that duel" in (await ann.slash("challenge", friend=bob.member)).text
