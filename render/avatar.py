"""The bot's picture. Discord crops it to a circle, and mostly shows it 40 pixels wide."""

from io import BytesIO

from PIL import Image, ImageDraw

from engine.cards import HEARTS, SPADES
from render.sketch import Sketch
from render.theme import STANDARD, Colour, mix

SIZE = 512
_MIDDLE = SIZE / 2
_CARD = (204, 280)
_CORNER = 26
_GLOW_STEPS = 40


def avatar_png() -> bytes:
    """Two cards for the two decks, on the felt, in a gold ring."""
    theme = STANDARD
    sketch = Sketch(SIZE, SIZE, theme.gold)
    for step in range(_GLOW_STEPS):
        share = step / _GLOW_STEPS
        sketch.dot((_MIDDLE, _MIDDLE), 240 - 120 * share, mix(theme.rail, theme.felt, 0.6 + 0.4 * share))
    picture = sketch.finish()
    _lay(picture, _card(HEARTS, theme.red_face, pip_x=84), (190, 256), 13)
    _lay(picture, _card(SPADES, theme.black_face, pip_x=102), (322, 260), -12)
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _card(suit: int, paper: Colour, pip_x: int) -> Image.Image:
    """A rank could not be read at that size, so it has one large pip."""
    width, height = _CARD
    sketch = Sketch(width, height, STANDARD.rail)
    sketch.box((7, 7, width - 7, height - 7), _CORNER - 7, paper)
    sketch.pip((pip_x, height / 2), suit, 144, STANDARD.ink(suit))
    card = sketch.finish()
    shape = Image.new("L", _CARD)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width - 1, height - 1), _CORNER, fill=255)
    card.putalpha(shape)
    return card


def _lay(picture: Image.Image, card: Image.Image, centre: tuple[int, int], angle: int) -> None:
    # Turned at a larger size, so that its edges are smooth.
    large = card.resize((card.width * 3, card.height * 3), Image.Resampling.LANCZOS)
    turned = large.rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(3)
    x, y = centre
    picture.paste(turned, (x - turned.width // 2, y - turned.height // 2), turned)
