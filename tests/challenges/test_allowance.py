"""Three hints and ten peeks."""

import pytest

from tests.support.clock import DAY


@pytest.fixture(params=["daily", "challenge"])
async def limited(request, world, ann, bob):
    world.clock.now += 4 * DAY  # to Saturday, whose daily is a whole deal
    await ann.slash("settings", autoplay=False, tips=False)
    if request.param == "daily":
        return await ann.slash("daily")
    assert (
        "Each attempt has 3 hints and 10 peeks"
        in (await ann.slash("challenge", friend=bob.member, help="limited", level="easy")).text
    )
    return await ann.press("Play")


@pytest.mark.slow
async def test_the_fourth_hint_asks_first_and_the_score_then_stands(world, ann, limited):
    assert "left:" not in limited.text
    for left in ("2 hints", "1 hint", "0 hints"):
        await ann.press("Hint")
        assert f"left: {left} and 10 peeks" in (await ann.slash("hint")).text
        await ann.press("Draw")
    assert "has had its 3 hints" in (await ann.press("Hint")).text
    assert "💡" not in (await ann.press("Keep my attempt")).text
    attempt = (await ann.stored()).stored
    await ann.press("Hint")
    fun = await ann.press("Go on for fun")
    assert (fun.id, "💡" in fun.text, "for fun" in fun.text, fun.stock == 46) == (
        ann.screen[-1].id,
        *[True] * 3,
    )
    for _ in range(12):
        await ann.press("Play hint")
        await ann.press("Hint")
    assert world.query(
        "SELECT hints, help_elsewhere, best_down, state FROM games WHERE id = ?", attempt.id
    ) == [(3, 0, 45, "resigned")]


async def test_a_peek_is_each_card_and_reading_the_stock_ends_the_attempt(world, ann, limited):
    await ann.slash("move", move="d " * 49)
    assert "left: 3 hints and 1 peek" in (await ann.slash("undo", steps=9)).text
    assert "left: 3 hints and 0 peeks" in (await ann.press("Undo")).text
    assert "would cost 39 peeks, and you have 0 left" in (await ann.choose("Restart")).text
    assert (await ann.press("Go on for fun")).stock == 49
    assert world.query("SELECT peeks FROM games WHERE contest_id IS NOT NULL") == [(10,)]


@pytest.mark.slow
async def test_a_game_for_fun_keeps_the_deal_secret_and_counts_for_nothing(world, ann, limited):
    await ann.slash("move", move="d " * 11)
    await ann.restart()
    await ann.press("Go on for fun")
    seed, totals = str((await ann.stored()).game.seed), world.rows("careers")
    await ann.slash("draw")
    await ann.resign()
    again = await ann.press("Restart")
    assert (again.private, seed in again.text) == (True, False)
    for command in ("export", "analyze"):
        assert "locked while this deal is secret" in (await ann.slash(command)).text
    assert world.rows("careers") == totals
    await world.skip(3 * DAY)
    await ann.slash("table")
    assert seed in (await ann.slash("table")).text


async def test_a_challenge_has_the_allowance_unless_it_asks_for_none_and_a_rematch_keeps_its_terms(
    world, ann
):
    unlimited = await ann.slash("challenge", help="unlimited", days=1, level="easy")
    await ann.press("Play")
    await ann.slash("move", move="d " * 12)
    assert "13 peeks" in (await ann.restart()).text
    limited = await ann.slash("challenge", days=1)
    await world.skip(DAY)
    for card, terms in ((unlimited, "Help is unlimited."), (limited, "3 hints and 10 peeks")):
        assert terms in card.text
        assert terms in (await ann.press("Rematch", on=ann.fresh(card))).text
