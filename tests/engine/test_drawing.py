"""Drawing until a card can be played."""

from dataclasses import replace

from engine.actions import draw_until_playable, play_intents
from engine.coach.lines import with_line
from engine.drawing import draws_until_playable
from engine.game import Game, write_log
from engine.moves import DRAW
from engine.position import Position
from engine.variants import BATSFORD
from tests.support.games import cards, view_of
from tests.support.notation import read_intents


def drawn(*columns, stock, automatic=True, **rest):
    pile = cards(stock)[::-1]
    position = Position(view_of(*columns, stock=len(pile), **rest), ((),) * 10, pile)
    return write_log([draws_until_playable(position, automatic=automatic)])


def test_it_goes_on_past_a_card_that_autoplay_takes():
    assert drawn("8S", stock="4D AH 5C 7H 9C") == "d,d,w-f,d,d"


def test_without_autoplay_it_stops_there():
    assert drawn("8S", stock="4D AH 5C 7H 9C", automatic=False) == "d,d"


def test_it_stops_where_the_card_that_was_taken_makes_a_move_possible():
    assert drawn("8S", "2H", stock="4D AH 5C 7H 9C") == "d,d"
    assert drawn("8S", stock="2H AH 5C 7H 9C") == "d,d"


def test_it_does_not_stop_again_for_the_card_that_was_passed_over():
    assert drawn("8S", waste="7D", stock="AH 5C 7H 9C") == "d,w-f,d,d"


def test_it_ends_with_the_pass():
    assert drawn("8S", stock="4D AH") == "d,d"


def passing_a_card():
    """A table on which it does, and the table after."""
    for seed in range(1, 100):
        game = Game(BATSFORD, seed).act([DRAW], automatic=True)
        if {*draws_until_playable(game.position, automatic=True)} != {DRAW}:
            return game, draw_until_playable(game, automatic=True)
    raise AssertionError


def test_typing_it_does_the_same():
    game, after = passing_a_card()
    assert [*play_intents(game, read_intents("draw until playable"), automatic=True)] == [after]


def test_a_par_counts_it_as_one_press(monkeypatch):
    game, after = passing_a_card()
    puzzle = replace(game, done="", start_log=game.done)
    monkeypatch.setattr(Game, "is_puzzle", True)
    assert with_line(puzzle, after.last_action).actions == [after.last_action]
