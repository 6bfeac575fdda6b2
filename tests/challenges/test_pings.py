"""Nobody is nagged, nobody is left guessing, and the score to beat is the true one."""

import pytest

from engine.variants import AGAIN
from render import sketch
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


async def let_it_run_out(world, days=1):
    for hours in (days * 24 - 6, 6):
        await world.skip(hours * HOUR)


def pings_of(world, name):
    return sum(name in each for each in world.pings)


@pytest.mark.parametrize(("cancelled", "later_pings"), [(1, 2), (2, 1)])
@pytest.mark.slow
async def test_a_cancelled_duel_holds_back_only_the_next_invitation(world, ann, bob, cancelled, later_pings):
    for _ in range(cancelled):
        card, _ = await invite(ann, bob)
        await ann.press("Cancel", on=card)
        await ann.press("Cancel it")
    card, told = await invite(ann, bob)
    assert ("**Bob** was not pinged" in told, pings_of(world, "Bob")) == (True, 1)
    await finish(ann, card)
    await let_it_run_out(world, 3)
    assert pings_of(world, "Bob") == 1 + later_pings


async def test_the_challenger_is_told_that_a_friend_with_pings_off_was_not_pinged(ann, bob):
    await bob.slash("settings", pings=False)
    assert "was not pinged" in (await invite(ann, bob))[1]


@pytest.mark.slow
async def test_someone_who_has_drifted_off_gets_fewer_pings_until_they_play_again(world, ann, bob):
    counts = []
    for number in range(4):
        if number == 3:
            await bob.slash("new", seed="1")
        card, told = await invite(ann, bob, days=1)
        await finish(ann, card)
        await let_it_run_out(world)
        counts.append((pings_of(world, "Bob"), "no ping after this one" in told))
    assert counts == [(2, False), (4, False), (5, True), (7, False)]


@pytest.mark.parametrize("pings", [True, False])
async def test_a_decline_is_told_and_the_challenger_plays_on_for_fun(world, ann, bob, pings):
    await ann.slash("settings", pings=pings)
    card, _ = await invite(ann, bob)
    await ann.press("Play", on=card)
    await ann.press("Draw")
    await bob.press("Decline", on=card)
    await bob.press("Decline")
    news = world.public[-1] if pings else await ann.slash("help")
    assert ("**Bob** declined the duel" in news.text, pings_of(world, "Ann")) == (True, int(pings))
    assert "Draw (48)" in (await ann.press("Play on for fun", on=news)).buttons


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


async def test_after_ten_days_away_there_is_one_private_note(world, ann, bob, cy):
    await bob.slash("settings", pings=False)
    card, _ = await invite(ann, bob)
    await finish(bob, card)
    await world.skip(9 * DAY)
    await invite(cy, bob)
    await world.skip(DAY)
    before = len(bob.screen)
    note = await bob.slash("help")
    assert (note.private, len(bob.screen)) == (True, before + 2)
    assert (
        note.text.index("Waiting for you")
        < note.text.index("Decided")
        < note.text.index("only **Bob** played")
    )
    assert "Daily of 20 March" in (await bob.press("Play today's Batsford")).text
    await world.restart(after=2 * HOUR)
    assert "Welcome" not in (await bob.slash("help")).text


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

    await world.skip(3 * DAY)
    written, write = [], sketch.Sketch.text
    monkeypatch.setattr(
        sketch.Sketch,
        "text",
        lambda self, at, text, *rest: written.append(text) or write(self, at, text, *rest),
    )
    await ann.choose("1. Bob", on=ann.fresh(card))
    assert ("Bob won!" in written, "YOU WON!" in written) == (True, False)


async def test_a_duel_that_is_cancelled_at_once_can_be_blocked_from_its_card(world, ann, bob, cy):
    card, _ = await invite(ann, bob)
    await ann.press("Cancel", on=card)
    await ann.press("Cancel it")
    assert (
        "for the friend who was challenged" in (await cy.press("No duels from them", on=cy.fresh(card))).text
    )
    assert (await bob.press("No duels from them", on=bob.fresh(card))).private
    assert "can't post that duel" in (await ann.slash("challenge", friend=bob.member)).text


async def test_each_line_of_a_welcome_names_its_rival_and_links_its_card_once(world, ann, bob, cy):
    await bob.slash("settings", pings=False)
    declined, _ = await invite(bob, cy)
    match, _ = await invite(ann, bob, deals=3, days=14)
    await finish(bob, match)
    await bob.press("Next deal of the match")
    await cy.press("Decline", on=declined)
    await cy.press("Decline")
    await world.skip(10 * DAY)
    waiting, decided = [line for line in (await bob.slash("help")).text.splitlines() if line.startswith("- ")]
    assert (f"/{match.id}>) · from Ann · closes" in waiting, bob.last.private) == (True, True)
    assert f"/{declined.id}>) · against Cy · **Cy** declined" in decided


async def test_a_result_whose_ping_was_missed_is_in_the_welcome(world, ann, bob):
    await finish(bob, (await invite(ann, bob))[0])
    await world.skip(10 * DAY)
    assert (world.pings[-1], "only **Bob** played" in (await bob.slash("help")).text) == (["Bob"], True)


async def test_an_ignored_match_counts_as_one_ignored_duel(world, ann, bob):
    await invite(ann, bob, days=1, deals=3)
    await let_it_run_out(world)
    assert (await invite(ann, bob))[1] == ""
