from hypothesis import given

from engine.fork import first_fork
from engine.game import Game
from engine.variants import BATSFORD
from tests.support.games import random_games


def fork_of(own, other):
    fork = first_fork(Game(BATSFORD, 1, own), Game(BATSFORD, 1, other))
    return fork and (fork.game.done, str(fork.move), str(fork.other_move))


def test_two_games_part_at_their_first_different_choice():
    assert fork_of("d,9-f d d", "d,9-f d 8-1") == ("d,9-f d", "d", "8-1")


def test_autoplay_and_the_grouping_of_draws_make_no_difference():
    assert fork_of("d,d,9-f 2-7", "9-f d d 8-1") == ("d,d,9-f", "2-7", "8-1")


def test_a_shorter_copy_never_parts():
    assert fork_of("d d", "d") is None


@given(random_games)
def test_a_game_can_be_cut_after_any_move(game):
    for moves in (0, 1, game.move_count // 2, game.move_count, game.move_count + 1):
        assert game.after_moves(moves).moves == game.moves[:moves]
