"""The cards and their pieces, each drawn once on the theme's palette and then only pasted."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from engine.cards import Card, rank_sign
from render import layout
from render.courts import Inks, draw_court
from render.layout import CARD_HEIGHT, CARD_WIDTH, CORNER
from render.sketch import Sketch, Spot, size_to_fit, text_width
from render.theme import Colour, Theme, mix

_MIDDLE = CARD_WIDTH / 2
_POINTER = (38, 20)


@cache
def card_shape(height: int = CARD_HEIGHT) -> Image.Image:
    """The mask that rounds the corners of a card, or of a fan of them that is so tall."""
    mask = Image.new("1", (CARD_WIDTH, height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, CARD_WIDTH - 1, height - 1), CORNER, fill=1)
    return mask


@cache
def face(theme: Theme, card: Card) -> Image.Image:
    paper, ink = _colours(theme, card)
    sketch = _blank(theme, paper, CARD_HEIGHT)
    _rank(sketch, card, (4 if card.rank == 10 else 6, 20), 38, ink)
    sketch.pip((55, 20), card.suit, 28, ink)
    if card.rank > 10:
        is_dark = sum(ink) < sum(paper)
        draw_court(sketch, card.rank, Inks(ink, theme.gold if is_dark else paper))
    else:
        sketch.pip((_MIDDLE, 68), card.suit, 46, ink)
    return theme.on_palette(sketch.finish())


@cache
def foundation(theme: Theme, card: Card) -> Image.Image:
    """The top of a pile that is home. It is cut short, to leave the height to the columns."""
    paper, ink = _colours(theme, card)
    middle = layout.HOME_HEIGHT / 2
    sketch = _blank(theme, paper, layout.HOME_HEIGHT)
    _rank(sketch, card, (3 if card.rank == 10 else 7, middle), 42, ink)
    sketch.pip((56, middle), card.suit, 28, ink)
    return theme.on_palette(sketch.finish())


@cache
def edge(theme: Theme, card: Card, width: int) -> Image.Image:
    """What shows of a card that another covers from the right: its rank above its suit."""
    paper, ink = _colours(theme, card)
    height = layout.EDGE_HEIGHT
    sketch = Sketch(width, height, theme.rail)
    sketch.box((0, 0, width - 3, height), CORNER - 2, paper, theme.edge)
    middle = (width - 3) / 2
    size = min(34, width - 5)
    rank_width = size * 0.86 if card.rank == 10 else text_width(rank_sign(card.rank), size)
    _rank(sketch, card, (middle - rank_width / 2, 19), size, ink)
    sketch.pip((middle, 56), card.suit, min(36, width - 6), ink, is_small=True)
    return theme.on_palette(sketch.finish())


@cache
def chip(theme: Theme, card: Card) -> Image.Image:
    """A card that is still in the stock: its rank beside its suit."""
    paper, ink = _colours(theme, card)
    height = layout.CHIP_HEIGHT
    sketch = Sketch(layout.CHIP_WIDTH, height, theme.rail)
    sketch.box((0, 0, layout.CHIP_WIDTH, height), 4, paper)
    _rank(sketch, card, (2 if card.rank == 10 else 7, height / 2), 30, ink)
    sketch.pip((layout.CHIP_WIDTH - 13, height / 2), card.suit, 24, ink, is_small=True)
    return theme.on_palette(sketch.finish())


@cache
def pointer(theme: Theme) -> tuple[Image.Image, Image.Image]:
    """The mark of a card that has a button, and its mask."""
    width, height = _POINTER
    sketch = Sketch(width, height, theme.rail)
    sketch.polygon([(3.5, 1.5), (width - 3.5, 1.5), (width / 2, height - 2.5)], theme.hint)
    mask = Image.new("1", _POINTER)
    ImageDraw.Draw(mask).polygon(
        [(0, 0), (width - 1, 0), (width / 2, height - 1), (width / 2 - 1, height - 1)], 1
    )
    return theme.on_palette(sketch.finish()), mask


@cache
def back(theme: Theme) -> Image.Image:
    return theme.on_palette(_back(theme).finish())


@lru_cache(maxsize=512)
def stock(theme: Theme, size: int, caption: str = "") -> Image.Image:
    sketch = _back(theme)
    if caption:
        sketch.box((3, 12, CARD_WIDTH - 3, CARD_HEIGHT - 12), 0, theme.back)
        sketch.text((_MIDDLE, 28), caption, size_to_fit(caption, 25, CARD_WIDTH - 10), theme.bright, "m")
    else:
        sketch.dot((_MIDDLE, CARD_HEIGHT / 2), 30, theme.back_line)
        sketch.dot((_MIDDLE, CARD_HEIGHT / 2), 28.5, theme.back)
    sketch.text((_MIDDLE, 64 if caption else CARD_HEIGHT / 2), str(size), 44, theme.bright, "m")
    return theme.on_palette(sketch.finish())


@lru_cache(maxsize=1024)
def word(theme: Theme, text: str, size: int, colour: Colour) -> Image.Image:
    """On the rail."""
    width = round(text_width(text, size)) + 1
    sketch = Sketch(width, size + 2, theme.rail)
    sketch.text((width / 2, size * 0.45), text, size, colour, "m")
    return theme.on_palette(sketch.finish())


def _back(theme: Theme) -> Sketch:
    """A lattice of diamonds inside a pale border."""
    sketch = _blank(theme, theme.back_line, CARD_HEIGHT)
    sketch.box((3, 3, CARD_WIDTH - 3, CARD_HEIGHT - 3), CORNER - 3, theme.back)
    lattice = mix(theme.back, theme.back_line, 0.4)
    for y in range(10, CARD_HEIGHT - 5, 10):
        for x in range(12, CARD_WIDTH - 8, 10):
            sketch.polygon([(x - 3, y), (x, y - 4), (x + 3, y), (x, y + 4)], lattice)
    return sketch


def _blank(theme: Theme, paper: Colour, height: int) -> Sketch:
    sketch = Sketch(CARD_WIDTH, height, theme.edge)
    sketch.box((1, 1, CARD_WIDTH - 1, height - 1), CORNER, paper)
    return sketch


def _colours(theme: Theme, card: Card) -> tuple[Colour, Colour]:
    return theme.red_face if card.red else theme.black_face, theme.ink(card.suit)


def _rank(sketch: Sketch, card: Card, at: Spot, size: int, ink: Colour) -> None:
    x, y = at
    if card.rank == 10:
        # Set tight, so that it is as tall as the other ranks.
        sketch.text((x - 2, y), "1", size, ink)
        sketch.text((x + size * 0.36, y), "0", size, ink)
    else:
        sketch.text(at, rank_sign(card.rank), size, ink)
