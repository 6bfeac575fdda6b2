"""Decides whether a position can be won, knowing every card."""

import random
from collections import defaultdict
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from engine.cards import CARDS_IN_PLAY
from engine.coach.tuned import solver_weights
from engine.moves import Move
from engine.position import Position
from engine.rules import play_all
from engine.search.model import HOMES_AT, Model, State, Step
from engine.search.piles import no_jitter
from engine.search.realise import realise_all
from engine.search.weights import Weights

MAX_STATES = 250_000
# Progress is measured in cards still in their dealt places and draws still to make.
CARDS_IN_A_STAGE = 3
_FIRST_ATTEMPT = 20_000
_FULL_ATTEMPTS = 10
_JITTER = 4


class Verdict(StrEnum):
    """What a search proved. Running out of time proves nothing."""

    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    """A verdict, the moves that win if there are any, and the states that it took."""

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    states: int = 0


def solve(
    position: Position, out_of_time: Callable[[], bool] = lambda: False, *, max_states: int = MAX_STATES
) -> Solution:
    """Make ever larger attempts, each with other whims: a search that starts badly seldom recovers.

    `max_states` bounds what is held at once. With time to spare, a few attempts are made at that size.
    """
    weights = solver_weights(position.view.variant)
    chance = random.Random(0)
    limit = _FIRST_ATTEMPT
    states = 0
    at_full_size = 0
    while at_full_size < _FULL_ATTEMPTS and not out_of_time():
        jitter = partial(chance.uniform, -_JITTER, _JITTER) if states else no_jitter
        model = Model.of_position(position, weights, jitter)
        solution = _attempt(position, model, weights, min(limit, max_states), out_of_time)
        states += solution.states
        if solution.verdict != Verdict.UNKNOWN:
            return solution._replace(states=states)
        at_full_size += limit >= max_states
        limit += limit // 6
    return Solution(Verdict.UNKNOWN, states=states)


def _attempt(
    position: Position, model: Model, weights: Weights, limit: int, out_of_time: Callable[[], bool]
) -> Solution:
    """Search best first. No state is ever dropped, so running out of them proves the position lost."""
    start = model.settle(model.start)
    parents: dict[State, State | None] = {start: None}
    if start[HOMES_AT].size == CARDS_IN_PLAY:
        return _solution(position, model, parents, start)

    # A queue for each stage of progress, served in turn, keeps one hopeless ending from taking all the time.
    queues: defaultdict[int, list[tuple[float, int, State]]] = defaultdict(list)
    queues[0].append((0.0, 0, start))
    crowds: defaultdict[int, defaultdict[object, int]] = defaultdict(lambda: defaultdict(int))
    apply = model.apply
    settle = model.settle
    score = model.score
    while stages := sorted(stage for stage, queue in queues.items() if queue):
        if len(parents) >= limit or out_of_time():
            return Solution(Verdict.UNKNOWN, states=len(parents))
        for stage in stages:
            _, _, state = heappop(queues[stage])
            for step in _all_steps(model, state):
                child = settle(apply(state, step))
                if child in parents:
                    continue
                parents[child] = state
                columns, talon, homes, _, _, _ = child
                if homes.size == CARDS_IN_PLAY:
                    return _solution(position, model, parents, child)
                reached = -(columns.size + talon.draws_left) // CARDS_IN_A_STAGE
                crowd = crowds[reached]
                crowd[talon] += 1
                crowd[columns] += 1
                crowd[homes] += 1
                value = (
                    score(child)
                    + weights.crowd * sqrt(crowd[talon])
                    + weights.crowd_columns * sqrt(crowd[columns])
                    + weights.crowd_homes * sqrt(crowd[homes])
                )
                heappush(queues[reached], (-value, -len(parents), child))
    return Solution(Verdict.LOST, states=len(parents))


def _all_steps(model: Model, state: State) -> list[Step]:
    steps = model.steps(state)
    if draw := model.draw_step(state):
        steps.append(draw)
    return steps


def _solution(position: Position, model: Model, parents: dict[State, State | None], won: State) -> Solution:
    """Turn the states that led to the win into moves, each of them checked by the real rules."""
    path = [won]
    while parent := parents[path[-1]]:
        path.append(parent)
    _, steps = model.settled(model.start)
    for state, following in pairwise(reversed(path)):
        step = next(s for s in _all_steps(model, state) if model.settle(model.apply(state, s)) == following)
        steps += [step, *model.settled(model.apply(state, step))[1]]

    moves = realise_all(position, steps)
    if not play_all(position, moves).view.won:
        raise AssertionError("the solver's line does not win")
    return Solution(Verdict.WINNABLE, tuple(moves), len(parents))
