"""The picture of the table: a function of what the player has seen."""

from PIL import Image

from engine.cards import CARDS_IN_PLAY, Card
from engine.moves import COLUMNS
from engine.phrases import PLAIN
from engine.position import RESERVE_SIZE, View
from render import layout, sprites
from render.celebration import celebration
from render.cloth import cloth, whole_column
from render.layout import Point, slot_x
from render.marks import Marks
from render.png import palette_png
from render.scene import Scene
from render.sketch import size_to_fit
from render.theme import STANDARD, Colour, Theme

_BAR_WIDTH = 144
_LABEL_SIZE = 25


def table_png(scene: Scene, theme: Theme = STANDARD) -> bytes:
    return palette_png(draw_table(scene, theme))


def draw_table(scene: Scene, theme: Theme = STANDARD, height: int | None = None) -> Image.Image:
    """The frames of an animation give a `height`, since they must all have the same."""
    view = scene.view
    height = height or layout.height_for(view)
    table = _Table(theme, height)
    if view.won:
        table.picture.paste(celebration(theme, scene.win, height - layout.LABEL_Y), (0, layout.LABEL_Y))
        table.draw_home(view, scene.start_home)
        return table.picture
    marks = Marks(table.picture, theme, view)
    arrows = [(move, ink) for move, ink in ((scene.played, theme.gold), (scene.marked, theme.hint)) if move]
    for move, ink in arrows:
        marks.lay_shaft(move, ink)
    table.draw_home(view, scene.start_home)
    table.draw_reserve(view)
    table.draw_waste(view)
    table.draw_stock(view)
    for column in COLUMNS:
        table.draw_column(view, column)
    for move, ink in arrows:
        marks.point_out(move, ink)
    if scene.before and not arrows:
        marks.outline_changes(scene.before)
    marks.mark_movable(scene.movable)
    return table.picture


class _Table:
    def __init__(self, theme: Theme, height: int) -> None:
        self._theme = theme
        self.picture = cloth(theme).crop((0, 0, layout.WIDTH, height))

    def draw_home(self, view: View, start_home: int) -> None:
        theme = self._theme
        left = slot_x(0) + 2
        brought = max(view.cards_home - start_home, 0)
        to_bring = CARDS_IN_PLAY - start_home
        end = self._write((left, 8), str(brought), 50, theme.bright)
        self._write((end, 23), f"/{to_bring}", 30, theme.label)
        for colour, width in ((theme.slot, _BAR_WIDTH), (theme.gold, _BAR_WIDTH * brought // to_bring)):
            self.picture.paste(theme.index(colour), (left, 62, left + width, 70))
        for suit, ranks in enumerate(view.foundations):
            for pile, rank in enumerate(ranks):
                if rank:
                    self._lay(sprites.foundation(theme, Card(rank, suit)), layout.home_slot(suit, pile))

    def draw_reserve(self, view: View) -> None:
        self._label(slot_x(0) + 2, PLAIN.say("Reserve"), f"{len(view.reserve)}/{RESERVE_SIZE}")
        for place, king in enumerate(view.reserve[:-1]):
            x, y = layout.reserve_place(place)
            self.picture.paste(sprites.edge(self._theme, king, layout.RESERVE_STEP - 3), (x + 4, y + 10))
        if view.reserve:
            free = layout.reserve_place(len(view.reserve) - 1)
            self._lay(sprites.face(self._theme, view.reserve[-1]), free)

    def draw_waste(self, view: View) -> None:
        shown = view.waste[::-1][: layout.waste_shown(len(view.waste))]
        step = layout.waste_step(len(shown))
        for depth, card in enumerate(shown[1:], 1):
            self.picture.paste(sprites.edge(self._theme, card, step), layout.waste_edge(depth, len(shown)))
        if shown:
            self._lay(sprites.face(self._theme, shown[0]), (slot_x(layout.WASTE_SLOT), layout.TALON_Y))
        if not view.coming:
            right = slot_x(layout.WASTE_SLOT) + layout.CARD_WIDTH - 4
            self._label(right, PLAIN.say("Waste"), str(len(view.waste)), from_right=True)

    def draw_stock(self, view: View) -> None:
        """With what is known of the cards to come: the next few, or else how many Kings are unseen."""
        theme = self._theme
        left = slot_x(layout.STOCK_SLOT)
        if view.stock_size:
            caption = PLAIN.say("Pass {number}", number=view.pass_number) if view.variant.passes > 1 else ""
            self._lay(sprites.stock(theme, view.stock_size, caption), (left, layout.TALON_Y))
        if view.coming:
            self._draw_coming(view)
            return
        stock = PLAIN.say("Stock")
        size = size_to_fit(stock, _LABEL_SIZE, layout.CARD_WIDTH)
        self._write((left + 4, layout.LABEL_Y + 3), stock, size, theme.label)
        # A King in flight is in no pile, and yet it is not hidden.
        if view.kings_unseen and (view.cards_down or view.stock_size):
            kings = PLAIN.say_count("{count} King unseen", "{count} Kings unseen", view.kings_unseen)
            self._label(slot_x(3), kings)

    def draw_column(self, view: View, column: int) -> None:
        if run := view.up[column]:
            spread = layout.spread(view.down[column], len(run), self.picture.height)
            self.picture.paste(
                whole_column(self._theme, column, spread, run), (slot_x(column), layout.COLUMN_Y)
            )

    def _draw_coming(self, view: View) -> None:
        coming = view.coming[: layout.NEXT_SHOWN]
        pitch = layout.CHIP_WIDTH + 3
        left = slot_x(layout.STOCK_SLOT) + layout.CARD_WIDTH + 3 - pitch * len(coming)
        self._label(left - 8, PLAIN.say("Coming"), from_right=True)
        for place, card in enumerate(coming):
            self.picture.paste(sprites.chip(self._theme, card), (left + place * pitch, layout.LABEL_Y - 1))

    def _lay(self, card: Image.Image, corner: Point) -> None:
        self.picture.paste(card, corner, sprites.card_shape(card.height))

    def _label(self, x: int, name: str, figure: str = "", *, from_right: bool = False) -> None:
        theme = self._theme
        parts = [sprites.word(theme, name, _LABEL_SIZE, theme.label)]
        if figure:
            parts.append(sprites.word(theme, f" {figure}", _LABEL_SIZE, theme.bright))
        if from_right:
            x -= sum(part.width for part in parts)
        for part in parts:
            self.picture.paste(part, (x, layout.LABEL_Y + 3))
            x += part.width

    def _write(self, corner: Point, text: str, size: int, colour: Colour) -> int:
        """Paste text, and give the x at which it ends."""
        words = sprites.word(self._theme, text, size, colour)
        self.picture.paste(words, corner)
        return corner[0] + words.width
