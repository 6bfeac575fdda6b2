"""Whether anything can still be gained from what is on the table."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache

from engine.position import View
from engine.search.model import COLUMNS_AT, HOMES_AT, TALON_AT, Model, State, Step
from engine.search.weights import Weights

# Enough for all but tangles of take-backs, and small enough to run at every press.
_DEAD_END_STATES = 150
# Enough for those too, in a worker.
PATIENT_STATES = 200_000


def is_dead_end(view: View) -> bool:
    """True only when it is certain that no moves can free a card or bring more home."""
    return bool(dead_end_verdict(view, _DEAD_END_STATES))


def is_in_doubt(view: View) -> bool:
    """Whether it would take a longer search than a press can afford to tell."""
    return dead_end_verdict(view, _DEAD_END_STATES) is None


@lru_cache(maxsize=32)
def dead_end_verdict(view: View, limit: int) -> bool | None:
    """None if that many states do not settle it."""
    if view.won or view.can_draw:
        return False
    model = Model.of_view(view, Weights())
    start = model.start

    def gains(state: State) -> bool:
        return frees_a_card(start, state) or state[HOMES_AT].size > start[HOMES_AT].size

    line, complete = shortest_line(model, start, gains, limit)
    return not line if complete else None


def frees_a_card(before: State, after: State) -> bool:
    """Whether a card has left its dealt place or the waste, which can never be reversed."""
    return after[COLUMNS_AT] is not before[COLUMNS_AT] or after[TALON_AT] is not before[TALON_AT]


def shortest_line(
    model: Model, start: State, goal: Callable[[State], bool], limit: int
) -> tuple[list[Step], bool]:
    """The fewest steps to a goal, if any; and whether the search ended before its limit of states."""
    lines: dict[State, list[Step]] = {start: []}
    queue = deque([start])
    while queue and len(lines) < limit:
        state = queue.popleft()
        for step in model.steps(state):
            child = model.apply(state, step)
            if child not in lines:
                lines[child] = [*lines[state], step]
                if goal(child):
                    return lines[child], True
                queue.append(child)
    return [], not queue
