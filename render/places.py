"""The boxes on the table in which a move's cards lie, and to which they go."""

from typing import NamedTuple

from engine.moves import COLUMNS, FOUNDATIONS, HOME, RESERVE, WASTE, Move
from engine.position import View
from engine.rules import carried
from render import layout
from render.layout import CARD_HEIGHT, CARD_WIDTH, Point, slot_x

Box = tuple[int, int, int, int]


class Places(NamedTuple):
    """Of one view, on a table of this height."""

    view: View
    height: int

    def source(self, move: Move) -> Box:
        view = self.view
        run = carried(view, move)
        if move.source in COLUMNS:
            return self.run(move.source, len(run))
        if move.source in FOUNDATIONS:
            rank, suit = run[0]
            return home_box(suit, view.foundations[suit].index(rank))
        if move.source == WASTE:
            return talon_box(layout.WASTE_SLOT)
        return reserve_box(len(view.reserve) - 1)

    def target(self, move: Move) -> Box:
        view = self.view
        if move.target == HOME:
            rank, suit = carried(view, move)[0]
            return home_box(suit, view.foundations[suit].index(rank - 1))
        if move.target == RESERVE:
            left, top, right, bottom = reserve_box(len(view.reserve))
            return right - layout.RESERVE_STEP + 4 if view.reserve else left, top, right, bottom
        return self.run(move.target, 1)

    def run(self, column: int, cards: int) -> Box:
        """Of a column's last few cards, or of its empty slot."""
        spread = layout.spread(self.view.down[column], len(self.view.up[column]), self.height)
        tops = spread.up or (layout.COLUMN_Y,)
        left, _, right, bottom = _box((slot_x(column), tops[-1]))
        return left, tops[-cards], right, bottom


def home_box(suit: int, pile: int) -> Box:
    return _box(layout.home_slot(suit, pile), layout.HOME_HEIGHT)


def talon_box(slot: int) -> Box:
    return _box((slot_x(slot), layout.TALON_Y))


def reserve_box(place: int) -> Box:
    return _box(layout.reserve_place(place))


def _box(corner: Point, height: int = CARD_HEIGHT) -> Box:
    return *corner, corner[0] + CARD_WIDTH - 1, corner[1] + height - 1
