"""The tuner's C copy must search as the coach does, or it tunes something else."""

import random
import shutil
from dataclasses import fields

import pytest

from engine.coach.solver import Verdict, solve
from engine.coach.tuned import hint_weights, solver_weights
from engine.deal import deal
from engine.search.model import Model
from engine.search.weights import Weights
from engine.variants import AGAIN, BATSFORD, VARIANTS
from tests.support.games import hinted
from tools.mirror import Mirror

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="the tuner needs a C compiler")


@pytest.fixture(scope="module")
def mirror():
    return Mirror()


@pytest.mark.slow
def test_it_has_the_same_steps_and_scores(mirror):
    chance = random.Random(1)
    for seed in range(1, 21):
        variant = list(VARIANTS.values())[seed % 2]
        weights = Weights(*(chance.uniform(-2, 2) for _ in fields(Weights)))
        model = Model.of_position(deal(variant, seed), weights)
        state, steps = model.start, []
        while len(steps) < 150 and (
            options := [*model.steps(state), *filter(None, [model.draw_step(state)])]
        ):
            steps.append(chance.choice(options))
            state = model.apply(state, steps[-1])
            assert mirror.score_after(variant, seed, weights, steps) == pytest.approx(model.score(state))
            assert mirror.steps_after(variant, seed, steps) == model.steps(state)


@pytest.mark.parametrize(("variant", "seeds"), [(BATSFORD, 16), (AGAIN, 2)], ids=VARIANTS)
def test_its_hints_end_each_game_where_the_coachs_do(mirror, variant, seeds):
    for seed in range(1, seeds + 1):
        columns, talon, *_ = Model.of_position(hinted(variant, seed).position, Weights()).start
        left = columns.size + len(talon.waste.cards) + len(talon.stock)
        assert (seed, mirror.cards_left_by_hints(variant, seed, hint_weights(variant))) == (seed, left)


def test_its_solver_wins_the_same_deals_with_about_as_many_states(mirror):
    """Rounding breaks ties differently, so single searches drift apart."""
    seeds, limit = range(1, 5), 20_000
    solutions = [solve(deal(AGAIN, seed), max_states=limit) for seed in seeds]
    states = [mirror.states_to_win(AGAIN, seed, solver_weights(AGAIN), limit) for seed in seeds]
    assert ({solution.verdict for solution in solutions}, max(states) < limit) == ({Verdict.WINNABLE}, True)
    assert sum(solution.states for solution in solutions) == pytest.approx(sum(states), rel=0.2)
