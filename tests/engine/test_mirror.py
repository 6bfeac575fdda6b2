import random
import shutil
from dataclasses import fields

import pytest

from engine.deal import deal
from engine.search.model import Model
from engine.search.weights import Weights
from engine.variants import VARIANTS
from testkit.mirror import Mirror


@pytest.mark.skipif(not shutil.which("cc"), reason="the tuner needs a C compiler")
def test_the_tuner_scores_states_as_the_coach_does():
    mirror, chance = Mirror(), random.Random(1)
    for seed in range(1, 21):
        variant = list(VARIANTS.values())[seed % 2]
        weights = Weights(*(chance.uniform(-2, 2) for _ in fields(Weights)))
        model = Model.of_position(deal(variant, seed), weights)
        state, steps = model.start, []
        while len(steps) < 150 and (
            options := model.steps(state) + list(filter(None, [model.draw_step(state)]))
        ):
            steps.append(chance.choice(options))
            state = model.apply(state, steps[-1])
            assert mirror.score_after(variant, seed, weights, steps) == pytest.approx(model.score(state))
