"""What the bot says of itself is so."""

import re

from bot.model.stars import DAYS_THAT_COUNT, STARS_FOR_A_WIN, STARS_FOR_PUZZLE
from bot.service.games.allowance import HINTS, PEEKS
from bot.service.shared_tables.authors import RELAY_MOVES
from tests.support.dailies import attempt

NUMBERS = {5: "five"}


async def test_help_gives_the_figures_that_the_rules_use(ann):
    await ann.slash("help")
    league = (await ann.press("League")).text
    assert f"{HINTS} hints and {PEEKS} take-backs" in league
    assert f"so {STARS_FOR_A_WIN} for a win" in league
    assert f"- {'⭐' * STARS_FOR_PUZZLE} for solving" in league
    assert f"best {NUMBERS[DAYS_THAT_COUNT]} days" in league
    assert f"after {NUMBERS[RELAY_MOVES]} moves" in (await ann.press("Friends")).text
    assert [word for word in ("streak", "champion", "for fun") if word not in league] == []


async def test_no_game_or_challenge_is_named_by_a_count_over_all_players(ann, bob):
    await bob.slash("new", seed="77")
    assert (await ann.slash("new", seed="88")).text.startswith("-# Ann · Batsford · seed 88\n")
    assert "Ann · Puzzle · Batsford" in (await ann.slash("puzzle", daily=False)).text
    card = await ann.slash("challenge", friend=bob.member)
    assert "\n### Duel · Batsford\n" in card.text
    assert "Duel · Quick game · Batsford · against Bob" in (await ann.press("Play", on=card)).text
    assert "Duel · Quick game · Batsford · from Ann" in (await bob.press("Play", on=card)).text
    games = await ann.slash("games")
    numbers = [label[:2] for label in games.options if not label.startswith("Cancel")]
    assert numbers == re.findall(r"(?m)^\d\.", games.text) == ["1.", "2.", "3."]


async def test_setup_shows_an_hour_and_a_variant_that_were_chosen_before_a_channel(world):
    manager = world.manager()
    await manager.slash("setup")
    await manager.press("Daily post")
    await manager.choose("07:00 UTC")
    assert (
        "Once it has a channel, it goes out at 07:00 UTC · Batsford Again\n"
        in (await manager.choose("Batsford Again")).text
    )


async def test_someone_who_has_only_moved_at_a_shared_table_can_be_taken_off_in_that_server_alone(world, ann):
    await ann.slash("new", together="anyone", seed="1")
    await ann.press("Draw")
    elsewhere, manager = world.manager(world.another_server()), world.manager()
    for each in (elsewhere, manager):
        await each.slash("setup")
        await each.press("Leaderboards")
    assert "Nobody is on this server's leaderboards yet" in elsewhere.last.text
    assert "**Off the leaderboards:** Ann" in (await manager.choose("Ann")).text


async def test_a_player_who_is_off_the_boards_is_told_so_in_private(world, ann, bob):
    for each in (ann, bob):
        await attempt(each)
    manager = world.manager()
    await manager.slash("setup")
    await manager.press("Leaderboards")
    await manager.choose("Ann")
    await world.skip(24 * 3600)
    for person, is_off in ((ann, True), (bob, False), (ann.in_channel(world.another_server()), False)):
        await person.slash("leaderboard")
        await person.slash("daily")
        told = [each.private for each in person.screen if "taken you off" in each.text]
        assert told == [True, True] * is_off
