"""The result of a match: a row for each player, and a column for each deal."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from render.names import cut_to_fit
from render.png import palette_png
from render.sketch import Sketch, size_to_fit
from render.theme import STANDARD

_WIDTH = 800
_MARGIN = 20
_TOP = 160
_ROW = 66
_TOTAL_WIDTH = 76
_CELLS_WIDTH = 462
_WIDEST_CELL = 110


class Mark(Enum):
    """How a player did in one deal."""

    NONE = auto()
    TOOK_IT = auto()
    TIED = auto()


class Cell(NamedTuple):
    """One player's figure in one deal."""

    text: str
    mark: Mark = Mark.NONE


class GridRow(NamedTuple):
    """One player's deals and points."""

    name: str
    cells: Sequence[Cell]
    total: int


def grid_png(title: str, rows: Sequence[GridRow], key: str = "") -> bytes:
    """The key explains the marks, below the rows."""
    theme = STANDARD
    deals = len(rows[0].cells)
    foot = _TOP + _ROW * len(rows)
    sketch = Sketch(_WIDTH, foot + 34 if key else foot - 14, theme.rail)
    sketch.text((_MARGIN, foot), key, size_to_fit(key, 34, _WIDTH - 2 * _MARGIN), theme.bright)
    sketch.text((_MARGIN, 42), title, size_to_fit(title, 36, _WIDTH - 2 * _MARGIN), theme.bright)
    width = min(_CELLS_WIDTH / deals, _WIDEST_CELL)
    left = _WIDTH - _TOTAL_WIDTH - width * deals
    for number in range(deals):
        sketch.text((left + width * (number + 0.5), 102), str(number + 1), 32, theme.label, "m")
    sketch.text((_WIDTH - _TOTAL_WIDTH / 2, 102), "Σ", 32, theme.gold, "m")
    for row, (name, cells, total) in enumerate(rows):
        y = _TOP + _ROW * row
        sketch.text((_MARGIN, y), cut_to_fit(name, 36, left - _MARGIN - 8), 36, theme.bright)
        for number, (text, mark) in enumerate(cells):
            x = left + width * number
            fill = theme.felt if mark == Mark.NONE else theme.gold
            sketch.box((x + 3, y - 28, x + width - 3, y + 28), 8, fill)
            if mark == Mark.TIED:
                sketch.box((x + 7, y - 24, x + width - 7, y + 24), 5, theme.felt)
            ink = theme.black_ink if mark == Mark.TOOK_IT else theme.bright
            sketch.text((x + width / 2, y), text, size_to_fit(text, 34, width - 16), ink, "m")
        sketch.text(
            (_WIDTH - _TOTAL_WIDTH / 2, y), str(total), size_to_fit(str(total), 44, 68), theme.gold, "m"
        )
    return palette_png(sketch.finish().quantize(128))
