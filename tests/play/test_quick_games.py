"""Quick games, as players meet them."""

import math

import pytest

from bot.model.stats import Career, ShortCareer
from bot.service.deals.stock import starters
from bot.service.games.refs import Ref
from engine.autoplay import can_finish
from engine.coach.levels import Level
from engine.record import write_record
from engine.variants import VARIANTS
from tests.support.clock import DAY
from tests.support.dailies import play_until, win
from tests.support.friends import ANN
from tests.support.games import STUCK


async def stats_of(person):
    return await person.world.services.stats.stats(person.member.id, person.member.id)


@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_quick_game_says_what_it_is_and_counts_from_where_it_began(ann, variant):
    table = await ann.slash("new", level="quick", variant=variant)
    stored = (await ann.stored()).stored
    left = 104 - stored.game.view.cards_home
    assert stored.game.view.cards_unseen
    assert not stored.is_puzzle
    assert f"Bring the last {left} cards home" in table.text
    assert "seed" not in table.text
    assert f"0 of {left} home" in (await ann.slash("games")).text


def test_a_start_log_alone_makes_no_puzzle():
    for (_, level), deals in starters().items():
        assert {deal.is_puzzle for deal in deals} == {level == Level.PUZZLE}


async def test_quick_games_have_their_own_line_in_the_stats(ann):
    assert "can be won" in (await ann.slash("new", level="quick")).text
    assert "can be won" not in (await win(ann)).text
    stats = await stats_of(ann)
    assert stats.quick_games == ShortCareer(played=1, won=1)
    assert stats.puzzles == ShortCareer()
    assert stats.careers == [*map(Career, VARIANTS.values())]


async def test_a_bare_challenge_is_a_quick_game_and_ranks_as_an_easy_deal(world, ann, bob):
    await ann.slash("new", level="hard")
    post = await ann.slash("challenge", friend=bob.member)
    assert "A quick game" in post.text
    await ann.press("Play", on=post)
    assert (await ann.stored()).stored.deal.is_quick
    await win(ann)
    await world.skip(4 * DAY)
    await ann.slash("leaderboard")
    assert "Ann · 1 win without help\n" in (await ann.press("Wins")).text


async def test_a_level_or_a_seed_gives_a_whole_deal(ann):
    for options in ({"level": "easy"}, {"seed": "7"}):
        await ann.press("Play", on=await ann.slash("challenge", **options))
        assert not (await ann.stored()).stored.deal.start_log


async def test_help_and_an_ended_table_offer_both_sizes_and_keep_the_remembered_choices(ann):
    await ann.slash("new", level="hard", variant="again")
    await ann.press("Draw")
    await ann.slash("help")
    await ann.press("Quick game")
    deal = (await ann.stored()).stored.deal
    assert (deal.level, deal.variant.key) == (Level.QUICK, "again")
    await ann.resign()
    await ann.press("Full game")
    deal = (await ann.stored()).stored.deal
    assert (deal.level, deal.variant.key) == (Level.HARD, "again")


async def test_full_game_is_a_whole_deal_for_one_who_last_asked_for_a_quick_one(ann):
    await ann.slash("new", level="quick")
    await ann.slash("help")
    await ann.press("Full game")
    assert (await ann.stored()).stored.deal.level == Level.EASY


async def test_finish_leaves_the_draw_buttons_where_they_are(ann):
    before = await ann.slash("new", level="quick")
    after = await play_until(ann, can_finish)
    names = [[button.custom_id.split(":")[0] for button in table.rows[-1]] for table in (before, after)]
    assert names == [["draw", "dig", "undo", "hint"], ["draw", "dig", "undo", "finish"]]


async def test_a_duel_that_closes_while_finish_is_showing_counts_the_win_and_tells_it(world, ann, bob):
    post = await ann.slash("challenge", friend=bob.member)
    await bob.press("Play", on=post)
    await bob.press("Draw")
    await bob.resign()
    await ann.press("Play", on=post)
    assert "Finish" in (await play_until(ann, can_finish)).buttons
    await world.skip(4 * DAY)
    assert world.pings[-1] == ["Ann", "Bob"]
    assert (await stats_of(ann)).quick_games.won == 1
    assert "Cleared in " in (await ann.slash("table")).text


async def test_a_daily_that_closes_while_finish_is_showing_gives_the_stars_of_a_win(world, ann):
    await ann.slash("daily")
    assert "Finish" in (await play_until(ann, can_finish)).buttons
    await world.skip(DAY)
    assert (await ann.stored()).stored.ever_won
    assert "Ann · 5" in (await ann.slash("leaderboard")).text


async def test_finish_counts_at_a_close_though_the_best_position_had_a_card_face_down(world, ann):
    await ann.slash("daily")
    await play_until(ann, can_finish)
    # As after going back from a line that had more cards home.
    world.change("UPDATE games SET best_home = best_home + 1, best_down = 1")
    await world.skip(DAY)
    assert (await ann.stored()).stored.ever_won


async def test_a_contest_that_closes_a_move_before_finish_is_not_won(world, ann):
    await ann.slash("daily")
    await play_until(ann, can_finish, short_by=1)
    await world.skip(DAY)
    assert not (await ann.stored()).stored.ever_won


async def test_ending_an_attempt_at_a_dead_end_asks_only_once(ann):
    await ann.press("Play", on=await ann.slash("challenge", seed=str(STUCK.seed)))
    assert "End your try" in (await ann.play(STUCK)).text
    assert "Ended at a dead end" in (await ann.press("End my try")).text


async def test_the_list_of_games_gives_each_result_and_says_what_was_for_fun(ann):
    await ann.slash("daily")
    await ann.press("Draw")
    await ann.resign()
    await ann.press("Play on for fun")
    await ann.press("Undo")
    await win(ann)
    for_fun, daily = sorted(
        (await ann.slash("games")).text.splitlines()[1:], key=lambda line: "Daily" in line
    )
    assert "won" in for_fun
    assert "for fun" in for_fun
    assert "resigned · " in daily
    assert " home" in daily
    assert "for fun" not in daily


async def test_the_leaderboard_has_three_tabs(ann):
    assert [*(await ann.slash("leaderboard")).buttons] == ["League", "Today", "Wins"]
    assert [*(await ann.press("Wins")).buttons][3:] == ["This month", "All time"]


async def test_help_taken_on_a_quick_games_record_counts_in_the_game(ann):
    await ann.slash("new", level="quick")
    quick = await ann.stored()
    await ann.slash("new", record=write_record(quick.game))
    await ann.slash("analyze")
    stored = (
        await ann.world.services.play.session(ANN._replace(id=ann.member.id), Ref(quick.stored.id))
    ).stored
    assert stored.help_taken == 1


async def test_a_final_place_counts_those_who_never_finished(world, ann, bob):
    await bob.slash("daily")
    await bob.press("Draw")
    await ann.slash("daily")
    assert "Nobody else here has finished" in (await win(ann)).text
    await world.skip(DAY)
    assert "You came 1st of 2" in (await ann.slash("table")).text


async def test_a_restart_that_would_pass_the_allowance_asks_only_that(ann):
    await ann.slash("daily")
    await play_until(ann, lambda view: not view.cards_unseen)
    assert "Go on for fun" in (await ann.slash("restart")).buttons


async def test_a_daily_always_says_where_its_next_star_is(ann):
    table = await ann.slash("daily")
    deal = (await ann.stored()).stored.deal
    first, second = (math.ceil(deal.cards_to_go * quarters / 4) for quarters in (1, 2))
    assert f"First star at {first} home" in table.text
    short = await play_until(ann, lambda view: view.cards_home - deal.start_home >= first, short_by=1)
    assert f"-# Next star at {first} home" in short.text
    await play_until(ann, lambda view: view.cards_home - deal.start_home > first)
    assert f"-# ⭐ · Next star at {second} home" in (await ann.slash("undo")).text
    for command, options in (("new", {}), ("daily", {"variant": "again"}), ("puzzle", {})):
        assert " star at " not in (await ann.slash(command, **options)).text
