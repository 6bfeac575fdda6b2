"""A player's figures as a picture."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import HEARTS, SPADES
from render.png import palette_png
from render.sketch import Sketch, size_to_fit, text_width
from render.theme import STANDARD

Figure = tuple[str, str]
_WIDTH = 800
_MARGIN = 16
_ROW = 52


class Panel(NamedTuple):
    """One variant's figures."""

    title: str
    figures: Sequence[Figure]


def stats_png(panels: Sequence[Panel], footer: Sequence[Figure]) -> bytes:
    """Panels side by side, each with its first figure large, above rows that span them."""
    theme = STANDARD
    bottom = 212 + _ROW * (len(panels[0].figures) - 1)
    sketch = Sketch(_WIDTH, bottom + _ROW * len(footer) + 2 * _MARGIN, theme.rail)

    def rows(figures: Sequence[Figure], left: float, right: float, top: float) -> None:
        for row, (name, value) in enumerate(figures):
            sketch.text(
                (left + 22, top + _ROW * row),
                name,
                size_to_fit(name, 30, right - left - 56 - text_width(value, 34)),
                theme.label,
            )
            sketch.text((right - 22, top + _ROW * row), value, 34, theme.bright, "r")

    span = (_WIDTH - _MARGIN) / len(panels)
    for place, (title, ((name, value), *others)) in enumerate(panels):
        left, right = _MARGIN + span * place, span * (place + 1)
        sketch.box((left, _MARGIN, right, bottom), 18, theme.felt)
        sketch.text((left + 22, 56), title, size_to_fit(title, 40, right - left - 90), theme.bright)
        sketch.pip((right - 40, 56), (SPADES, HEARTS)[place % 2], 34, theme.slot)
        room = right - left - 56 - text_width(value, 96)
        sketch.text((left + 22, 142), name, size_to_fit(name, 36, room), theme.gold)
        sketch.text((right - 22, 142), value, 96, theme.gold, "r")
        rows(others, left, right, 226)
    rows(footer, _MARGIN, _WIDTH - _MARGIN, bottom + _MARGIN + _ROW / 2)
    return palette_png(sketch.finish().quantize(128))
