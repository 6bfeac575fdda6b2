"""Levels, a first game's tips, and puzzles."""

import re

import pytest

from bot.model.game import Deal
from bot.service.deals import queries as deal_queries
from bot.service.deals import stock as deals
from engine.coach.levels import Level
from engine.variants import BATSFORD
from tests.support.clock import DAY
from tests.support.games import STUCK, WON_SECRET
from tests.support.stock import deal_next, empty_stock


async def solve(person):
    while "Finish" not in person.last.buttons and "Solved" not in person.last.text:
        await person.press("Hint")
        await person.press("Play hint")
    return await person.press("Finish") if "Finish" in person.last.buttons else person.last


async def test_a_first_game_is_easy_and_a_chosen_level_is_remembered(ann, bob):
    assert "· easy · can be won" in (await ann.slash("new")).text
    assert "· hard ·" in (await ann.slash("new", level="hard")).text
    assert "· hard ·" in (await ann.choose("New deal")).text
    assert "A quick game" in (await ann.slash("challenge")).text
    assert "(hard). It can be won" in (await ann.slash("challenge", level="hard")).text
    assert "· medium ·" in (await bob.press("Play", on=await ann.slash("challenge", level="medium"))).text
    for command in ("new", "challenge"):
        assert "A level is for deals that I choose" in (await ann.slash(command, seed="1", level="easy")).text


async def test_a_fresh_install_deals_each_level_and_a_puzzle_with_no_search(world, ann, monkeypatch):
    await empty_stock(world.services)
    monkeypatch.setattr(world.services.context.slow_workers, "run", None)
    for level in ("easy", "medium", "hard"):
        assert f"· {level} ·" in (await ann.slash("new", level=level)).text
    for daily in (True, False):
        assert "obvious moves" in (await ann.slash("puzzle", daily=daily)).text


async def test_with_no_stock_the_next_best_thing_is_dealt_and_named(world, ann, monkeypatch):
    await empty_stock(world.services)
    monkeypatch.setattr(
        deals,
        "starters",
        lambda: {(BATSFORD, Level.HARD): [Deal(BATSFORD, 7, level=Level.HARD, proven=True)]},
    )
    async with world.services.context.database.write() as connection:
        await deal_queries.put(
            connection,
            deal_queries.DealKind(BATSFORD, Level.MEDIUM, False),
            Deal(BATSFORD, 5, level=Level.MEDIUM),
        )
        await deal_queries.put(connection, deal_queries.DealKind(BATSFORD, None, False), Deal(BATSFORD, 6))
    for words in (
        "seed 7 · hard",
        "so this one has no level",
        "no hard deal ready, so this one is medium",
        "a plain shuffle",
    ):
        assert words in (table := await ann.slash("new", level="hard")).text
    assert "can be won" not in table.text


async def test_the_dailies_are_quick_until_the_weekend_and_say_their_level(world, ann):
    world.clock.set("2026-03-09 12:00")
    await world.manager().slash("daily-channel", channel=world.channel)
    for level in ["quick game"] * 5 + ["easy", "medium"]:
        assert level in world.public[-1].text
        assert f"· {level} ·" in (await ann.slash("daily")).text.lower()
        await world.skip(DAY)


@pytest.mark.parametrize(("lower", "higher"), [("quick", "medium"), ("easy", "medium"), ("medium", "hard")])
async def test_a_harder_win_outranks_any_number_of_easier_ones(world, ann, bob, lower, higher):
    for person, level in ((ann, lower), (bob, higher)):
        await deal_next(world.services, WON_SECRET)
        await person.press("Play", on=await person.slash("challenge", variant="again", level=level))
        await person.play(WON_SECRET)
    await world.skip(3 * DAY)
    world.change("UPDATE tallies SET wins = 50 WHERE name = 'Ann'")
    await ann.press("Wins", on=await ann.slash("leaderboard"))
    assert (
        f"**1.** Bob · 1 win without help (1 {higher})\n▸ **2.** Ann · 50 wins"
        in (await ann.press("All time")).text
    )


async def test_each_tip_shows_once_when_it_first_matters(world, ann):
    tables = [await ann.slash("new", seed=str(STUCK.seed))]
    for action in STUCK.actions:
        tables.append(await ann.slash("move", move=str(action[0])))
    tables += [await ann.slash("new", seed="264"), await ann.slash("new", seed="1"), await ann.press("Draw")]
    tipped = {
        re.search(r"Tip:\*\* (.{12})", table.text)[1]: table for table in tables if "Tip:" in table.text
    }
    assert sum("Tip:" in table.text for table in tables) == len(tipped) == 7
    assert tipped["Build down i"] is tables[0]
    assert "Drew" in tipped["You go throu"].text
    assert "went home" in tipped["A card goes "].text
    assert any("→ reserve" in label for label in tipped["Up to three "].buttons)
    assert ": empty." in tipped["Only a King,"].file.description.partition("Columns.")[2]
    assert "A blue move " in tipped
    assert "Dead end" in tipped["Dead ends ha"].text


@pytest.mark.parametrize("how", ["menu", "setting"])
async def test_someone_pinged_into_a_duel_gets_tips_and_can_turn_them_off(ann, bob, how):
    assert "Tip:" in (await bob.press("Play", on=await ann.slash("challenge", friend=bob.member))).text
    await (bob.choose("Turn tips off") if how == "menu" else bob.slash("settings", tips=False))
    assert "Tip:" not in (await bob.slash("draw")).text


@pytest.mark.parametrize("variant", ["batsford", "again"])
@pytest.mark.slow
async def test_a_puzzle_is_won_by_its_hints_and_counts_apart_from_games(world, ann, variant):
    table = await ann.slash("puzzle", variant=variant)
    assert table.buttons["Undo"].disabled
    assert ("seed" in table.text, "Build down" in table.text) == (False, True)
    assert re.search(r"Solved in \d+ moves\*\*\nWith \d+ hints", (await solve(ann)).text)
    assert "obvious moves" in (await ann.press("Next puzzle")).text
    assert "Tip" not in ann.last.text
    figures = (await ann.slash("stats")).text
    assert "Puzzles: 1 won of 1 (1 with help)" in figures
    assert world.rows("careers") == world.rows("tallies") == []


async def test_a_puzzles_answer_can_be_seen_and_followed(ann):
    await ann.slash("puzzle", daily=False)
    assert "Yes, this can still be won" in (await ann.choose("Show the answer")).text
    await ann.press("Follow it on my table")
    while "Next move" in ann.last.buttons:
        await ann.press("Next move")
    assert "With 1 analysis" in (await ann.press("Finish") if "Finish" in ann.last.buttons else ann.last).text


async def test_the_daily_puzzle_is_the_same_for_all_is_shared_and_gives_way_to_the_next(world, ann, bob):
    await world.manager().slash("daily-channel", channel=world.channel)
    theirs = await bob.press("Puzzle", on=world.public[0])
    assert (await ann.slash("puzzle")).file.description == theirs.file.description
    assert "earns no stars" in (await ann.press("Hint")).text
    assert (await ann.press("Keep trying"), (await ann.stored()).stored.assists.hints)[1] == 0
    await ann.press("Hint")
    await ann.press("Take the hint")
    await ann.press("Play hint")
    await solve(ann)
    shared = await ann.press("Share")
    assert (shared.private, "🏆\nsolved" in shared.text, list(shared.buttons)) == (
        False,
        True,
        ["Today's puzzle"],
    )
    assert "Puzzle of" not in (await ann.slash("puzzle")).text
    assert "Daily streak: 1" in (await ann.slash("stats")).text
    assert world.rows("league") == []

    assert "once you have ended your try" in (await bob.slash("analyze")).text
    await bob.resign()
    assert not (await bob.press("Show the answer")).buttons["Follow it on my table"].disabled


async def test_friends_race_on_a_puzzle(world, ann, bob):
    card = await ann.slash("challenge", friend=bob.member, level="puzzle", help="unlimited")
    assert "A puzzle" in card.text
    await ann.press("Play", on=card)
    await solve(ann)
    await bob.press("Play", on=card)
    await bob.press("Hint")
    await bob.press("Play hint")
    assert "**Ann** wins!" in (await bob.resign()).text
    assert "not solved" in ann.fresh(card).text
    assert "A puzzle" in (await bob.press("Rematch", on=ann.fresh(card))).text


async def test_an_unsolved_puzzle_is_tried_again_from_the_list_and_its_answer_can_be_played(world, ann):
    start = await ann.slash("puzzle")
    await ann.resign()
    await ann.press("Show the answer")
    assert "for fun" in (await ann.press("Follow it on my table")).text
    await world.skip(60)
    await ann.slash("games")
    await ann.choose("2. Puzzle of 10 March · Batsford")
    again = await ann.press("Try again")
    assert (again.private, list(again.buttons)) == (True, list(start.buttons))


@pytest.mark.slow
async def test_an_answer_that_cannot_be_played_from_says_why(ann):
    await ann.slash("challenge", seed="1", variant="again")
    await ann.press("Play")
    await ann.slash("analyze")
    await ann.press("Show me a win")
    assert "you play each move yourself" in (await ann.press("Next")).text
