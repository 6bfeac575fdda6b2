"""What a game gives, and what the table and the day's lists say of it."""

import re

import pytest

from bot.model.game import Assists, Best, Deal, StoredGame
from bot.model.parties import Person
from bot.model.player import Actor
from bot.model.stars import stars_of, week_score
from bot.service.deals.stock import DAILY_PUZZLE
from engine.variants import AGAIN, BATSFORD
from tests.support.clock import DAY, HOUR
from tests.support.dailies import attempt, exclude, stars
from tests.support.games import STUCK, WON_SECRET
from tests.support.stock import deal_next, puzzles_for, quick_wins


def game_of(deal, home, **assists):
    return StoredGame(1, Person(1, "Ann"), deal, 0, best=Best(home), assists=Assists(**assists))


def test_each_quarter_of_a_whole_deal_is_a_star():
    homes = (0, 25, 26, 51, 52, 77, 78, 103, 104)
    assert [stars_of(game_of(Deal(BATSFORD, 1), home)) for home in homes] == [0, 0, 1, 1, 2, 2, 3, 3, 5]


def test_a_quick_games_quarters_are_counted_from_where_it_began():
    for won in quick_wins():
        deal = Deal(won.variant, won.seed, won.start_log)
        given = [stars_of(game_of(deal, home)) for home in range(deal.start_home, 104)]
        assert given == sorted(given)
        assert all(abs(given.count(each) - deal.cards_to_go / 4) < 1 for each in range(4))


@pytest.mark.parametrize(
    ("assist", "for_a_win", "for_the_puzzle"),
    [("peeks", 4, 2), ("hints", 4, 0), ("analyses", 4, 0), ("elsewhere", 4, 0), ("late", 5, 2)],
)
def test_what_help_and_peeks_cost(assist, for_a_win, for_the_puzzle):
    puzzle = puzzles_for(DAILY_PUZZLE)[0]
    assert stars_of(game_of(Deal(BATSFORD, 1), 104, **{assist: 1})) == for_a_win
    assert stars_of(game_of(puzzle, 104, **{assist: 1})) == for_the_puzzle
    assert stars_of(game_of(puzzle, 103)) == 0


def test_the_best_five_days_count_and_the_other_two_are_spare():
    assert week_score([1, 7, 0, 5, 2, 6, 3]) == (23, 1)


async def test_each_star_is_told_once_and_is_final_when_the_game_ends(world, ann, bob):
    await bob.slash("daily")
    await bob.slash("draw")
    await bob.resign()
    await ann.slash("daily")
    won = quick_wins()[0]
    told = []
    for action in won.actions:
        table = await ann.slash("move", move=str(action[0]))
        if found := re.search(r"A new star!\*\* (⭐+) today", table.text):
            told.append(len(found[1]))
            assert stars(await bob.slash("leaderboard")) == {"Ann": told[-1]}
            assert "A new star" not in (await ann.slash("table")).text
    assert told
    assert told == sorted({*told} & {1, 2, 3})
    assert "\n⭐⭐⭐⭐⭐ today\nYou're 1st of 2 so far." in table.text
    assert "\n⭐⭐⭐⭐⭐ · won" in (await ann.press("Share", on=table)).text
    await world.skip(DAY)
    assert "\n⭐⭐⭐⭐⭐ that day\nYou came 1st of 2." in (await ann.slash("table")).text
    assert "\nNo stars that day\nYou came 2nd of 2." in (await bob.slash("table")).text
    assert stars(await bob.slash("leaderboard")) == {"Ann": 5}


async def test_the_post_says_what_each_days_deal_is(world):
    world.clock.set("2026-03-13 12:00")
    await world.manager().slash("daily-channel", channel=world.channel)
    for deal in ("quick game of Batsford", "full game of Batsford solitaire (easy)", "(medium)"):
        assert deal in world.public[-1].text
        assert "⭐ for each quarter of the way home" in world.public[-1].text
        await world.skip(DAY)


async def test_a_player_at_a_dead_end_is_listed_with_how_far_they_got(world, ann):
    await world.manager().slash("daily-channel", channel=world.channel)
    await ann.slash("daily")
    world.change(f"UPDATE games SET seed = '{STUCK.seed}', setup = '', level = NULL, best_home = 0")
    await ann.play(STUCK)
    await world.skip(HOUR)
    line = rf"Ann (⭐+|·) {STUCK.view.cards_home} .*home.* · dead end"
    assert re.search(line, world.public[0].text)
    await ann.slash("undo", steps=8)
    await world.skip(HOUR)
    assert re.search(r"Ann (⭐+|·) playing", world.public[0].text)
    await ann.slash("redo", steps=8)
    await world.skip(DAY)
    assert re.search(line, world.public[0].text)


async def test_an_excluded_player_is_told_so_whenever_they_open_the_daily(world, ann):
    await attempt(ann)
    await exclude(world.manager(), "Ann")
    for command in ("daily", "puzzle"):
        assert "taken you off this server's boards" in (await ann.slash(command)).text


@pytest.mark.parametrize("moves_for_fun", [0, 5, len(WON_SECRET.actions)])
async def test_a_daily_begun_for_fun_is_a_game_once_it_is_opened_where_it_scores(world, ann, moves_for_fun):
    there = world.another_server()
    await world.services.admin.change(Actor(1, "", there.guild.id, is_manager=True), league_variant=AGAIN)
    await deal_next(world.services, WON_SECRET)
    abroad = ann.in_channel(there)
    assert "for fun" in (await ann.slash("daily", variant="again")).text
    if moves_for_fun:
        await ann.play(WON_SECRET.rewind(moves_for_fun))
    assert world.rows("careers") == []

    assert "for fun" not in (await abroad.slash("daily")).text
    for action in WON_SECRET.actions[moves_for_fun:]:
        await abroad.slash("move", move=str(action[0]))
    await abroad.slash("daily")
    assert [stars(await each.slash("leaderboard")) for each in (ann, abroad)] == [{}, {"Ann": 5}]
    assert world.query("SELECT variant, games, wins FROM careers") == [("again", 1, 1)]
    assert world.query("SELECT guild_id, wins FROM tallies WHERE period = 'all'") == [(there.guild.id, 1)]
