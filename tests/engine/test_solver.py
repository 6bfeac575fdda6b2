from collections import Counter

import pytest

from engine.coach.solver import Verdict, solve
from engine.deal import deal
from engine.rules import play_all
from engine.search.progress import is_dead_end
from engine.variants import BATSFORD, VARIANTS
from tests.support.exhaustive import comparisons
from tests.support.games import hinted, won

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


@each_variant
def test_a_solution_wins_by_the_rules_from_anywhere_in_a_game(variant):
    game = won(variant)
    for number in range(0, len(game.actions), 20):
        position = game.rewind(number).position
        solution = solve(position, max_states=50_000)
        assert solution.verdict == Verdict.WINNABLE
        assert play_all(position, solution.moves).view.won


@each_variant
@pytest.mark.slow
def test_lost_agrees_with_exhaustive_search(variant):
    outcomes = Counter(comparisons(variant, positions=200, limit=1000))
    assert outcomes["WRONG"] == 0
    assert outcomes["confirmed"] >= 3


def test_the_ends_of_real_games_are_lost_when_they_are_called_dead():
    dead = [game.position for seed in range(1, 13) if is_dead_end((game := hinted(BATSFORD, seed)).view)]
    assert {solve(position, max_states=50_000).verdict for position in dead} == {Verdict.LOST}


def test_a_search_that_is_cut_short_says_unknown():
    assert solve(deal(BATSFORD, 1), max_states=10).verdict == Verdict.UNKNOWN
    assert solve(deal(BATSFORD, 1), lambda: True).verdict == Verdict.UNKNOWN
