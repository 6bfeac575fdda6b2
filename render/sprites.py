"""The pieces of the table, each drawn once on the theme's palette and then only pasted."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from engine.cards import SUIT_SIGNS, SUITS, Card, rank_sign
from engine.moves import COLUMNS
from engine.position import RESERVE_SIZE
from render import layout
from render.layout import CARD_HEIGHT, CARD_WIDTH, CORNER, slot_x
from render.sketch import Sketch, text_width
from render.theme import Colour, Theme

_MIDDLE = CARD_WIDTH / 2


@cache
def card_shape(height: int = CARD_HEIGHT) -> Image.Image:
    """The mask that rounds the corners of a card's top rows."""
    mask = Image.new("1", (CARD_WIDTH, height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, CARD_WIDTH - 1, CARD_HEIGHT - 1), CORNER, fill=1)
    return mask


@cache
def face(theme: Theme, card: Card) -> Image.Image:
    paper, ink = (theme.red_face, theme.red_ink) if card.red else (theme.black_face, theme.black_ink)
    sketch = _blank(theme, paper)
    if card.rank == 10:
        # Set tight, so that it is as tall as the other ranks.
        sketch.text((2, 18), "1", 37, ink)
        sketch.text((19, 18), "0", 37, ink)
    else:
        sketch.text((6, 18), rank_sign(card.rank), 37, ink)
    sketch.pip((55, 18), card.suit, 27, ink)
    if card.rank > 10:
        _crown(sketch, card, ink, paper)
    else:
        sketch.pip((_MIDDLE, 60), card.suit, 38, ink)
    return theme.on_palette(sketch.finish())


@cache
def back(theme: Theme, number: int = 0) -> Image.Image:
    """A face-down card in a column. The last of them carries their number."""
    sketch = _blank(theme, theme.back, theme.back_line)
    if number:
        sketch.text((_MIDDLE, 13), str(number), 22, theme.bright, "m")
        for x in (13, 22, CARD_WIDTH - 22, CARD_WIDTH - 13):
            sketch.polygon([(x - 3, 13), (x, 8), (x + 3, 13), (x, 18)], theme.back_line)
    return theme.on_palette(sketch.finish())


@cache
def stock(theme: Theme, size: int) -> Image.Image:
    sketch = _blank(theme, theme.back, theme.back_line)
    sketch.box((6, 6, CARD_WIDTH - 6, CARD_HEIGHT - 6), 4, None, theme.back_line)
    sketch.text((_MIDDLE, CARD_HEIGHT / 2), str(size), 46, theme.bright, "m")
    return theme.on_palette(sketch.finish())


@lru_cache(maxsize=1024)
def word(theme: Theme, text: str, size: int, colour: Colour, ground: Colour) -> Image.Image:
    """A word, a suit's sign or an arrow."""
    width = round(text_width(text, size)) + 1
    sketch = Sketch(width, size + 2, ground)
    centre = (width / 2, size * 0.42)
    if text in tuple(SUIT_SIGNS):
        sketch.pip(centre, SUIT_SIGNS.index(text), size * 0.74, colour)
    elif text == "→":
        sketch.arrow(centre, size * 0.8, colour)
    else:
        sketch.text(centre, text, size, colour, "m")
    return theme.on_palette(sketch.finish())


@cache
def rail(theme: Theme) -> Image.Image:
    """The strip along the top, with its empty foundations."""
    sketch = Sketch(layout.WIDTH, layout.RAIL_HEIGHT, theme.rail)
    for suit in SUITS:
        for x, y in (layout.home_slot(suit, pile) for pile in (0, 1)):
            _slot(sketch, theme, x, y)
            sketch.pip((x + _MIDDLE, y + CARD_HEIGHT / 2), suit, 32, theme.slot)
    return theme.on_palette(sketch.finish())


@cache
def cloth(theme: Theme) -> Image.Image:
    """The table with no card on it."""
    sketch = Sketch(layout.WIDTH, layout.COLUMN_Y + CARD_HEIGHT, theme.felt)
    for name, slot in (("Stock", 0), ("Reserve", layout.RESERVE_SLOT)):
        sketch.text((slot_x(slot) + 2, layout.LABEL_Y + 12), name, 24, theme.label)
    _slot(sketch, theme, slot_x(0), layout.TALON_Y, "0")
    _slot(sketch, theme, slot_x(layout.WASTE_SLOT), layout.TALON_Y)
    for place in range(RESERVE_SIZE):
        _slot(sketch, theme, slot_x(layout.RESERVE_SLOT + place), layout.TALON_Y, "K")
    for column in COLUMNS:
        sketch.text((slot_x(column) + _MIDDLE, layout.NUMBER_Y + 17), str(column + 1), 32, theme.gold, "m")
        _slot(sketch, theme, slot_x(column), layout.COLUMN_Y, "K")
    top = theme.on_palette(sketch.finish())
    table = top.crop((0, 0, layout.WIDTH, layout.HEIGHT))
    table.paste(top.crop((0, 0, 1, 1)).resize((layout.WIDTH, layout.HEIGHT - top.height)), (0, top.height))
    table.paste(rail(theme))
    return table


def _blank(theme: Theme, paper: Colour, edge: Colour | None = None) -> Sketch:
    sketch = Sketch(CARD_WIDTH, CARD_HEIGHT, edge or theme.edge)
    sketch.box((1, 1, CARD_WIDTH - 1, CARD_HEIGHT - 1), CORNER, paper)
    return sketch


def _slot(sketch: Sketch, theme: Theme, x: int, y: int, letter: str = "") -> None:
    sketch.box((x + 1, y + 1, x + CARD_WIDTH - 1, y + CARD_HEIGHT - 1), CORNER, None, theme.slot, 2)
    sketch.text((x + _MIDDLE, y + CARD_HEIGHT / 2), letter, 38, theme.slot, "m")


def _crown(sketch: Sketch, card: Card, ink: Colour, paper: Colour) -> None:
    """A crown with more points for a higher court card."""
    points = card.rank - 8
    tips = [(_MIDDLE - 22 + 44 * n / (points - 1), 46) for n in range(points)]
    dip = 22 / (points - 1)
    zigzag = [spot for x, y in tips for spot in ((x, y), (x + dip, y + 12))][:-1]
    sketch.polygon([*zigzag, (_MIDDLE + 18, 79), (_MIDDLE - 18, 79)], ink)
    for tip in tips:
        sketch.dot(tip, 3, ink)
    sketch.pip((_MIDDLE, 68), card.suit, 16, paper)
