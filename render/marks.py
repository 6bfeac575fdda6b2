"""What is drawn on top of the cards: what has just changed, what can move, and a suggested move."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq

from PIL import Image, ImageDraw

from engine.cards import SUITS
from engine.moves import COLUMNS, DRAW, HOME, Move
from engine.position import View
from render import layout, sprites
from render.layout import CARD_WIDTH, Point
from render.places import Box, Places, home_box, reserve_box, talon_box
from render.theme import Colour, Theme

# An arrow keeps off the cards: to this lane along the rail's edge, and the gutters between columns.
_LANE_Y = layout.RAIL_HEIGHT - 3
_SHAFT = 5
_HEAD = 22
_BEND = 38


class Marks:
    """Draws on one picture of one view."""

    def __init__(self, picture: Image.Image, theme: Theme, view: View) -> None:
        self._picture = picture
        self._pen = ImageDraw.Draw(picture)
        self._theme = theme
        self._view = view
        self._places = Places(view, picture.height)

    def outline_changes(self, before: View) -> None:
        for box in self._changes(before):
            self._outline(box, self._theme.gold, 4)

    def mark_movable(self, moves: Iterable[Move]) -> None:
        """A pointer on each card that leads one of these moves, between its rank and its suit."""
        pointer, shape = sprites.pointer(self._theme)
        for left, top, _, _ in {self._places.source(move) for move in moves}:
            self._picture.paste(pointer, (left + (CARD_WIDTH - pointer.width) // 2 + 1, top - 7), shape)

    def lay_shaft(self, move: Move, ink: Colour) -> None:
        """The line of a move's arrow. It is drawn before the cards and words, so that it can cover none."""
        if move != DRAW:
            self._pen.line(self._route(move), self._theme.index(ink), _SHAFT, joint="curve")

    def point_out(self, move: Move, ink: Colour) -> None:
        """Outline a move's two ends, and point at the foot of its target, where there is no rank."""
        if move == DRAW:
            self._outline(talon_box(layout.STOCK_SLOT), ink, 5)
            return
        for box in (self._places.source(move), self._places.target(move)):
            self._outline(box, ink, 5)
        *_, (x, bend), (_, foot) = self._route(move)
        tip = min(foot - 12, bend - _HEAD - 3) if move.target == HOME else min(foot, bend - _HEAD - 3)
        head = [(x, tip), (x + 16, tip + _HEAD), (x - 16, tip + _HEAD)]
        self._pen.polygon(head, self._theme.index(ink), self._theme.index(self._theme.rail))

    def _route(self, move: Move) -> list[Point]:
        x0, y0 = _foot(self._places.source(move))
        x1, y1 = _foot(self._places.target(move))
        floor = self._picture.height - 3
        if move.source in COLUMNS and move.target in COLUMNS:
            between = range(min(move), max(move) + 1)
            low = min(max(_foot(self._places.run(column, 1))[1] for column in between) + _BEND, floor)
            return [(x0, y0), (x0, low), (x1, low), (x1, y1)]
        gutter = (CARD_WIDTH // 2 + 2) * (1 if x1 > x0 else -1)
        out = [(x0, y0 - 20), (x0 + gutter, y0 - 20), (x0 + gutter, _LANE_Y)]
        if move.source not in COLUMNS:
            out = [(x0, y0), (x0, _LANE_Y)]
        if move.target not in COLUMNS:
            return [*out, (x1, _LANE_Y), (x1, y1)]
        low = min(y1 + _BEND, floor)
        return [*out, (x1 - gutter, _LANE_Y), (x1 - gutter, low), (x1, low), (x1, y1)]

    def _outline(self, box: Box, ink: Colour, width: int) -> None:
        # The top edge hardly grows, because another card's rank may lie just above it.
        left, top, right, bottom = box
        grow = width - 2
        grown = (left - grow, top - 1, right + grow, bottom + grow)
        self._pen.rounded_rectangle(grown, layout.CORNER + 1, outline=self._theme.index(ink), width=width)

    def _changes(self, before: View) -> Iterator[Box]:
        view = self._view
        for column in COLUMNS:
            # One press can take cards from a column and lay others there.
            same = takewhile(bool, map(eq, before.up[column], view.up[column]))
            kept = sum(same) if view.down[column] == before.down[column] else 0
            if len(view.up[column]) > kept:
                yield self._places.run(column, len(view.up[column]) - kept)
        for suit in SUITS:
            for pile in (0, 1):
                if view.foundations[suit][pile] > before.foundations[suit][pile]:
                    yield home_box(suit, pile)
        if view.reserve != before.reserve[: len(view.reserve)]:
            yield reserve_box(len(view.reserve) - 1)
        if view.stock_size != before.stock_size and view.waste and view.waste != before.waste:
            yield talon_box(layout.WASTE_SLOT)


def _foot(box: Box) -> Point:
    left, _, right, bottom = box
    return (left + right + 1) // 2, bottom
