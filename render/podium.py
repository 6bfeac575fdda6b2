"""The podium of a week. Its steps are playing cards, whose ranks are the places."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import CLUBS, DIAMONDS, HEARTS, SPADES
from render.names import cut_to_fit
from render.png import palette_png
from render.sketch import Sketch, Spot, size_to_fit, text_width
from render.theme import STANDARD as THEME
from render.theme import mix

PLACES = 3
MOST_NAMES = 3  # on one step
_WIDTH, _HEIGHT = 800, 500
_RAIL = 66
_GAP = 14
_WIDEST_STEP = 340
_WIDEST_NAME = 430
_SMALLEST_NAME = 34
# By place: a step's top edge, its paper and its suit.
_STEPS = {
    1: (280, THEME.gold, SPADES),
    2: (336, THEME.red_face, HEARTS),
    3: (376, THEME.black_face, CLUBS),
}


class Step(NamedTuple):
    """A place, and those who share it."""

    place: int
    names: Sequence[str]
    stars: int


def podium_png(title: str, steps: Sequence[Step]) -> bytes:
    """`steps` are those on which anyone stands, the best first."""
    sketch = _backdrop()
    sketch.text((_WIDTH / 2, _RAIL / 2), title, size_to_fit(title, 42, _WIDTH - 40), THEME.bright, "m")
    pitch = min((_WIDTH - _GAP) / len(steps), _WIDEST_STEP)
    left = (_WIDTH - pitch * len(steps)) / 2
    left_to_right = [*steps[1:2], steps[0], *steps[2:]]
    for number, step in enumerate(left_to_right):
        middle = left + (number + 0.5) * pitch
        _draw_card(sketch, step, middle, pitch - _GAP)
        # A champion's name may reach over the other steps, unless a tie there stands as high.
        has_room = step.place == 1 and all(len(other.names) == 1 for other in steps[1:])
        _draw_names(sketch, step, middle, _WIDEST_NAME if has_room else pitch - _GAP)
    return palette_png(sketch.finish().quantize(128))


def _backdrop() -> Sketch:
    sketch = Sketch(_WIDTH, _HEIGHT, THEME.felt_shades[2])
    x, y = _WIDTH / 2, _HEIGHT - 120
    for ray in range(18):
        angles = (math.tau * (ray + side) / 18 for side in (-0.25, 0.25))
        tips = [(x + _WIDTH * math.cos(angle), y + _WIDTH * math.sin(angle)) for angle in angles]
        sketch.polygon([(x, y), *tips], THEME.felt_shades[7])
    confetti = random.Random(7)
    for piece in range(36):
        spot = (confetti.random() * _WIDTH, confetti.random() * _HEIGHT)
        # Faint, since names are written over it.
        sketch.pip(spot, piece % 4, 14 + confetti.random() * 18, THEME.felt)
    sketch.box((0, 0, _WIDTH, _RAIL), 0, THEME.rail)
    sketch.box((0, _RAIL - 2, _WIDTH, _RAIL), 0, THEME.trim)
    return sketch


def _draw_card(sketch: Sketch, step: Step, middle: float, width: float) -> None:
    top, paper, suit = _STEPS[step.place]
    ink = THEME.ink(suit)
    left = middle - width / 2
    sketch.box((left + 5, top + 6, left + width + 5, _HEIGHT + 30), 20, THEME.rail)
    sketch.box((left, top, left + width, _HEIGHT + 30), 20, paper, THEME.edge, 2)
    sketch.text((left + 34, top + 40), str(step.place), 58, ink, "m")
    sketch.pip((left + 34, top + 90), suit, 36, ink)

    stars = str(step.stars)
    size = 84 if step.place == 1 else 66
    radius = size * 0.42
    start = middle + 24 - (text_width(stars, size) + 2 * radius + 4) / 2
    y = (top + _HEIGHT) / 2 + 6
    sketch.text((start, y), stars, size, THEME.black_ink)
    star = THEME.black_ink if step.place == 1 else mix(THEME.gold, THEME.trim, 0.5)
    sketch.star((start + text_width(stars, size) + 4 + radius, y + 2), radius, star)


def _draw_names(sketch: Sketch, step: Step, middle: float, width: float) -> None:
    is_first = step.place == 1
    y: float = _STEPS[step.place][0] - 10
    largest = 44
    if len(step.names) == 1:
        largest = 84 if is_first else 54
    names = [cut_to_fit(name, _SMALLEST_NAME, width) for name in step.names]
    size = min(size_to_fit(name, largest, width) for name in names)
    for name in reversed(names):
        sketch.text((middle + 2, y - size * 0.6 + 3), name, size, THEME.rail, "m")
        sketch.text((middle, y - size * 0.6), name, size, THEME.gold if is_first else THEME.bright, "m")
        y -= size * 1.08
    if is_first:
        _draw_crown(sketch, (middle, y - 4), min(y - _RAIL - 14, 92))


def _draw_crown(sketch: Sketch, foot: Spot, height: float) -> None:
    def at(across: float, up: float) -> Spot:
        return foot[0] + across * height, foot[1] - up * height

    tips = [at(-0.72, 0.74), at(0, 0.92), at(0.72, 0.74)]
    outline = [at(-0.56, 0.2), tips[0], at(-0.3, 0.48), tips[1], at(0.3, 0.48), tips[2], at(0.56, 0.2)]
    sketch.polygon(outline, THEME.gold)
    sketch.box((*at(-0.56, 0.15), *at(0.56, 0)), height * 0.05, THEME.gold)
    for tip in tips:
        sketch.dot(tip, height * 0.09, THEME.gold)
    sketch.pip(at(0, 0.43), DIAMONDS, height * 0.3, THEME.red_ink)
