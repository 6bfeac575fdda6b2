"""What fills the felt once every card is home."""

import math
import random
from functools import lru_cache

from PIL import Image

from engine.cards import CARDS_IN_PLAY, KING, Card
from engine.phrases import PLAIN
from render import layout, sprites
from render.names import cut_to_fit
from render.sketch import Sketch, size_to_fit
from render.theme import Theme, mix


def celebration(theme: Theme, winner: str) -> Image.Image:
    if winner:
        cheer = PLAIN.say("{name} won!", name=cut_to_fit(winner, 60, 400))
    else:
        cheer = PLAIN.say("YOU WON!")
    return _drawn(theme, cheer, PLAIN.say("All {cards} cards are home", cards=CARDS_IN_PLAY))


@lru_cache(maxsize=12)
def _drawn(theme: Theme, cheer: str, line: str) -> Image.Image:
    width, height = layout.WIDTH, layout.HEIGHT - layout.RAIL_HEIGHT
    x, y = width / 2, height * 0.56
    sketch = Sketch(width, height, theme.felt)
    for ray in range(12):
        angles = (math.tau * (ray + side) / 12 for side in (-0.25, 0.25))
        tips = [(x + width * math.cos(angle), y + width * math.sin(angle)) for angle in angles]
        sketch.polygon([(x, y), *tips], mix(theme.felt, theme.slot, 0.2))

    confetti = random.Random(CARDS_IN_PLAY)
    for piece in range(70):
        spot = (confetti.random() * width, confetti.random() * height)
        colour = (theme.gold, theme.bright, theme.hint, theme.red_face, theme.gold)[piece % 5]
        sketch.pip(spot, piece % 4, 12 + confetti.random() * 20, colour)

    sketch.box((110, y - 55, width - 110, y + 165), 24, theme.rail, theme.gold, 5)
    sketch.text((x, y + 28), cheer, size_to_fit(cheer, 124, width - 270), theme.gold, "m")
    sketch.text((x, y + 118), line, size_to_fit(line, 42, width - 270), theme.bright, "m")
    picture = sketch.finish()
    _fan_kings(picture, theme, (x, y + 150))
    return theme.on_palette(picture)


def _fan_kings(picture: Image.Image, theme: Theme, pivot: tuple[float, float]) -> None:
    for place, suit in enumerate((1, 2, 0, 3) * 2):
        king = sprites.face(theme, Card(KING, suit)).convert("RGBA")
        king.putalpha(sprites.card_shape().convert("L"))
        angle = (place - 3.5) * 12.5
        king = king.resize((king.width * 3, king.height * 3), Image.Resampling.LANCZOS)
        king = king.rotate(-angle, Image.Resampling.BICUBIC, expand=True).reduce(2)
        x = pivot[0] + 400 * math.sin(math.radians(angle)) - king.width / 2
        y = pivot[1] - 400 * math.cos(math.radians(angle)) - king.height / 2
        picture.paste(king, (round(x), round(y)), king)
