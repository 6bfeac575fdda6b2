import pytest

from bot.chat.account.help import PAGES
from bot.service.games import start as seating
from engine.coach.solver import Verdict, solve
from engine.variants import AGAIN
from tests.support.stock import empty_stock


async def test_without_a_game_one_is_offered(ann):
    offer = await ann.slash("draw")
    assert offer.private
    table = await ann.press("Deal Batsford Again")
    assert not table.private
    assert "Batsford Again" in table.text


async def test_a_random_deal_is_proven_winnable_and_short_enough_to_share(world, ann):
    await empty_stock(world.services)
    assert "proven winnable" in (await ann.slash("new", variant="again")).text
    game = (await ann.stored()).game
    assert game.seed < 10**7
    assert solve(game.position, max_states=100_000).verdict == Verdict.WINNABLE


async def test_other_deals_are_not_called_proven_and_the_variant_is_remembered(ann):
    assert "proven" not in (await ann.slash("new", variant="again", any_shuffle=True)).text
    assert "proven" not in (await ann.slash("new", seed="99999999999999999999")).text
    game = (await ann.stored()).game
    assert (game.variant, game.seed) == (AGAIN, 10**20 - 1)


@pytest.mark.parametrize("seed", ["0", "-4", "1e5", "1" * 21, "<@1>"])
async def test_a_bad_seed_is_refused(ann, seed):
    refusal = await ann.slash("new", seed=seed)
    assert refusal.private
    assert "is not a seed" in refusal.text


async def test_games_are_listed_in_pages_and_resumed(ann):
    await ann.slash("new", seed="100")
    await ann.press("Draw")
    for seed in range(1, 12):
        await ann.slash("new", seed=str(seed))
    assert len((await ann.slash("games")).options) == 10
    await ann.press("Next")
    assert (await ann.choose("2. Batsford")).stock == 48
    assert "seed 100" in (await ann.slash("draw")).text


async def test_a_press_on_an_earlier_game_makes_it_current(ann):
    first = await ann.slash("new", seed="1")
    await ann.slash("new", seed="2")
    await ann.press("Draw", on=first)
    assert (await ann.stored()).game.seed == 1


async def test_new_deal_takes_over_the_message_and_keeps_the_game(world, ann):
    first = await ann.slash("new", variant="again", seed="1")
    second = await ann.choose("New deal")
    assert second.id == first.id
    await ann.slash("games")
    await ann.choose("2. Batsford Again")
    assert len(world.public) == 2


async def test_open_games_have_a_limit(ann, monkeypatch):
    monkeypatch.setattr(seating, "MAX_OPEN_GAMES", 1)
    await ann.slash("new", seed="1")
    assert "limit" in (await ann.slash("new", seed="2")).text
    await ann.slash("resign")
    assert "seed 2" in (await ann.slash("new", seed="2")).text


async def test_settings_change_one_at_a_time_and_last(world, ann):
    standard = await (await ann.slash("new", seed="1")).file.read()
    await ann.slash("settings", display="high-contrast")
    await ann.slash("settings", private=True)
    await world.restart()
    table = await ann.slash("table")
    assert table.private
    assert await table.file.read() != standard


async def test_help_has_all_its_pages(ann):
    pages = [await ann.slash("help")]
    assert pages[0].private
    pages += [await ann.press(tab) for tab in ("Moving", "Rules", "Friends", "League", "Privacy")]
    shown = "\n".join(page.text for page in pages).replace("`", "")
    assert [name for name, text in PAGES.items() if text.replace("`", "") not in shown] == []
