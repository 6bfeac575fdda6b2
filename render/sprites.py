"""The pieces of the table, each drawn once on the theme's palette and then only pasted."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from engine.cards import SUITS, Card, Cards, rank_sign
from engine.moves import COLUMNS
from engine.position import RESERVE_SIZE
from render import layout
from render.courts import Inks, draw_court
from render.layout import CARD_HEIGHT, CARD_WIDTH, CORNER, slot_x
from render.sketch import Sketch, Spot, size_to_fit, text_width
from render.theme import Colour, Theme

_MIDDLE = CARD_WIDTH / 2
_DOT = 15


@cache
def card_shape(height: int = CARD_HEIGHT) -> Image.Image:
    """The mask that rounds the corners of a card, or of a fan of them that is so tall."""
    mask = Image.new("1", (CARD_WIDTH, height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, CARD_WIDTH - 1, height - 1), CORNER, fill=1)
    return mask


@cache
def face(theme: Theme, card: Card) -> Image.Image:
    paper, ink = _colours(theme, card)
    sketch = _blank(theme, paper)
    _rank(sketch, card, (4 if card.rank == 10 else 6, 18), 37, ink)
    sketch.pip((55, 18), card.suit, 27, ink)
    if card.rank > 10:
        draw_court(sketch, card.rank, Inks(ink, paper, theme.gold))
    else:
        sketch.pip((_MIDDLE, 60), card.suit, 38, ink)
    return theme.on_palette(sketch.finish())


@cache
def edge(theme: Theme, card: Card) -> Image.Image:
    """What shows of a card in the waste's fan: its rank above its suit."""
    paper, ink = _colours(theme, card)
    width = layout.EDGE_WIDTH
    height = layout.EDGE_HEIGHT
    sketch = Sketch(width, height, theme.felt)
    sketch.box((-CORNER, 0, width, height), CORNER - 1, paper, theme.edge)
    if card.rank == 10:
        left = 0.5
    else:
        left = (width - 1 - text_width(rank_sign(card.rank), 35)) / 2
    _rank(sketch, card, (left, 18), 35, ink)
    sketch.pip((width / 2 - 0.5, 53), card.suit, 32, ink, is_small=True)
    return theme.on_palette(sketch.finish())


@cache
def chip(theme: Theme, card: Card) -> Image.Image:
    """A card that is still in the stock: its rank beside its suit."""
    paper, ink = _colours(theme, card)
    height = layout.CHIP_HEIGHT
    sketch = Sketch(layout.CHIP_WIDTH, height, paper)
    _rank(sketch, card, (2 if card.rank == 10 else 7, height / 2), 30, ink)
    sketch.pip((layout.CHIP_WIDTH - 13, height / 2), card.suit, 24, ink, is_small=True)
    return theme.on_palette(sketch.finish())


@cache
def dot(theme: Theme) -> tuple[Image.Image, Image.Image]:
    """The mark of a card that has a button, and its mask."""
    sketch = Sketch(_DOT, _DOT, theme.rail)
    mask = Image.new("1", (_DOT, _DOT))
    sketch.dot((_DOT / 2, _DOT / 2), _DOT / 2 - 2, theme.hint)
    ImageDraw.Draw(mask).ellipse((0, 0, _DOT - 1, _DOT - 1), 1)
    return theme.on_palette(sketch.finish()), mask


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
def face_down(theme: Theme, tops: tuple[int, ...]) -> Image.Image:
    """A column's face-down cards, as one piece."""
    return _fan([*[back(theme)] * (len(tops) - 1), back(theme, len(tops))], tops)


def face_up(theme: Theme, run: Cards, tops: tuple[int, ...]) -> Image.Image:
    """A column's run, as one piece."""
    return _fan([face(theme, card) for card in run], tops)


@lru_cache(maxsize=384)
def whole_column(theme: Theme, down: int, run: Cards) -> Image.Image:
    """With the cloth behind its corners, since pasting through a mask is slow. A press changes one or two."""
    downs, ups = layout.spread(down, len(run))
    left, bottom = slot_x(0), (*downs, *ups)[-1] + CARD_HEIGHT
    column = cloth(theme).crop((left, layout.COLUMN_Y, left + CARD_WIDTH, bottom))
    fans = [(face_down(theme, _from_first(downs)), downs)] if down else []
    fans += [(face_up(theme, run, _from_first(ups)), ups)] if run else []
    for fan, tops in fans:
        column.paste(fan, (0, tops[0] - layout.COLUMN_Y), card_shape(fan.height))
    return column


@lru_cache(maxsize=512)
def stock(theme: Theme, size: int, caption: str = "") -> Image.Image:
    sketch = _blank(theme, theme.back, theme.back_line)
    if caption:
        sketch.text((_MIDDLE, 18), caption, size_to_fit(caption, 26, CARD_WIDTH - 6), theme.bright, "m")
    else:
        sketch.box((6, 6, CARD_WIDTH - 6, CARD_HEIGHT - 6), 4, None, theme.back_line)
    sketch.text((_MIDDLE, CARD_HEIGHT / 2 + 12 * bool(caption)), str(size), 46, theme.bright, "m")
    return theme.on_palette(sketch.finish())


@lru_cache(maxsize=1024)
def word(theme: Theme, text: str, size: int, colour: Colour, ground: Colour) -> Image.Image:
    width = round(text_width(text, size)) + 1
    sketch = Sketch(width, size + 2, ground)
    sketch.text((width / 2, size * 0.42), text, size, colour, "m")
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
    _slot(sketch, theme, slot_x(0), layout.TALON_Y, "0")
    _slot(sketch, theme, slot_x(layout.WASTE_SLOT), layout.TALON_Y)
    left, y = layout.reserve_place(0)
    last, _ = layout.reserve_place(RESERVE_SIZE - 1)
    sketch.box((left + 1, y + 1, last + CARD_WIDTH - 1, y + CARD_HEIGHT - 1), CORNER, None, theme.slot, 2)
    sketch.text((left + _MIDDLE, y + CARD_HEIGHT / 2), "K", 38, theme.slot, "m")
    for column in COLUMNS:
        sketch.text((slot_x(column) + _MIDDLE, layout.NUMBER_Y + 17), str(column + 1), 32, theme.gold, "m")
        _slot(sketch, theme, slot_x(column), layout.COLUMN_Y, "K")
    top = theme.on_palette(sketch.finish())
    table = top.crop((0, 0, layout.WIDTH, layout.HEIGHT))
    table.paste(top.crop((0, 0, 1, 1)).resize((layout.WIDTH, layout.HEIGHT - top.height)), (0, top.height))
    table.paste(rail(theme))
    return table


def _from_first(tops: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(top - tops[0] for top in tops)


def _fan(cards: list[Image.Image], tops: tuple[int, ...]) -> Image.Image:
    """Its own corners are left for a mask to round."""
    fan = cards[0].crop((0, 0, CARD_WIDTH, tops[-1] + CARD_HEIGHT))
    for card, top in zip(cards[1:], tops[1:], strict=True):
        fan.paste(card, (0, top), card_shape())
    return fan


def _blank(theme: Theme, paper: Colour, edge: Colour | None = None) -> Sketch:
    sketch = Sketch(CARD_WIDTH, CARD_HEIGHT, edge or theme.edge)
    sketch.box((1, 1, CARD_WIDTH - 1, CARD_HEIGHT - 1), CORNER, paper)
    return sketch


def _slot(sketch: Sketch, theme: Theme, x: int, y: int, letter: str = "") -> None:
    sketch.box((x + 1, y + 1, x + CARD_WIDTH - 1, y + CARD_HEIGHT - 1), CORNER, None, theme.slot, 2)
    sketch.text((x + _MIDDLE, y + CARD_HEIGHT / 2), letter, 38, theme.slot, "m")


def _colours(theme: Theme, card: Card) -> tuple[Colour, Colour]:
    return theme.red_face if card.red else theme.black_face, theme.ink(card.suit)


def _rank(sketch: Sketch, card: Card, at: Spot, size: int, ink: Colour) -> None:
    x, y = at
    if card.rank == 10:
        # Set tight, so that it is as tall as the other ranks.
        sketch.text((x - 2, y), "1", size, ink)
        sketch.text((x + size * 0.4, y), "0", size, ink)
    else:
        sketch.text(at, rank_sign(card.rank), size, ink)
