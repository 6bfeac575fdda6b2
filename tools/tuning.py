"""Tune the coach's weights with an evolution strategy, starting from those in use. Needs a C compiler.

Each trial plays one fresh deal twice, with the weights pushed a random way and then the opposite way,
and the weights drift towards the side that did better. Paste the result into engine/coach/tuned.py.
"""

import argparse
import math
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from engine.coach.tuned import hint_weights, solver_weights
from engine.search.weights import Weights
from engine.variants import VARIANTS, Variant
from tools.mirror import Mirror

# Measurements use seeds far below these.
TUNING_SEEDS = range(10**9, 10**12)
SOLVER_STATES = 20_000

# Terms that count many things move the score most, so they are pushed least.
SPREADS = {
    0.25: "wants_gone step waste_low_depth crowd_homes",
    0.5: "waste_met wants_met soon_met home home_lower home_lead home_best_lead crowd crowd_columns",
    0.6: "in_place_on_parents in_place_low_depth waste_on_parents waste_squared",
    1.5: "any_empty waste_playable in_place_kings",
    2.0: "turn any_turn waste waste_kings top_king reserve reserve_full",
}
SPREAD = {name: spread for spread, names in SPREADS.items() for name in names.split()}

Fitness = Callable[[int, Weights], float]


def hint_fitness(mirror: Mirror, variant: Variant, seed: int, weights: Weights) -> float:
    """Mostly the win; near misses count a little, which steadies the search."""
    left = mirror.cards_left_by_hints(variant, seed, weights)
    return (left == 0) - left / 40


def solver_fitness(mirror: Mirror, variant: Variant, seed: int, weights: Weights) -> float:
    """Hard deals are what matters, so there is no reward for making a quick win quicker."""
    states = mirror.states_to_win(variant, seed, weights, SOLVER_STATES)
    return (states < SOLVER_STATES) - math.log(max(states, 4000) / SOLVER_STATES) / 2


def evolve(fitness: Fitness, centre: dict[str, float], seconds: float, sigma: float, rate: float) -> Weights:
    start, scores, late = time.monotonic(), [], []
    while (progress := (time.monotonic() - start) / seconds) < 1:
        seed = random.choice(TUNING_SEEDS)
        push = {name: random.choice((-sigma, sigma)) * SPREAD.get(name, 1) for name in centre}
        ahead, behind = (
            fitness(seed, Weights(**{name: centre[name] + sign * push[name] for name in centre}))
            for sign in (1, -1)
        )
        pull = rate * (1.1 - progress) * (ahead - behind)
        centre = {name: centre[name] + pull * push[name] for name in centre}
        scores.append((ahead + behind) / 2)
        if progress > 0.75:
            late.append(centre)
        if len(scores) % 5000 == 0:
            print(f"{progress:.0%}: {len(scores)} trials, fitness {statistics.fmean(scores[-5000:]):.3f}")
    # The average of the last quarter is steadier than the last trial.
    return Weights(**{name: round(statistics.fmean(w[name] for w in late), 2) for name in centre})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["hints", "solver"])
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--sigma", type=float, default=0.3, help="how far a trial pushes each weight")
    parser.add_argument("--rate", type=float, default=0.04, help="how far one trial moves the weights")
    args = parser.parse_args()

    variant, hints = VARIANTS[args.variant], args.target == "hints"
    unused = ["crowd", "crowd_columns", "crowd_homes"] if hints else ["turn", "any_turn", "step"]
    if variant.passes == 1:
        unused += ["early_waste", "early_waste_lowness"]
    in_use = asdict((hint_weights if hints else solver_weights)(variant))
    centre = {name: value for name, value in in_use.items() if name not in unused}
    fitness = partial(hint_fitness if hints else solver_fitness, Mirror(), variant)
    print(evolve(fitness, centre, args.minutes * 60, args.sigma, args.rate))


if __name__ == "__main__":
    main()
