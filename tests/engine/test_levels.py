import random
from statistics import mean

import pytest

from bot.service.deals.stock import starters
from engine.autoplay import finishing_moves
from engine.coach.greedy_player import PlainPlayer
from engine.coach.levels import DEAL_LEVELS, Level, has_level
from engine.coach.lines import as_presses
from engine.coach.puzzles import PRESSES, find_puzzle, is_puzzle, short_win
from engine.game import Game
from engine.record import read_record, write_record
from engine.rules import play_all
from engine.search.realise import realise_all
from engine.variants import BATSFORD, VARIANTS
from tests.support.casual import beginner_win, casual_win
from tests.support.games import STUCK, reshuffled

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def shipped(variant, level):
    return [Game(variant, deal.seed, start_log=deal.start_log) for deal in starters()[variant, level]]


def wins_of_the_second_player(variant, level):
    chance = random.Random(1)
    return mean(casual_win(game.position, chance) for game in shipped(variant, level) for _ in range(4))


@each_variant
@pytest.mark.slow
def test_a_player_that_the_grading_does_not_use_finds_the_levels_apart(variant):
    easy, medium, hard = (wins_of_the_second_player(variant, level) for level in DEAL_LEVELS)
    assert easy >= 0.3
    assert easy > medium > hard
    assert hard <= (0.03 if variant == BATSFORD else 0.25)


def test_a_beginner_that_the_grading_does_not_use_wins_easy_deals():
    chance = random.Random(1)
    wins = [beginner_win(game.position, chance) for game in shipped(BATSFORD, Level.EASY) for _ in range(3)]
    assert sum(wins) >= 0.45 * len(wins)


def test_a_deal_that_suits_one_players_habits_alone_is_not_easy():
    game = Game(BATSFORD, 5503757)
    plain = PlainPlayer(game.position, random.Random(1))
    assert sum(plain.wins() for _ in range(16)) >= 12
    assert not has_level(game, Level.EASY, lambda _: True)


@each_variant
@pytest.mark.slow
def test_a_shipped_deal_has_its_own_level_and_no_other(variant):
    for level in DEAL_LEVELS:
        game = shipped(variant, level)[0]
        assert [each for each in DEAL_LEVELS if has_level(game, each, lambda _: True)] == [level]


@each_variant
def test_a_hard_deal_that_is_not_proven_has_no_level(variant):
    assert not has_level(shipped(variant, Level.HARD)[0], Level.HARD, lambda _: False)


def test_the_plain_player_does_not_peek():
    """Until a card is shown, it plays two packs with the same view alike."""
    for number in range(0, 60, 4):
        real = STUCK.rewind(number).position
        firsts = {
            next(PlainPlayer(each, random.Random(1)).play())[0] for each in (real, reshuffled(real, number))
        }
        assert len(firsts) == 1


def test_the_plain_players_games_are_legal():
    game = shipped(BATSFORD, Level.EASY)[0]
    steps, states = zip(*PlainPlayer(game.position, random.Random(1)).play(), strict=True)
    assert play_all(game.position, realise_all(game.position, steps)).view.cards_home == states[-1][2].size


@each_variant
def test_a_puzzle_shows_every_card_is_short_and_beats_the_obvious_moves(variant):
    for puzzle in shipped(variant, Level.PUZZLE)[:6]:
        view, line = puzzle.view, short_win(puzzle.position)
        assert (view.cards_unseen, finishing_moves(view)) == (0, [])
        assert (len(view.waste) + view.stock_size <= 14, view.stock_size <= 7) == (True, True)
        assert play_all(puzzle.position, line).view.won
        assert len(as_presses(puzzle.position, line)) in PRESSES
        assert read_record(write_record(puzzle)).position == puzzle.position
        assert find_puzzle(Game(variant, puzzle.seed)) == puzzle


def test_a_position_that_the_obvious_moves_win_or_that_is_lost_is_no_puzzle():
    puzzle, chance = shipped(BATSFORD, Level.PUZZLE)[0], random.Random(1)
    *steps, _ = as_presses(puzzle.position, short_win(puzzle.position))
    nearly_won = play_all(puzzle.position, [move for step in steps for move in step])
    assert not any(
        is_puzzle(position, chance)
        for position in (nearly_won, STUCK.position, puzzle.start._replace(view=STUCK.view))
    )
