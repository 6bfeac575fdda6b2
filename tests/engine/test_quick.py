import random

import pytest

from bot.service.deals.stock import starters
from engine.coach import quick
from engine.coach.greedy_player import PlainPlayer
from engine.coach.hints import follow_hints
from engine.coach.levels import Level
from engine.coach.lines import as_presses
from engine.coach.quick import find_quick_game
from engine.game import Game
from engine.variants import BATSFORD, VARIANTS
from render.layout import NEXT_SHOWN
from tests.support.casual import casual_win, random_win
from tests.support.stock import quick_wins

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def shipped(variant):
    return [deal.game for deal in starters()[variant, Level.QUICK]]


@each_variant
def test_twenty_ship_and_each_is_what_its_deal_gives(variant):
    games = shipped(variant)
    assert len({game.seed for game in games}) == 20
    for game in games[:5]:
        assert find_quick_game(Game(variant, game.seed)) == game


@each_variant
@pytest.mark.slow
def test_a_quick_game_hides_cards_fits_the_picture_and_is_soon_won(variant):
    """The first that any seed gives, and some that ship."""
    first = next(game for seed in range(1, 601) if (game := find_quick_game(Game(variant, seed))))
    for game in [first, *shipped(variant)[:8]]:
        view = game.view
        assert not game.is_puzzle
        assert view.cards_down >= 6
        assert view.stock_size >= 5
        assert view.cards_unseen <= 18
        assert len(view.waste) <= 10
        assert len(view.coming) <= NEXT_SHOWN
        assert view.pass_number == variant.passes
        assert view.reserve
        hinted = follow_hints(game)
        assert hinted.view.won
        assert 35 <= len(as_presses(game.position, hinted.moves)) <= 57


@pytest.mark.parametrize("wins", [True, False])
def test_one_that_the_obvious_moves_always_win_or_never_do_is_turned_away(monkeypatch, wins):
    monkeypatch.setattr(PlainPlayer, "wins", lambda _: wins)
    assert not find_quick_game(Game(BATSFORD, shipped(BATSFORD)[0].seed))


def test_one_that_the_hints_stop_short_of_winning_is_turned_away(monkeypatch):
    monkeypatch.setattr(quick, "follow_hints", lambda game: follow_hints(game).undo())
    assert not find_quick_game(Game(BATSFORD, shipped(BATSFORD)[0].seed))


@each_variant
@pytest.mark.slow
def test_a_player_that_the_grading_does_not_use_wins_most_and_beats_random_buttons(variant):
    chance = random.Random(1)
    positions = [game.position for game in shipped(variant)] * 2
    casual = sum(casual_win(position, chance, take_backs=2) for position in positions)
    assert 0.5 <= casual / len(positions) <= 0.9
    assert sum(random_win(position, chance) for position in positions) < casual


@each_variant
@pytest.mark.parametrize("secret", [False, True])
def test_the_lines_that_other_tests_rely_on_still_win(variant, secret):
    assert {game.view.won for game in quick_wins(variant, secret)} == {True}
