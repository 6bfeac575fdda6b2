"""A stiff player, unlike the plain one: it is eager to send cards home, and splits a run only when stuck."""

import random
from collections.abc import Iterator
from itertools import pairwise

from engine.autoplay import autoplay
from engine.cards import KING
from engine.moves import COLUMNS, DRAW, HOME, RESERVE, WASTE, Move
from engine.position import RESERVE_SIZE, Position, View
from engine.rules import play


class StiffPlayer:
    """Plays one position as often as it is asked to."""

    def __init__(self, position: Position, chance: random.Random) -> None:
        self._start = position
        self._chance = chance

    def wins(self) -> bool:
        position = self._start
        while True:
            view = position.view
            rated = [(worth + self._chance.random(), move) for worth, move in _moves(view)]
            if not rated:
                return view.won
            position, _ = autoplay(play(position, max(rated)[1]))


def _moves(view: View) -> Iterator[tuple[float, Move]]:
    """With their worth. A run is split only for a card that then goes home, so every game ends."""
    places = {(run[-1].rank - 1, not run[-1].red) if run else None: at for at, run in enumerate(view.up)}
    for source, run in ((WASTE, view.waste[-1:]), (RESERVE, view.reserve[-1:]), *enumerate(view.up)):
        if not run:
            continue
        is_rooted = source in COLUMNS and not view.down[source]
        can_park = source != RESERVE and not is_rooted and len(view.reserve) < RESERVE_SIZE
        if view.can_go_home(run[-1]):
            yield 4, Move(source, HOME)
        place = places.get(None if run[0].rank == KING else (run[0].rank, run[0].red))
        if place is not None and not (is_rooted and run[0].rank == KING):
            yield 3.5 if source in COLUMNS and not is_rooted else 3, Move(source, place)
        elif run[-1].rank == KING and can_park:
            yield 2.5, Move(source, RESERVE)
        for bared, card in pairwise(run):
            if view.can_go_home(bared) and (place := places.get((card.rank, card.red))) is not None:
                yield 0, Move(source, place)
    if view.can_draw:
        yield 2, DRAW
