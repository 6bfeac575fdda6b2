import pytest
from hypothesis import assume, given, strategies

from engine.deal import deal
from engine.errors import GameError, IllegalMove
from engine.game import MAX_MOVES, Game
from engine.moves import DRAW, parse_move
from engine.record import read_record, unwrapped, write_record
from engine.rules import play_all
from engine.variants import AGAIN, BATSFORD
from tests.support.games import random_games
from tests.support.long_games import shuffled_to


@given(random_games, strategies.integers(1, 300))
def test_undo_goes_back_exactly_and_redo_returns(game, steps):
    assume(game.done)
    kept = [move for action in game.actions[:-steps] for move in action]
    assert game.undo(steps).position == play_all(deal(game.variant, game.seed), kept)
    assert game.undo(steps).redo(steps) == game


@given(random_games)
def test_a_record_reads_back_as_the_same_game(game):
    copy = read_record(write_record(game))
    assert (copy.position, copy.moves, copy.move_count) == (game.position, game.moves, len(game.moves))


@given(random_games)
def test_actions_and_moves_are_counted_as_the_log_reads(game):
    for each in (game, game.rewind()):
        assert (each.action_count, each.move_count) == (len(each.actions), len(each.moves))


def test_another_move_ends_the_redo_and_the_same_one_keeps_it():
    game = Game(BATSFORD, 1, "d d d").undo(3)
    assert game.act([DRAW]).undone == "d d"
    assert game.act([parse_move("9-f")]).undone == ""


def test_undo_across_the_turn_of_the_waste_leaves_the_stock_as_it_was():
    spent = Game(AGAIN, 1).act([DRAW] * 49)
    back = spent.act([DRAW]).act([DRAW]).undo(2)
    assert back.position == spent.position
    second = back.act([DRAW] * 50)
    assert second.view.waste == spent.view.waste
    with pytest.raises(IllegalMove, match="2 passes"):
        second.act([DRAW])


def test_a_game_holds_a_stated_number_of_moves():
    game = shuffled_to(MAX_MOVES)
    assert read_record(write_record(game)).position == game.position
    with pytest.raises(GameError, match="at most 5,000 moves"):
        game.act([DRAW])


def test_an_endless_word_is_cut_before_it_is_tidied():
    assert len(unwrapped("batsford 1 d" + "\u0301\u0316" * 24_000)) < 40
