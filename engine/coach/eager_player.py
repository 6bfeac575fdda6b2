"""A stiff player, unlike the plain one: it is eager to send cards home, and splits a run only when stuck."""

import random
from collections.abc import Iterator
from itertools import pairwise

from engine.autoplay import autoplay
from engine.cards import KING, Card, Cards
from engine.moves import COLUMNS, DRAW, HOME, RESERVE, WASTE, Move
from engine.position import RESERVE_SIZE, Position, View
from engine.rules import play

# What each kind of move is worth.
_HOME = 4
_TURN = 3.5
_BUILD = 3
_PARK = 2.5
_DRAW = 2
_SPLIT = 0

# The rank that a column takes, and whether red. An empty one has None.
_Want = tuple[int, bool] | None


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
    """The moves that it would think of, each with its worth."""
    places = {_wanted_on(run): column for column, run in enumerate(view.up)}
    for source, run in ((WASTE, view.waste[-1:]), (RESERVE, view.reserve[-1:]), *enumerate(view.up)):
        if not run:
            continue
        if view.can_go_home(run[-1]):
            yield _HOME, Move(source, HOME)
        yield from _whole_run(view, source, run, places)
        yield from _splits(view, source, run, places)
    if view.can_draw:
        yield _DRAW, DRAW


def _wanted_on(run: Cards) -> _Want:
    return (run[-1].rank - 1, not run[-1].red) if run else None


def _place_for(card: Card, places: dict[_Want, int]) -> int | None:
    return places.get(None if card.rank == KING else (card.rank, card.red))


def _whole_run(view: View, source: int, run: Cards, places: dict[_Want, int]) -> Iterator[tuple[float, Move]]:
    """To a column, or else a lone King to the reserve."""
    is_column = source in COLUMNS
    if is_column and view.is_rooted(source):
        return
    place = _place_for(run[0], places)
    if place is not None:
        turns_a_card = is_column and view.down[source]
        yield _TURN if turns_a_card else _BUILD, Move(source, place)
    elif run[-1].rank == KING and source != RESERVE and len(view.reserve) < RESERVE_SIZE:
        yield _PARK, Move(source, RESERVE)


def _splits(view: View, source: int, run: Cards, places: dict[_Want, int]) -> Iterator[tuple[float, Move]]:
    """A run is split only for a card that then goes home, so every game ends."""
    for bared, card in pairwise(run):
        place = _place_for(card, places)
        if place is not None and view.can_go_home(bared):
            yield _SPLIT, Move(source, place)
