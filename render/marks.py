"""The outlines that show what has just changed, and the arrow of a suggested move."""

import math
from collections.abc import Iterator

from PIL import Image, ImageDraw

from engine.cards import SUITS
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, HOME, RESERVE, WASTE, Move
from engine.position import View
from engine.rules import carried
from render import layout
from render.layout import CARD_HEIGHT, CARD_WIDTH, Point, slot_x
from render.theme import Colour, Theme

Box = tuple[int, int, int, int]


def mark_changes(picture: Image.Image, theme: Theme, before: View, view: View) -> None:
    pen = ImageDraw.Draw(picture)
    for box in _changes(before, view):
        _outline(pen, box, theme.index(theme.gold), 4)


def mark_move(picture: Image.Image, theme: Theme, view: View, move: Move, ink: Colour | None = None) -> None:
    pen, colour = ImageDraw.Draw(picture), theme.index(ink or theme.hint)
    if move == DRAW:
        _outline(pen, _card_box((slot_x(0), layout.TALON_Y)), colour, 7)
        return
    source, target = _ends(view, move)
    for box in (source, target):
        _outline(pen, box, colour, 6)
    pen.polygon(_arrow(source, target), colour, theme.index(theme.rail), 2)


def _outline(pen: ImageDraw.ImageDraw, box: Box, colour: int, width: int) -> None:
    left, top, right, bottom = box
    grow = width - 2
    pen.rounded_rectangle(
        (left - grow, top - grow, right + grow, bottom + grow), 10, outline=colour, width=width
    )


def _changes(before: View, view: View) -> Iterator[Box]:
    for column in COLUMNS:
        kept = len(before.up[column]) if view.down[column] == before.down[column] else 0
        if len(view.up[column]) > kept:
            yield _run_box(view, column, len(view.up[column]) - kept)
    for suit in SUITS:
        for pile in (0, 1):
            if view.foundations[suit][pile] > before.foundations[suit][pile]:
                yield _card_box(layout.home_slot(suit, pile))
    if len(view.reserve) > len(before.reserve):
        yield _reserve_box(len(view.reserve) - 1)
    if view.stock_size != before.stock_size and view.waste and view.waste != before.waste:
        yield _waste_box()


def _ends(view: View, move: Move) -> tuple[Box, Box]:
    run = carried(view, move)
    rank, suit = run[0]
    if move.source in FOUNDATIONS:
        source = _card_box(layout.home_slot(suit, view.foundations[suit].index(rank)))
    elif move.source in COLUMNS:
        source = _run_box(view, move.source, len(run))
    else:
        source = _waste_box() if move.source == WASTE else _reserve_box(len(view.reserve) - 1)
    if move.target == HOME:
        return source, _card_box(layout.home_slot(suit, view.foundations[suit].index(rank - 1)))
    return source, _reserve_box(len(view.reserve)) if move.target == RESERVE else _run_box(
        view, move.target, 1
    )


def _card_box(corner: Point) -> Box:
    return *corner, corner[0] + CARD_WIDTH - 1, corner[1] + CARD_HEIGHT - 1


def _waste_box() -> Box:
    return _card_box((slot_x(layout.WASTE_SLOT), layout.TALON_Y))


def _reserve_box(place: int) -> Box:
    return _card_box((slot_x(layout.RESERVE_SLOT + place), layout.TALON_Y))


def _run_box(view: View, column: int, cards: int) -> Box:
    tops = layout.spread(view.down[column], len(view.up[column])).up or [layout.COLUMN_Y]
    left, _, right, bottom = _card_box((slot_x(column), tops[-1]))
    return left, tops[-cards], right, bottom


def _arrow(source: Box, target: Box) -> list[tuple[float, float]]:
    # From foot to foot, where it hides the large signs and not the ranks.
    (x0, y0), (x1, y1) = (((left + right) / 2, bottom - 22) for left, _, right, bottom in (source, target))
    length = math.hypot(x1 - x0, y1 - y0)
    along, across = (x1 - x0) / length, (y1 - y0) / length
    half = [(0, 4), (length - 30, 7), (length - 34, 19)]
    outline = [*half, (length, 0), *((u, -v) for u, v in reversed(half))]
    return [(x0 + u * along - v * across, y0 + u * across + v * along) for u, v in outline]
