"""The picture of the table: a function of what the player has seen."""

from typing import NamedTuple

from PIL import Image

from engine.cards import CARDS_IN_PLAY, Card
from engine.game import Action, Game
from engine.moves import COLUMNS, Move
from engine.phrases import PLAIN
from engine.position import RESERVE_SIZE, View
from render import layout, sprites
from render.celebration import celebration
from render.layout import Point, slot_x
from render.marks import lay_shaft, mark_changes, mark_movable, mark_move
from render.png import palette_png
from render.sketch import size_to_fit
from render.theme import STANDARD, Colour, Theme

_BAR_WIDTH = 146
_LABEL_SIZE = 25


class Scene(NamedTuple):
    """A view, the action that led to it, and moves to point out."""

    view: View
    before: View | None = None
    action: Action = ()
    marked: Move | None = None
    marked_as: str = "Hint"  # what the alt text calls the marked move
    played: Move | None = None  # the move that was made, to set beside the marked one
    movable: tuple[Move, ...] = ()  # the moves that have a button
    winner: str = ""  # whom a won table names, if not its reader

    @classmethod
    def of(cls, game: Game) -> "Scene":
        if game.done:
            return cls(game.view, game.undo().view, game.last_action)
        return cls(game.view)


def table_png(scene: Scene, theme: Theme = STANDARD) -> bytes:
    return palette_png(draw_table(scene, theme))


def draw_table(scene: Scene, theme: Theme = STANDARD) -> Image.Image:
    table = _Table(theme)
    view = scene.view
    arrows = [(move, ink) for move, ink in ((scene.played, theme.gold), (scene.marked, theme.hint)) if move]
    for move, ink in arrows:
        lay_shaft(table.picture, theme, view, move, ink)
    table.draw_rail(view)
    if view.won:
        table.picture.paste(celebration(theme, scene.winner), (0, layout.RAIL_HEIGHT))
        return table.picture
    table.draw_stock(view)
    table.draw_waste(view)
    table.draw_reserve(view)
    for column in COLUMNS:
        table.draw_column(view, column)
    for move, ink in arrows:
        mark_move(table.picture, theme, view, move, ink)
    if scene.before and not arrows:
        mark_changes(table.picture, theme, scene.before, view)
    mark_movable(table.picture, theme, view, scene.movable)
    return table.picture


class _Table:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self.picture = sprites.cloth(theme).copy()

    def draw_rail(self, view: View) -> None:
        theme = self._theme
        left = slot_x(0) + 2
        end = self._write((left, 6), str(view.cards_home), 50, theme.bright, theme.rail)
        self._write((end, 22), f"/{CARDS_IN_PLAY}", 28, theme.label, theme.rail)
        if not view.won:
            kings = PLAIN.say_count("{count} King unseen", "{count} Kings unseen", view.kings_unseen)
            self._write(
                (left - 1, 68),
                kings,
                size_to_fit(kings, _LABEL_SIZE - 1, slot_x(layout.HOME_SLOT) - left - 3),
                theme.label,
                theme.rail,
            )
        for colour, width in (
            (theme.slot, _BAR_WIDTH),
            (theme.gold, _BAR_WIDTH * view.cards_home // CARDS_IN_PLAY),
        ):
            self.picture.paste(theme.index(colour), (left, 53, left + width, 60))
        for suit, ranks in enumerate(view.foundations):
            for pile, rank in enumerate(ranks):
                if rank:
                    self._lay(sprites.face(theme, Card(rank, suit)), layout.home_slot(suit, pile))

    def draw_stock(self, view: View) -> None:
        theme = self._theme
        left = slot_x(0)
        top = layout.LABEL_Y
        if view.stock_size:
            caption = PLAIN.say("Pass {number}", number=view.pass_number) if view.coming else ""
            self._lay(sprites.stock(theme, view.stock_size, caption), (left, layout.TALON_Y))
        if coming := view.coming[: layout.NEXT_SHOWN]:
            # A band in the stock's own colour, so that these are not taken for the waste below them.
            right = slot_x(1) + len(coming) * (layout.CHIP_WIDTH + 2)
            self.picture.paste(theme.index(theme.back), (left, top - 2, right, top + layout.CHIP_HEIGHT + 2))
            next_ = PLAIN.say("Coming")
            self._write(
                (left + 3, top + 3),
                next_,
                size_to_fit(next_, _LABEL_SIZE, layout.CARD_WIDTH - 2),
                theme.bright,
                theme.back,
            )
            for place, card in enumerate(coming):
                self.picture.paste(
                    sprites.chip(theme, card), (slot_x(1) + place * (layout.CHIP_WIDTH + 2), top)
                )
        else:
            stock = PLAIN.say("Stock")
            self._write(
                (left + 2, top + 3),
                stock,
                size_to_fit(stock, _LABEL_SIZE, layout.CARD_WIDTH),
                theme.label,
                theme.felt,
            )

    def draw_waste(self, view: View) -> None:
        theme = self._theme
        left = slot_x(layout.WASTE_SLOT)
        shown = view.waste[::-1][: layout.WASTE_SHOWN]
        for depth, card in enumerate(shown[1:], 1):
            self.picture.paste(sprites.edge(theme, card), layout.waste_edge(depth))
        if shown:
            self._lay(sprites.face(theme, shown[0]), (left, layout.TALON_Y))
        fan_end, _ = layout.waste_edge(layout.WASTE_SHOWN)
        if view.coming:
            self._label(fan_end, PLAIN.say("Waste"), str(len(view.waste)), from_right=True)
            return
        self._label(left + 2, PLAIN.say("Waste"), str(len(view.waste)))
        if view.variant.passes > 1:
            passes = PLAIN.say(
                "Pass {number} of {passes}", number=view.pass_number, passes=view.variant.passes
            )
            self._label(slot_x(3) + 20, passes)
        if buried := len(view.waste) - len(shown):
            self._label(fan_end, PLAIN.say_count("+{count} below", "+{count} below", buried), from_right=True)

    def draw_reserve(self, view: View) -> None:
        left, _ = layout.reserve_place(0)
        self._label(left + 2, PLAIN.say("Reserve"), f"{len(view.reserve)}/{RESERVE_SIZE}")
        for place, king in enumerate(view.reserve[:-1]):
            (x, _), (_, y) = layout.reserve_place(place), layout.waste_edge(1)
            self.picture.paste(sprites.edge(self._theme, king), (x + 3, y))
        if view.reserve:
            self._lay(
                sprites.face(self._theme, view.reserve[-1]), layout.reserve_place(len(view.reserve) - 1)
            )

    def draw_column(self, view: View, column: int) -> None:
        down = view.down[column]
        run = view.up[column]
        if down or run:
            self.picture.paste(
                sprites.whole_column(self._theme, down, run), (slot_x(column), layout.COLUMN_Y)
            )

    def _lay(self, cards: Image.Image, corner: Point) -> None:
        self.picture.paste(cards, corner, sprites.card_shape(cards.height))

    def _label(self, x: int, name: str, figure: str = "", *, from_right: bool = False) -> None:
        theme = self._theme
        parts = [sprites.word(theme, name, _LABEL_SIZE, theme.label, theme.felt)]
        if figure:
            parts.append(sprites.word(theme, f" {figure}", _LABEL_SIZE, theme.bright, theme.felt))
        x -= sum(part.width for part in parts) if from_right else 0
        for part in parts:
            self.picture.paste(part, (x, layout.LABEL_Y + 3))
            x += part.width

    def _write(self, corner: Point, text: str, size: int, colour: Colour, ground: Colour) -> int:
        """Paste text, and give the x at which it ends."""
        words = sprites.word(self._theme, text, size, colour, ground)
        self.picture.paste(words, corner)
        return corner[0] + words.width
