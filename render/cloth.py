"""The table with no card on it, and whole columns ready to paste onto it."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from engine.cards import SUITS, Cards
from engine.moves import COLUMNS
from engine.position import RESERVE_SIZE
from render import layout, sprites
from render.layout import CARD_HEIGHT, CARD_WIDTH, CORNER, SHADOW, Point, slot_x
from render.sketch import Sketch
from render.theme import Theme

_MIDDLE = CARD_WIDTH / 2


@cache
def felt(theme: Theme) -> Image.Image:
    """Lit from above the columns, and darker towards its edges. It is as tall as any table."""
    picture = Image.new("RGB", (layout.WIDTH, layout.HEIGHTS[-1]), theme.felt_shades[0])
    pen = ImageDraw.Draw(picture)
    x = layout.WIDTH / 2
    y = layout.COLUMN_Y + 90
    for step, shade in enumerate(theme.felt_shades):
        reach = 620 * (1 - step / len(theme.felt_shades)) ** 0.7
        pen.ellipse((x - reach, y - reach * 0.8, x + reach, y + reach * 0.8), shade)
    return picture


@cache
def cloth(theme: Theme) -> Image.Image:
    sketch = Sketch.on(felt(theme))
    sketch.box((0, 0, layout.WIDTH, layout.RAIL_HEIGHT), 0, theme.rail)
    sketch.box((0, layout.RAIL_HEIGHT - 2, layout.WIDTH, layout.RAIL_HEIGHT), 0, theme.trim)
    for suit in SUITS:
        for x, y in (layout.home_slot(suit, pile) for pile in (0, 1)):
            _slot(sketch, theme, (x, y), height=layout.HOME_HEIGHT)
            sketch.pip((x + _MIDDLE, y + layout.HOME_HEIGHT / 2), suit, 32, theme.slot)
    _slot(sketch, theme, (slot_x(layout.STOCK_SLOT), layout.TALON_Y), "0")
    _slot(sketch, theme, (slot_x(layout.WASTE_SLOT), layout.TALON_Y))
    reserve_width = CARD_WIDTH + (RESERVE_SIZE - 1) * layout.RESERVE_STEP
    _slot(sketch, theme, layout.reserve_place(0), "K", width=reserve_width)
    for column in COLUMNS:
        sketch.text((slot_x(column) + _MIDDLE, layout.NUMBER_Y), str(column + 1), 24, theme.label, "m")
        _slot(sketch, theme, (slot_x(column), layout.COLUMN_Y), "K")
    return theme.on_palette(sketch.finish())


@lru_cache(maxsize=384)
def whole_column(theme: Theme, column: int, spread: layout.Spread, run: Cards) -> Image.Image:
    """With the cloth behind its corners, since pasting through a mask is slow. A press changes one or two."""
    tops = [top - layout.COLUMN_Y for top in (*spread.down, *spread.up)]
    left = slot_x(column)
    bottom = layout.COLUMN_Y + tops[-1] + CARD_HEIGHT + SHADOW
    picture = cloth(theme).crop((left, layout.COLUMN_Y, left + CARD_WIDTH, bottom))
    picture.paste(theme.index(theme.rail), (0, tops[-1] + SHADOW), sprites.card_shape())
    cards = [sprites.back(theme)] * len(spread.down) + [sprites.face(theme, card) for card in run]
    for card, top in zip(cards, tops, strict=True):
        picture.paste(card, (0, top), sprites.card_shape())
    return picture


def _slot(
    sketch: Sketch,
    theme: Theme,
    corner: Point,
    letter: str = "",
    width: int = CARD_WIDTH,
    height: int = CARD_HEIGHT,
) -> None:
    x, y = corner
    sketch.box((x + 1, y + 1, x + width - 1, y + height - 1), CORNER, None, theme.slot, 1.7)
    sketch.text((x + _MIDDLE, y + height / 2), letter, 38, theme.slot, "m")
