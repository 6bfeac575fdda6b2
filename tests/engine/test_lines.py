from engine.coach.lines import carry_over, next_on_line, with_line
from engine.moves import DRAW
from engine.rules import play_all
from engine.variants import BATSFORD
from tests.support.games import STUCK, won

GAME = won(BATSFORD)


def test_a_line_is_carried_to_each_later_position_on_it():
    for number in range(0, len(GAME.actions), 15):
        later = GAME.rewind(number).position
        assert play_all(later, carry_over(GAME.start, GAME.moves, GAME.rewind(number).moves)).view.won


def test_a_line_is_carried_to_a_position_where_its_moves_came_in_another_order():
    other = GAME.rewind().act([DRAW], automatic=True)
    assert not next_on_line(other, GAME.done)
    assert play_all(other.position, carry_over(GAME.start, GAME.moves, other.moves)).view.won


def test_a_line_that_no_longer_wins_is_not_carried():
    spoilt = GAME.rewind().act([DRAW] * 49)
    assert carry_over(GAME.start, GAME.moves, spoilt.moves) is None


def test_a_place_on_a_line_is_found_however_the_moves_were_grouped():
    line = with_line(GAME.rewind(), GAME.moves)
    for moves in range(0, 150, 7):
        assert next_on_line(GAME.after_moves(moves), line.done)[0] == line.moves[moves]
    assert next_on_line(STUCK, "") == ()
