"""Smooth drawing: shapes and text drawn large, then shrunk."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from engine.cards import CLUBS, DIAMONDS, HEARTS
from render.theme import Colour

_ZOOM = 3
Spot = tuple[float, float]
Box = tuple[float, float, float, float]


@cache
def _font_file() -> bytes:
    return (files("render") / "fonts" / "RobotoCondensed-Bold.ttf").read_bytes()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_font_file()), size * _ZOOM, layout_engine=ImageFont.Layout.BASIC)


def text_width(text: str, size: int) -> float:
    return _font(size).getlength(text) / _ZOOM


@lru_cache(maxsize=256)
def size_to_fit(text: str, size: int, width: float) -> int:
    """The largest size, up to this one, at which a text is no wider than that. Languages differ in length."""
    if text:
        return min(size, int(size * width / text_width(text, size)))
    return size


def can_write(text: str) -> bool:
    """Whether the font has every letter. It draws the same box for all that it lacks."""
    font = _font(8)
    box = bytes(font.getmask("\uffff"))
    return all(char == " " or bytes(font.getmask(char)) != box for char in text)


class Sketch:
    """A canvas measured in the pixels of the finished picture."""

    def __init__(self, width: int, height: int, ground: Colour) -> None:
        self._image = Image.new("RGB", (width * _ZOOM, height * _ZOOM), ground)
        self._pen = ImageDraw.Draw(self._image)

    @classmethod
    def on(cls, ground: Image.Image) -> "Sketch":
        sketch = cls(*ground.size, (0, 0, 0))
        sketch._image.paste(ground.resize(sketch._image.size, Image.Resampling.NEAREST))
        return sketch

    def finish(self) -> Image.Image:
        return self._image.reduce(_ZOOM)

    def box(
        self, box: Box, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 1
    ) -> None:
        left, top, right, bottom = (round(side * _ZOOM) for side in box)
        self._pen.rounded_rectangle(
            (left, top, right - 1, bottom - 1), radius * _ZOOM, fill, edge, round(width * _ZOOM)
        )

    def polygon(self, points: Sequence[Spot], fill: Colour) -> None:
        self._pen.polygon(_zoomed(points), fill)

    def line(self, points: Sequence[Spot], colour: Colour, width: float) -> None:
        self._pen.line(_zoomed(points), colour, round(width * _ZOOM), joint="curve")

    def dot(self, centre: Spot, radius: float, fill: Colour) -> None:
        self._pen.circle(_zoomed([centre])[0], radius * _ZOOM, fill)

    def star(self, centre: Spot, radius: float, fill: Colour) -> None:
        x, y = centre
        reaches = (radius, radius * 0.48) * 5
        angles = (step * math.tau / 10 for step in range(10))
        tips = zip(reaches, angles, strict=True)
        self.polygon(
            [(x + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in tips], fill
        )

    def text(self, at: Spot, text: str, size: int, colour: Colour, align: str = "l") -> None:
        """Write with the middle of the capitals at this height; `align` is l, m or r."""
        x, y = at
        self._pen.text((x * _ZOOM, (y + size * 0.355) * _ZOOM), text, colour, _font(size), anchor=f"{align}s")

    def pip(self, centre: Spot, suit: int, size: float, colour: Colour, *, is_small: bool = False) -> None:
        """A suit's sign, drawn as a shape so that it is bolder than any font's."""
        x, y = centre
        for outline in (_small_outlines if is_small else _pip_outlines)(suit):
            self.polygon([(x + u * size / 2, y + v * size / 2) for u, v in outline], colour)


def _zoomed(points: Sequence[Spot]) -> list[Spot]:
    return [(x * _ZOOM, y * _ZOOM) for x, y in points]


@cache
def _pip_outlines(suit: int) -> list[list[Spot]]:
    turns = [step * math.tau / 72 for step in range(72)]
    if suit == DIAMONDS:
        return [[(0.82 * _power(math.cos(t), 2.25), _power(math.sin(t), 2.25)) for t in turns]]
    lobe = curve((0, -0.45), (0.18, -1.15), (0.98, -1.05), (0.95, -0.32))
    half = lobe + curve((0.95, -0.32), (0.92, 0.15), (0.3, 0.5), (0, 0.98))
    heart = half + [(-x, y) for x, y in reversed(half)]
    if suit == HEARTS:
        return [heart]
    stem = [(0.05, 0.1), (0.12, 0.68), (0.36, 0.98), (-0.36, 0.98), (-0.12, 0.68), (-0.05, 0.1)]
    if suit == CLUBS:
        leaves = ((0, -0.56, 0.43), (-0.54, 0.2, 0.43), (0.54, 0.2, 0.43), (0, 0, 0.22))
        return [stem, *([(x + r * math.cos(t), y + r * math.sin(t)) for t in turns] for x, y, r in leaves)]
    return [stem, [(0.92 * x, -0.86 * y - 0.17) for x, y in heart]]


@cache
def _small_outlines(suit: int) -> list[list[Spot]]:
    """For a few pixels on a phone: a narrow diamond, a deep cleft, leaves that stand apart, a tall point."""
    turns = [step * math.tau / 36 for step in range(36)]
    if suit == DIAMONDS:
        return [[(0, -1.05), (0.58, 0), (0, 1.05), (-0.58, 0)]]
    if suit == CLUBS:
        leaves = ((0, -0.62), (-0.6, 0.22), (0.6, 0.22))
        stalks = [
            [(0.07, -0.4), (0.07, 0.7), (0.3, 1), (-0.3, 1), (-0.07, 0.7), (-0.07, -0.4)],
            [(-0.4, 0.1), (0.4, 0.1), (0.4, 0.24), (-0.4, 0.24)],
        ]
        return [
            *stalks,
            *([(x + 0.38 * math.cos(t), y + 0.38 * math.sin(t)) for t in turns] for x, y in leaves),
        ]
    if suit == HEARTS:
        half = curve((0, -0.15), (0.12, -1.1), (1, -1), (1, -0.32)) + curve(
            (1, -0.32), (1, 0.15), (0.35, 0.5), (0, 0.88)
        )
    else:
        half = [(0, -1.08), *curve((0.55, -0.2), (1, 0.4), (0.5, 0.85), (0.1, 0.5)), (0.3, 1), (0, 1)]
    return [half + [(-x, y) for x, y in reversed(half)]]


def _power(value: float, exponent: float) -> float:
    return math.copysign(abs(value) ** exponent, value)


def curve(*points: Spot) -> list[Spot]:
    """A cubic Bézier curve."""
    curve = []
    for t in (step / 16 for step in range(17)):
        shares = [math.comb(3, n) * t**n * (1 - t) ** (3 - n) for n in range(4)]
        x, y = (
            sum(share * point[axis] for share, point in zip(shares, points, strict=True)) for axis in (0, 1)
        )
        curve.append((x, y))
    return curve
