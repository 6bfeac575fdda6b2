"""A plain player: it takes the obvious move, never looks ahead and never undoes.

Its choices depend only on cards that are face up. Whims make each of its games a little different.
"""

import random
from collections.abc import Iterator

from engine.cards import CARDS_IN_PLAY, KING
from engine.moves import COLUMNS, HOME, RESERVE, STOCK, WASTE
from engine.position import Position
from engine.search.codes import CARDS, FIRST_KING, UNSEEN
from engine.search.model import HOMES_AT, Model, State, Step
from engine.search.weights import Weights

_DRAW: Step = (STOCK, 1, WASTE)
# A step is worth about 1 if it is just better than drawing. A whim adds up to this much, or takes it away.
_WHIM = 1.5


class PlainPlayer:
    """Plays one position as often as it is asked to."""

    def __init__(self, position: Position, chance: random.Random) -> None:
        self.model = Model.of_position(position, Weights())
        self._chance = chance

    def wins(self) -> bool:
        state = self.model.start
        for _, state in self.play():  # noqa: B007
            pass
        return state[HOMES_AT].size == CARDS_IN_PLAY

    def play(self) -> Iterator[tuple[Step, State]]:
        """One game: each step, and the state after it."""
        model = self.model
        state = self.model.start
        while step := model.safe_step(state) or self._choose(state):
            state = model.apply(state, step)
            yield step, state

    def _choose(self, state: State) -> Step | None:
        uniform = self._chance.uniform
        rated = [
            (worth + uniform(-_WHIM, _WHIM), step)
            for step in self.model.steps(state)
            if (worth := _worth(state, step)) is not None
        ]
        best = max(rated, default=None)
        if (not best or best[0] < 0) and self.model.can_draw(state):
            return _DRAW
        return best[1] if best else None


def _worth(state: State, step: Step) -> float | None:
    """None for a step that it never makes. Those are the ones that could be undone, so every game ends."""
    columns, _, homes, *_ = state
    source, code, target = step
    if source == HOME or (target == RESERVE and source not in (WASTE, *COLUMNS)):
        return None
    if source in COLUMNS and columns.depths[source] > 1:
        return 4 + columns.depths[source] / 3 - 2 * (target == RESERVE)
    if target == HOME:
        lead = CARDS[code].rank - min(high for high, _ in homes.ranks)
        return (3 if source == WASTE else 1.5) - max(lead - 2, 0)
    if source in COLUMNS:
        kings_waiting = any(FIRST_KING <= top < UNSEEN for top in columns.tops.values())
        return None if CARDS[code].rank == KING else 2 + kings_waiting
    return 3 if source == WASTE else 2
