"""What a contest rewards: cards brought home, and no way round a loss."""

import re
from itertools import product

import pytest

from engine.rules import legal_moves
from engine.variants import AGAIN
from tests.support.clock import DAY, HOUR
from tests.support.dailies import attempt
from tests.support.games import won
from tests.support.stock import empty_stock, fill_stock


@pytest.fixture
async def boss(world):
    boss = world.manager()
    await boss.slash("setup")
    await boss.press("Daily post")
    return boss


async def test_whoever_learns_on_again_is_led_to_the_daily_that_scores(world, ann):
    await ann.slash("new", variant="again")
    assert "Again" not in (await ann.slash("daily")).text
    await world.skip(DAY)
    assert "Again" not in (await ann.slash("daily", day="yesterday")).text


async def test_a_game_for_fun_counts_as_no_game(world, ann, bob):
    assert "for fun" in (await attempt(ann, variant="again")).text
    card = await ann.slash("challenge", friend=bob.member)
    await ann.press("Play")
    await bob.press("Decline", on=card)
    await bob.press("Decline")
    await ann.slash("table")
    await ann.press(
        "Play on for fun", on=next(each for each in ann.screen[::-1] if "Play on for fun" in each.buttons)
    )
    assert "for fun" in (await ann.press("Draw")).text
    await world.skip(DAY)
    assert world.rows("careers") == world.rows("tallies") == []


@pytest.mark.parametrize(("hour", "expected"), [(None, 8), ("00:00 UTC", 0)])
async def test_a_first_zone_brings_a_morning_post_unless_an_hour_was_chosen(world, boss, hour, expected):
    if hour:
        await boss.choose(hour)
    await boss.slash("setup", timezone="Berlin")
    assert world.query("SELECT hour FROM servers") == [(expected,)]


@pytest.mark.parametrize("chosen", [None, "Both, and Batsford scores"])
async def test_a_new_post_has_only_the_variant_that_scores_unless_both_were_chosen(world, boss, chosen):
    if chosen:
        await boss.choose(chosen)
    await boss.slash("daily-channel", channel=world.channel)
    assert ("Batsford Again · for fun" in world.public[0].buttons) == bool(chosen)


async def test_a_manager_who_hops_between_zones_spends_one_deal(world, boss):
    stock = world.rows("ready_deals")
    for zone in ("Berlin", "Paris", "Madrid", "Lagos", "London", "Cairo"):
        await boss.slash("setup", timezone=zone)
        await boss.slash("daily-channel", channel=world.channel)
        await world.skip(HOUR // 6)
    assert (len(world.rows("ready_deals")), len(world.rows("contests"))) == (len(stock) - 1, 1)


async def test_a_challenger_who_has_moved_cannot_cancel(ann, bob):
    card = await ann.slash("challenge", friend=bob.member)
    assert "against Bob · **waiting for you**" in (await ann.slash("games")).text
    await ann.press("Play", on=card)
    await ann.press("Draw")
    assert "too late to cancel" in (await ann.press("Cancel", on=card)).text


async def test_a_score_to_beat_can_be_withdrawn_until_someone_has_played(ann):
    await ann.slash("new")
    await ann.press("Draw")
    await ann.resign()
    await ann.press("Challenge friends to this deal")
    await ann.press("Cancel")
    assert "You cancelled" in (await ann.press("Cancel it")).text


async def test_a_hint_that_tells_nothing_new_is_free(ann):
    await ann.slash("new", variant="again", seed=str(won(AGAIN).seed))
    for _ in range(3):
        await ann.press("Hint")
        await ann.press("Play hint")
        await ann.press("Undo")
    assert (await ann.stored()).stored.assists.hints == 1
    while "Nothing new to move" not in ann.last.buttons:
        await ann.press("Hint")
        await ann.press("Play hint")
    before = (await ann.stored()).stored.assists.hints
    assert "Draw" in (await ann.press("Hint")).text
    assert (await ann.stored()).stored.assists.hints == before


async def test_a_match_shows_who_took_hints(ann, bob):
    card = await ann.slash("challenge", friend=bob.member, level="puzzle", deals=2)
    for person, _ in product((ann, bob), range(2)):
        await person.press("Play", on=card)
        if person is ann:
            await ann.press("Hint")
        await person.slash("move", move=str(legal_moves((await person.stored()).game.view)[0]))
        await person.resign()
    result = ann.fresh(card)
    assert re.search(r"Ann · \d deals? · 2 hints", result.text)
    assert ("* with help" in result.file.description, result.file.description.count("×*")) == (True, 2)


async def test_at_a_puzzles_dead_end_restart_comes_first(world, ann):
    await ann.slash("puzzle")
    await ann.slash("move", move=str(legal_moves((await ann.stored()).game.view)[0]))
    world.change("UPDATE games SET dead_from = 1")
    table = await ann.slash("table")
    ways = [label for label in table.buttons if label in ("Restart", "End my try")]
    assert (ways, "cost nothing" in table.text) == (["Restart", "End my try"], True)
    await ann.press("Restart")
    assert (await ann.stored()).stored.assists.peeks == 0


@pytest.mark.slow
async def test_a_post_deals_the_game_that_it_shows_and_what_was_set_aside(world, boss, monkeypatch):
    # It is made to order, and a slow machine needs longer.
    monkeypatch.setattr("bot.service.deals.stock._BRIEF_SECONDS", 60)
    monkeypatch.setattr("bot.service.deals.stock._BRIEF_PATIENCE", 120)
    await empty_stock(world.services)
    await boss.slash("daily-channel", channel=world.channel)
    assert ("Columns." in world.public[-1].file.description, len(world.rows("contests"))) == (True, 1)
    await fill_stock(world.services)
    await world.services.deals.restock()
    await world.skip(DAY)
    assert ("· par " in world.public[-1].text, len(world.rows("contests"))) == (True, 3)
