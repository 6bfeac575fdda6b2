import pytest

from bot.service.deals.stock import starters
from engine.coach.levels import Level
from engine.coach.lines import carry_over, next_on_line, with_line
from engine.coach.puzzles import par_of, short_win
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


@pytest.mark.parametrize("deal", starters()[BATSFORD, Level.PUZZLE][:8], ids=lambda deal: str(deal.seed))
def test_par_is_what_its_own_line_takes_with_autoplay(deal):
    line = with_line(deal.game, short_win(deal.game.position)).done
    game = deal.game
    while not game.view.won:
        game = game.act(next_on_line(game, line), automatic=True)
    assert game.action_count == par_of(deal.game)
