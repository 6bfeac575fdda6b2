"""What is drawn on top of the cards: what has just changed, what can move, and a suggested move."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq

from PIL import Image, ImageDraw

from engine.cards import SUITS
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, HOME, RESERVE, WASTE, Move
from engine.position import View
from engine.rules import carried
from render import layout, sprites
from render.layout import CARD_HEIGHT, CARD_WIDTH, Point, slot_x
from render.theme import Colour, Theme

Box = tuple[int, int, int, int]

# An arrow keeps to the felt: this lane above the columns' numbers, and the gutters between columns.
_LANE_Y = layout.TALON_Y + CARD_HEIGHT + 5
_SHAFT = 5
_HEAD = 24
_BEND = 38


def mark_changes(picture: Image.Image, theme: Theme, before: View, view: View) -> None:
    pen = ImageDraw.Draw(picture)
    for box in _changes(before, view):
        _outline(pen, box, theme.index(theme.gold), 4)


def mark_movable(picture: Image.Image, theme: Theme, view: View, moves: Iterable[Move]) -> None:
    """A dot on the corner of each card that leads one of these moves."""
    dot, shape = sprites.dot(theme)
    for left, top, _, _ in {_source_box(view, move) for move in moves}:
        picture.paste(dot, (left + CARD_WIDTH - dot.width + 3, top - 6), shape)


def lay_shaft(picture: Image.Image, theme: Theme, view: View, move: Move, ink: Colour) -> None:
    """The line of a move's arrow. It is drawn before the cards and words, so that it can cover none."""
    if move != DRAW:
        ImageDraw.Draw(picture).line(_route(view, move), theme.index(ink), _SHAFT, joint="curve")


def mark_move(picture: Image.Image, theme: Theme, view: View, move: Move, ink: Colour | None) -> None:
    """Outline a move's two ends, and point at the foot of its target, where there is no rank."""
    pen = ImageDraw.Draw(picture)
    colour = theme.index(ink or theme.hint)
    if move == DRAW:
        _outline(pen, _card_box((slot_x(0), layout.TALON_Y)), colour, 5)
        return
    for box in (_source_box(view, move), _target_box(view, move)):
        _outline(pen, box, colour, 5)
    *_, (x, bend), (_, foot) = _route(view, move)
    tip = min(foot, bend - _HEAD - 3)
    pen.polygon([(x, tip), (x + 17, tip + _HEAD), (x - 17, tip + _HEAD)], colour, theme.index(theme.rail))


def _route(view: View, move: Move) -> list[Point]:
    x0, y0 = _foot(_source_box(view, move))
    x1, y1 = _foot(_target_box(view, move))
    if move.source in COLUMNS and move.target in COLUMNS:
        between = range(min(move), max(move) + 1)
        low = min(max(_foot(_run_box(view, column, 1))[1] for column in between) + _BEND, layout.HEIGHT - 3)
        return [(x0, y0), (x0, low), (x1, low), (x1, y1)]
    gutter = (CARD_WIDTH // 2 + 2) * (1 if x1 > x0 else -1)
    out = [(x0, y0 - 20), (x0 + gutter, y0 - 20), (x0 + gutter, _LANE_Y)]
    if move.source not in COLUMNS:
        out = [(x0, y0), (x0, _LANE_Y)]
    if move.target not in COLUMNS:
        return [*out, (x1, _LANE_Y), *([(x1, y1 + 6)] if move.target == HOME else []), (x1, y1)]
    low = min(y1 + _BEND, layout.HEIGHT - 3)
    return [*out, (x1 - gutter, _LANE_Y), (x1 - gutter, low), (x1, low), (x1, y1)]


def _foot(box: Box) -> Point:
    left, _, right, bottom = box
    return (left + right + 1) // 2, bottom


def _outline(pen: ImageDraw.ImageDraw, box: Box, colour: int, width: int) -> None:
    # The top edge hardly grows, because another card's rank may lie just above it.
    left, top, right, bottom = box
    grow = width - 2
    pen.rounded_rectangle((left - grow, top - 1, right + grow, bottom + grow), 8, outline=colour, width=width)


def _changes(before: View, view: View) -> Iterator[Box]:
    for column in COLUMNS:
        # One press can take cards from a column and lay others there.
        same = takewhile(bool, map(eq, before.up[column], view.up[column]))
        kept = sum(same) if view.down[column] == before.down[column] else 0
        if len(view.up[column]) > kept:
            yield _run_box(view, column, len(view.up[column]) - kept)
    for suit in SUITS:
        for pile in (0, 1):
            if view.foundations[suit][pile] > before.foundations[suit][pile]:
                yield _card_box(layout.home_slot(suit, pile))
    if view.reserve != before.reserve[: len(view.reserve)]:
        yield _card_box(layout.reserve_place(len(view.reserve) - 1))
    if view.stock_size != before.stock_size and view.waste and view.waste != before.waste:
        yield _waste_box()


def _source_box(view: View, move: Move) -> Box:
    run = carried(view, move)
    if move.source in COLUMNS:
        return _run_box(view, move.source, len(run))
    if move.source in FOUNDATIONS:
        rank, suit = run[0]
        return _card_box(layout.home_slot(suit, view.foundations[suit].index(rank)))
    if move.source == WASTE:
        return _waste_box()
    return _card_box(layout.reserve_place(len(view.reserve) - 1))


def _target_box(view: View, move: Move) -> Box:
    if move.target == HOME:
        rank, suit = carried(view, move)[0]
        return _card_box(layout.home_slot(suit, view.foundations[suit].index(rank - 1)))
    if move.target == RESERVE:
        left, top, right, bottom = _card_box(layout.reserve_place(len(view.reserve)))
        return right - layout.EDGE_WIDTH if view.reserve else left, top, right, bottom
    return _run_box(view, move.target, 1)


def _card_box(corner: Point) -> Box:
    return *corner, corner[0] + CARD_WIDTH - 1, corner[1] + CARD_HEIGHT - 1


def _waste_box() -> Box:
    return _card_box((slot_x(layout.WASTE_SLOT), layout.TALON_Y))


def _run_box(view: View, column: int, cards: int) -> Box:
    tops = layout.spread(view.down[column], len(view.up[column])).up or (layout.COLUMN_Y,)
    left, _, right, bottom = _card_box((slot_x(column), tops[-1]))
    return left, tops[-cards], right, bottom
