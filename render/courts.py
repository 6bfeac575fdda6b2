"""The emblems of the court cards. Each has a ground of its own shape, so that they differ even when tiny."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import KING
from render.layout import CARD_WIDTH
from render.sketch import Sketch, Spot, curve
from render.theme import Colour

_X = CARD_WIDTH / 2


class Inks(NamedTuple):
    """The two colours of an emblem."""

    ground: Colour
    figure: Colour


def draw_court(sketch: Sketch, rank: int, inks: Inks) -> None:
    {KING - 2: _jack, KING - 1: _queen, KING: _king}[rank](sketch, inks)


def _king(sketch: Sketch, inks: Inks) -> None:
    """An arched crown on a square."""
    ground, figure = inks
    sketch.box((6, 42, CARD_WIDTH - 6, 94), 5, ground)
    dome = [*curve((0, 64), (8, 52), (31, 56), (20, 74)), (17, 80)]
    sketch.polygon(_mirrored(dome), figure)
    for side in (-1, 1):
        hollow = [*curve((3, 74), (2, 60), (24, 57), (15, 74))]
        sketch.polygon([(_X + side * x, y) for x, y in hollow], ground)
    sketch.box((_X - 18, 82, _X + 18, 88), 2, figure)
    sketch.box((_X - 1.7, 46, _X + 1.7, 63), 0, figure)
    sketch.box((_X - 6, 49.5, _X + 6, 53), 0, figure)
    for x in (-11, 0, 11):
        sketch.dot((_X + x, 85), 1.5, ground)


def _queen(sketch: Sketch, inks: Inks) -> None:
    """A coronet with pearls, on a round."""
    ground, figure = inks
    sketch.dot((_X, 68), 27, ground)
    tips = [(0, 54), (9.5, 57), (18, 63)]
    points = [tips[0], (3.6, 69), tips[1], (9.6, 71), tips[2], (12, 79)]
    sketch.polygon(_mirrored(points), figure)
    for x, y in _mirrored(tips):
        sketch.dot((x, y - 1.5), 2.8, figure)
    sketch.box((_X - 12, 81, _X + 12, 84.5), 1.5, figure)


def _jack(sketch: Sketch, inks: Inks) -> None:
    """A lily on a shield."""
    ground, figure = inks
    sketch.polygon(_mirrored([(0, 42), (22, 45), *curve((22, 64), (22, 82), (10, 90), (0, 96))]), ground)
    sketch.polygon(_mirrored(curve((0, 48), (11, 58), (2, 64), (2, 72))), figure)
    petal = [*curve((3.5, 72), (5, 55), (22, 58), (15, 70)), *curve((15, 70), (13, 62), (7, 66), (7, 72))]
    for side in (-1, 1):
        sketch.polygon([(_X + side * x, y) for x, y in petal], figure)
    sketch.box((_X - 8, 73, _X + 8, 76), 1.5, figure)
    sketch.polygon(_mirrored([(5, 77), (8, 82), (2.5, 80), (3, 83), (0, 88)]), figure)


def _mirrored(half: Sequence[Spot]) -> list[Spot]:
    return [*((_X + x, y) for x, y in half), *((_X - x, y) for x, y in reversed(half))]
