"""What fills the table once every card is home."""

import math
import random
from functools import lru_cache

from PIL import Image

from engine.cards import CARDS_IN_PLAY, KING, Card
from engine.phrases import PLAIN
from render import layout, sprites
from render.names import cut_to_fit
from render.scene import Win
from render.sketch import Sketch, size_to_fit, text_width
from render.theme import Theme

_PLATE_WIDTH, _PLATE_HEIGHT = 620, 196
_TEXT_WIDTH = _PLATE_WIDTH - 60
_NAME_SIZE = 92
_SMALLEST_NAME = 52
_STAR_PITCH = 46


def celebration(theme: Theme, win: Win, height: int) -> Image.Image:
    picture = _backdrop(theme, height).copy()
    result = win.result or PLAIN.say("All {cards} cards are home", cards=CARDS_IN_PLAY)
    plate = _plate(theme, win._replace(name=win.name or PLAIN.say("Well played!"), result=result))
    picture.paste(plate, ((layout.WIDTH - plate.width) // 2, _plate_top(height)))
    return picture


def _plate_top(height: int) -> int:
    return height // 2 - 14


@lru_cache(maxsize=8)
def _plate(theme: Theme, win: Win) -> Image.Image:
    middle = _PLATE_WIDTH / 2
    sketch = Sketch(_PLATE_WIDTH, _PLATE_HEIGHT, theme.gold)
    sketch.box((4, 4, _PLATE_WIDTH - 4, _PLATE_HEIGHT - 4), 0, theme.rail)
    sketch.box((11, 11, _PLATE_WIDTH - 11, _PLATE_HEIGHT - 11), 0, None, theme.trim, 1.5)
    name = cut_to_fit(win.name, _SMALLEST_NAME, _TEXT_WIDTH)
    sketch.text((middle, 70), name, size_to_fit(name, _NAME_SIZE, _TEXT_WIDTH), theme.gold, "m")
    stars_width = win.stars * _STAR_PITCH
    size = size_to_fit(win.result, 44, _TEXT_WIDTH - stars_width)
    left = middle - (text_width(win.result, size) + stars_width) / 2
    sketch.text((left + stars_width + 4, 148), win.result, size, theme.bright)
    for star in range(win.stars):
        sketch.star((left + 16 + star * _STAR_PITCH, 149), 22, theme.gold)
    return theme.on_palette(sketch.finish())


@lru_cache(maxsize=12)
def _backdrop(theme: Theme, height: int) -> Image.Image:
    """Rays, confetti and a fan of the eight Kings."""
    width = layout.WIDTH
    x = width / 2
    y = _plate_top(height) + 40
    sketch = Sketch(width, height, theme.felt_shades[-4])
    for ray in range(14):
        angles = (math.tau * (ray + side) / 14 for side in (-0.25, 0.25))
        tips = [(x + width * math.cos(angle), y + width * math.sin(angle)) for angle in angles]
        sketch.polygon([(x, y), *tips], theme.felt)
    confetti = random.Random(CARDS_IN_PLAY)
    for piece in range(height // 12):
        spot = (confetti.random() * width, confetti.random() * height)
        colour = (theme.gold, theme.bright, theme.gold)[piece % 3]
        sketch.pip(spot, piece % 4, 10 + confetti.random() * 16, colour)
    sketch.box((0, 0, width, 2), 0, theme.trim)
    picture = sketch.finish()
    _fan_kings(picture, theme, (x, _plate_top(height) + 330))
    return theme.on_palette(picture)


def _fan_kings(picture: Image.Image, theme: Theme, pivot: tuple[float, float]) -> None:
    for place, suit in enumerate((1, 2, 0, 3) * 2):
        king = sprites.face(theme, Card(KING, suit)).convert("RGBA")
        king.putalpha(sprites.card_shape().convert("L"))
        angle = (place - 3.5) * 9.6
        king = king.resize((king.width * 3, king.height * 3), Image.Resampling.LANCZOS)
        king = king.rotate(-angle, Image.Resampling.BICUBIC, expand=True).reduce(2)
        x = pivot[0] + 432 * math.sin(math.radians(angle)) - king.width / 2
        y = pivot[1] - 432 * math.cos(math.radians(angle)) - king.height / 2
        picture.paste(king, (round(x), round(y)), king)
