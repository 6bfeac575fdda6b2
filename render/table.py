"""The picture of the table: a function of what the player has seen."""

import re
from typing import NamedTuple

from PIL import Image

from engine.cards import CARDS_IN_PLAY, SUIT_SIGNS, Card
from engine.game import Action, Game
from engine.moves import COLUMNS, Move
from engine.position import View
from render import layout, sprites
from render.celebration import celebration
from render.layout import Point, slot_x
from render.marks import mark_changes, mark_move
from render.png import palette_png
from render.theme import STANDARD, Colour, Theme
from render.words import action_text, move_label

_PIECES = re.compile(rf"[{SUIT_SIGNS}→ ]|[^{SUIT_SIGNS}→ ]+")
_CAPTION_X = (slot_x(layout.WASTE_SLOT + 2) + slot_x(layout.RESERVE_SLOT)) // 2
_BAR_WIDTH = 146


class Scene(NamedTuple):
    """A view, the action that led to it, and a move to point out."""

    view: View
    before: View | None = None
    action: Action = ()
    marked: Move | None = None
    marked_as: str = "Hint"
    played: Move | None = None  # the move that was made, to set beside the marked one

    @classmethod
    def of(cls, game: Game) -> "Scene":
        return cls(game.view, game.undo().view, game.last_action) if game.done else cls(game.view)


def table_png(scene: Scene, theme: Theme = STANDARD) -> bytes:
    return palette_png(draw_table(scene, theme))


def draw_table(scene: Scene, theme: Theme = STANDARD) -> Image.Image:
    table, view = _Table(theme), scene.view
    table.draw_rail(view)
    if view.won:
        table.picture.paste(celebration(theme), (0, layout.RAIL_HEIGHT))
        return table.picture
    table.draw_talon(view)
    for column in COLUMNS:
        table.draw_column(view, column)
    if scene.played:
        mark_move(table.picture, theme, view, scene.played, theme.gold)
    if scene.marked:
        table.draw_caption(scene.marked_as, move_label(view, scene.marked), theme.hint)
        mark_move(table.picture, theme, view, scene.marked)
    elif scene.before:
        table.draw_caption("Last move", action_text(scene.before, scene.action), theme.gold)
        mark_changes(table.picture, theme, scene.before, view)
    else:
        table.draw_caption("The deal", view.variant.name, theme.gold)
    return table.picture


class _Table:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self.picture = sprites.cloth(theme).copy()

    def draw_rail(self, view: View) -> None:
        theme, left = self._theme, slot_x(0) + 2
        end = self._write((left, 10), str(view.cards_home), 50, theme.bright, theme.rail)
        self._write((end, 26), f"/{CARDS_IN_PLAY}", 28, theme.label, theme.rail)
        self._write(
            (left, 73), f"Pass {view.pass_number} of {view.variant.passes}", 25, theme.label, theme.rail
        )
        for colour, width in (
            (theme.slot, _BAR_WIDTH),
            (theme.gold, _BAR_WIDTH * view.cards_home // CARDS_IN_PLAY),
        ):
            self.picture.paste(theme.index(colour), (left, 57, left + width, 64))
        for suit, ranks in enumerate(view.foundations):
            for pile, rank in enumerate(ranks):
                if rank:
                    self._lay(sprites.face(theme, Card(rank, suit)), layout.home_slot(suit, pile))

    def draw_talon(self, view: View) -> None:
        theme, left = self._theme, slot_x(layout.WASTE_SLOT)
        if view.stock_size:
            self._lay(sprites.stock(theme, view.stock_size), (slot_x(0), layout.TALON_Y))
        end = self._write((left + 2, layout.LABEL_Y + 2), "Waste ", 24, theme.label, theme.felt)
        self._write((end, layout.LABEL_Y + 2), str(len(view.waste)), 24, theme.bright, theme.felt)
        if view.waste:
            self._lay(sprites.face(theme, view.waste[-1]), (left, layout.TALON_Y))
        if below := view.waste[-2:-1]:
            self._write((left + 83, layout.TALON_Y + 18), "then", 22, theme.label, theme.felt)
            self._write((left + 82, layout.TALON_Y + 44), str(below[0]), 32, theme.label, theme.felt)
        for place, king in enumerate(view.reserve):
            self._lay(sprites.face(theme, king), (slot_x(layout.RESERVE_SLOT + place), layout.TALON_Y))

    def draw_column(self, view: View, column: int) -> None:
        left, down, run = slot_x(column), view.down[column], view.up[column]
        tops = layout.spread(down, len(run))
        for number, top in enumerate(tops.down, 1):
            self._lay(sprites.back(self._theme, number if number == down else 0), (left, top))
        for card, top in zip(run, tops.up, strict=True):
            self._lay(sprites.face(self._theme, card), (left, top))

    def draw_caption(self, heading: str, text: str, colour: Colour) -> None:
        theme = self._theme
        for top, line, size, ink in ((8, heading, 24, theme.label), (38, text, 36, colour)):
            width = sum(piece.width for piece in self._pieces(line, size, ink, theme.felt))
            self._write((_CAPTION_X - width // 2, layout.TALON_Y + top), line, size, ink, theme.felt)

    def _lay(self, card: Image.Image, corner: Point) -> None:
        self.picture.paste(card, corner, sprites.card_shape())

    def _pieces(self, text: str, size: int, colour: Colour, ground: Colour) -> list[Image.Image]:
        return [sprites.word(self._theme, piece, size, colour, ground) for piece in _PIECES.findall(text)]

    def _write(self, corner: Point, text: str, size: int, colour: Colour, ground: Colour) -> int:
        """Paste text, and give the x at which it ends."""
        x, y = corner
        for piece in self._pieces(text, size, colour, ground):
            self.picture.paste(piece, (x, y))
            x += piece.width
        return x
