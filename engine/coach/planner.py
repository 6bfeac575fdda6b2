"""Finds the line that a hint follows, from the player's view alone."""

from heapq import heappop, heappush

from engine.cards import CARDS_IN_PLAY
from engine.moves import HOME
from engine.position import View
from engine.search.codes import UNSEEN
from engine.search.model import COLUMNS_AT, HOMES_AT, TARGET_AT, Model, State, Step
from engine.search.progress import frees_a_card, shortest_line
from engine.search.weights import Weights

SEARCH_STATES = 150
RESCUE_STATES = 3000
TURNS_IN_A_LINE = 3
MAX_DETOUR = 30


class Planner:
    """A short search over one view."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.model = Model.of_view(view, weights)
        self._weights = weights
        self._can_draw = view.can_draw
        self._cards_come_back = view.variant.cards_come_back

    def plan(self) -> list[Step]:
        """Steps that end in a lasting gain; none if it is better to draw, or nothing helps.

        Some steps can be reversed, so hints asked afresh might undo each other. To rule that out, the
        plan is what asking afresh would really do, and it is kept only if it arrives somewhere.
        """
        state = self.model.start
        plan: list[Step] = []
        while len(plan) < MAX_DETOUR and (step := self._first_step(state)):
            plan.append(step)
            if self._is_lasting(state, step):
                return [step] if self._can_come_first(plan) else plan
            state = self.model.apply(state, step)
        if not plan and self._can_draw:
            return []
        return self._plain_gain(plan)

    def _can_come_first(self, plan: list[Step]) -> bool:
        """Whether the gain needs none of the detour, which can then wait and may never be wanted."""
        *detour, gain = plan
        state = self.model.start
        for step in (gain, *detour) if detour else ():
            if step not in self.model.steps(state):
                return False
            state = self.model.apply(state, step)
        return True

    def _plain_gain(self, plan: list[Step]) -> list[Step]:
        start = self.model.start
        steps = [
            step
            for step in self.model.steps(start)
            if step[TARGET_AT] == HOME or self._is_lasting(start, step)
        ]
        if self._can_draw:
            return [step for step in plan[:1] if step in steps]
        return sorted(steps, key=lambda step: -self.model.score(self.model.apply(start, step)))[:1]

    def _is_lasting(self, state: State, step: Step) -> bool:
        if step[TARGET_AT] == HOME and (not self._cards_come_back or step == self.model.safe_step(state)):
            return True
        return frees_a_card(state, self.model.apply(state, step))

    def _first_step(self, state: State) -> Step | None:
        if step := self.model.safe_step(state) or self._best_step(state):
            return step
        if self._can_draw:
            return None
        line, _ = shortest_line(self.model, state, lambda end: frees_a_card(state, end), RESCUE_STATES)
        return line[0] if line else None

    def _best_step(self, start: State) -> Step | None:
        """The first step of the line that beats standing still by most."""
        model, weights = self.model, self._weights
        best, best_step = model.score(start), None
        seen = {start}
        queue: list[tuple[float, int, State, int, Step | None]] = [(0.0, 0, start, 0, None)]
        while queue and len(seen) < SEARCH_STATES:
            _, _, state, length, first = heappop(queue)
            for step in model.steps(state):
                child = model.settle(model.apply(state, step))
                if child in seen:
                    continue
                seen.add(child)
                if child[HOMES_AT].size == CARDS_IN_PLAY:
                    return first or step
                value = model.score(child) + weights.step * (length + 1)
                turned = list(child[COLUMNS_AT].tops.values()).count(UNSEEN)
                value += weights.turn * turned + weights.any_turn * (turned > 0)
                if turned < TURNS_IN_A_LINE:
                    heappush(queue, (-value, len(seen), child, length + 1, first or step))
                if value > best:
                    best, best_step = value, first or step
        return best_step
