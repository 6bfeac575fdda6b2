"""The three court figures. Each has an outline of its own, so that they differ even when tiny."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import KING
from render.layout import CARD_WIDTH
from render.sketch import Sketch, Spot
from render.theme import Colour

_X = CARD_WIDTH / 2
_FOOT = 84


class Inks(NamedTuple):
    """The three colours of a figure."""

    ink: Colour
    paper: Colour
    gold: Colour


def draw_court(sketch: Sketch, rank: int, inks: Inks) -> None:
    {KING - 2: _jack, KING - 1: _queen, KING: _king}[rank](sketch, inks)


def _king(sketch: Sketch, inks: Inks) -> None:
    """A broad crown and a square beard."""
    ink, paper, gold = inks
    sketch.polygon(_mirrored([(10, 70), (26, 75), (30, _FOOT)]), ink)
    sketch.polygon(_mirrored([(14, 53), (17, 70), (9, 79), (0, _FOOT)]), ink)
    sketch.polygon(_mirrored([(10, 53), (10, 64), (0, 66)]), paper)
    sketch.polygon(_mirrored([(0, 69), (7, 68), (5, 72), (0, 72)]), paper)
    _eyes(sketch, _X, 59, ink)
    _edged(sketch, _mirrored([(0, 35), (7, 45), (13, 37), (16, 46), (24, 38), (18, 54)]), gold, ink)
    for side in (-1, 1):
        sketch.dot((_X + side * 20, 80), 2.4, gold)


def _queen(sketch: Sketch, inks: Inks) -> None:
    """Long hair, a small tiara and a necklace."""
    ink, paper, gold = inks
    sketch.dot((_X, 59), 15, ink)
    sketch.polygon(_mirrored([(15, 58), (17, 70), (22, 79), (17, _FOOT)]), ink)
    sketch.polygon(_mirrored([(3, 68), (4, 76), (12, 79), (9, _FOOT)]), paper)
    sketch.dot((_X, 62), 9.5, paper)
    sketch.dot((_X, 65), 8, paper)
    _eyes(sketch, _X, 61, ink)
    sketch.line([(_X - 2.5, 67.5), (_X, 68.5), (_X + 2.5, 67.5)], ink, 1.4)
    _edged(sketch, _mirrored([(0, 39), (3.5, 45), (10, 42), (8, 50)]), gold, ink)
    for x, y in ((0, 37.5), (-11, 40.5), (11, 40.5)):
        sketch.dot((_X + x, y), 2.2, ink)
    sketch.dot((_X, 80.5), 2.6, gold)


def _jack(sketch: Sketch, inks: Inks) -> None:
    """A tilted cap with a long feather."""
    ink, paper, gold = inks
    x = _X - 7
    sketch.polygon(
        [(x - 6, 73), (x + 6, 73), (x + 18, 78), (x + 20, _FOOT), (x - 20, _FOOT), (x - 18, 78)], ink
    )
    sketch.polygon([(x - 7, 75), (x + 7, 75), (x, _FOOT)], gold)
    sketch.dot((x, 63), 12, ink)
    sketch.dot((x, 63.5), 10, paper)
    _eyes(sketch, x - 1, 63, ink)
    sketch.line([(x - 4, 68.5), (x - 1, 69.5), (x + 3, 68)], ink, 1.4)
    _edged(
        sketch, [(x + 7, 52), (x + 13, 42), (x + 24, 37), (x + 38, 39), (x + 29, 47), (x + 19, 51)], gold, ink
    )
    sketch.polygon([(x - 21, 58), (x - 12, 48), (x + 1, 43), (x + 11, 49), (x + 14, 59), (x, 56)], ink)


def _eyes(sketch: Sketch, x: float, y: float, ink: Colour) -> None:
    for side in (-1, 1):
        sketch.dot((x + side * 4.2, y), 1.5, ink)


def _mirrored(half: Sequence[Spot]) -> list[Spot]:
    return [*((_X + x, y) for x, y in half), *((_X - x, y) for x, y in reversed(half))]


def _edged(sketch: Sketch, outline: Sequence[Spot], fill: Colour, edge: Colour) -> None:
    sketch.polygon(outline, fill)
    sketch.line([*outline, *outline[:2]], edge, 1.4)
