"""News that no ping brought: it is told privately, in one message, and once."""

import re

import pytest

from tests.support.clock import DAY


async def news_for(person):
    """The messages that follow the answer to a command."""
    before = len(person.screen)
    await person.slash("help")
    return person.screen[before + 1 :]


def lines_of(message):
    return re.findall(r"^\d\. .*", message.text, re.MULTILINE)


async def play(person, card):
    await person.press("Play", on=card)
    await person.slash("draw")


@pytest.fixture
async def seven_results(world, ann, bob):
    """They wait for Bob. Gives their cards."""
    await bob.slash("settings", pings=False)
    cards = [await ann.slash("challenge", seed=str(seed), days=1) for seed in range(1, 8)]
    for card in cards:
        await play(bob, card)
    await world.skip(DAY)
    return cards


async def test_a_friend_who_has_never_played_gets_their_news(world, ann, bob):
    card = await ann.slash("challenge", friend=bob.member)
    await ann.press("Cancel", on=card)
    await ann.press("Cancel it")
    await ann.slash("challenge", friend=bob.member, days=14, level="easy")
    await world.skip(10 * DAY)
    assert world.query("SELECT id FROM players WHERE id = ?", bob.member.id) == []
    [news] = await news_for(bob)
    assert (news.private, "**Ann** challenges you!" in news.text) == (True, True)
    assert (await bob.press("Play", on=news)).stock == 49
    assert await news_for(bob) == []


async def test_seven_results_make_one_message_that_says_two_more(world, bob, seven_results):
    [first] = await news_for(bob)
    assert first.private
    assert first.text.startswith("📬 **While you were away**")
    assert (len(lines_of(first)), first.text.splitlines()[-1]) == (5, "…and 2 more")
    await world.restart()
    [second] = await news_for(bob)
    assert "more" not in second.text
    for card, line in zip(seven_results, lines_of(first) + lines_of(second), strict=True):
        assert f"/{card.id}>)" in line
    assert await news_for(bob) == []


async def test_a_result_that_is_asked_for_is_not_among_those_still_to_come(world, bob, seven_results):
    [notice] = [each for each in world.public if f"/{seven_results[-1].id}>" in each.text]
    assert (await bob.press("See my result", on=notice)).text.endswith("…and 1 more")
    assert len(await news_for(bob)) == 1
    assert world.rows("notices") == []


@pytest.mark.parametrize("pings", [True, False])
async def test_a_result_is_told_once_by_a_ping_or_in_private(world, ann, bob, pings):
    await bob.slash("settings", pings=pings)
    await play(bob, await ann.slash("challenge", days=1))
    await world.skip(DAY)
    await world.skip(10 * DAY)
    assert (len(world.pings), len(await news_for(bob))) == (int(pings), int(not pings))
    await world.restart(after=10 * DAY)
    assert await news_for(bob) == []


async def test_each_line_names_its_rival_and_links_its_card(world, ann, bob, cy):
    await bob.slash("settings", pings=False)
    declined = await bob.slash("challenge", friend=cy.member)
    await ann.slash("challenge", friend=bob.member, deals=3)
    match = world.public[-1]
    await cy.press("Decline", on=declined)
    await cy.press("Decline")
    [news] = await news_for(bob)
    decided, waiting = lines_of(news)
    assert f"/{declined.id}>) · against Cy · **Cy** declined" in decided
    assert f"/{match.id}>) · from Ann · **Ann** challenges you!" in waiting
