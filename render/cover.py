"""Stands in for a deal that has yet to be made: a fan of cards, face down."""

import math
from functools import cache

from PIL import Image

from render import layout, sprites
from render.cloth import felt
from render.png import palette_png
from render.theme import STANDARD

_HEIGHT = 280
_CARDS = 11
_RADIUS = 640
_DEGREES_APART = 5


@cache
def cover_png() -> bytes:
    top = layout.COLUMN_Y - 50
    picture = felt(STANDARD).crop((0, top, layout.WIDTH, top + _HEIGHT))
    back = sprites.back(STANDARD).convert("RGBA")
    back.putalpha(sprites.card_shape().convert("L"))
    back = back.resize((back.width * 3, back.height * 3), Image.Resampling.LANCZOS)
    for place in range(_CARDS):
        angle = (place - _CARDS // 2) * _DEGREES_APART
        card = back.rotate(-angle, Image.Resampling.BICUBIC, expand=True).reduce(2)
        x = layout.WIDTH / 2 + _RADIUS * math.sin(math.radians(angle))
        y = 104 + _RADIUS * (1 - math.cos(math.radians(angle)))
        picture.paste(card, (round(x - card.width / 2), round(y - card.height / 2)), card)
    return palette_png(STANDARD.on_palette(picture))
