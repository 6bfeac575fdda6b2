"""The picture of a game that a channel has won together."""

from collections.abc import Sequence

from engine.cards import DIAMONDS, SPADES
from engine.phrases import PLAIN
from render.names import cut_to_fit
from render.png import palette_png
from render.sketch import Sketch, size_to_fit
from render.theme import STANDARD

_WIDTH = 800
_MARGIN = 24
_TOP = 232
_ROW = 58
_NAME_WIDTH = 250
_BAR_WIDTH = 160
_COLUMNS = (_MARGIN + 280, _MARGIN + 520)


def credits_png(shares: Sequence[tuple[str, int, int]], footer: Sequence[str]) -> bytes:
    """Each share is a name, the cards that they turned, and the cards that they brought home."""
    theme = STANDARD
    bottom = _TOP + _ROW * len(shares) - 14
    sketch = Sketch(_WIDTH, bottom + 52 * len(footer) + 2 * _MARGIN, theme.rail)
    cheer = PLAIN.say("WON TOGETHER!")
    sketch.text((_WIDTH / 2, 72), cheer, size_to_fit(cheer, 88, _WIDTH - 220), theme.gold, "m")
    for x, suit in ((60, SPADES), (_WIDTH - 60, DIAMONDS)):
        sketch.pip((x, 72), suit, 56, theme.slot)
    sketch.box((_MARGIN / 2, 136, _WIDTH - _MARGIN / 2, bottom), 18, theme.felt)
    titles = (PLAIN.say("Cards flipped"), PLAIN.say("Cards home"))
    for column, (left, title, colour) in enumerate(
        zip(_COLUMNS, titles, (theme.hint, theme.gold), strict=True)
    ):
        sketch.text((left, 174), title, size_to_fit(title, 32, 226), colour)
        most = max(max(figures[column] for _, *figures in shares), 1)
        for row, (_, *figures) in enumerate(shares):
            y = _TOP + _ROW * row
            length = _BAR_WIDTH * max(figures[column], 0) / most
            sketch.box((left, y - 16, left + length + 4, y + 16), 2, colour)
            sketch.text((left + length + 14, y), str(figures[column]), 36, theme.bright)
    for row, (name, *_) in enumerate(shares):
        sketch.text((_MARGIN + 10, _TOP + _ROW * row), cut_to_fit(name, 36, _NAME_WIDTH), 36, theme.bright)
    for row, line in enumerate(footer):
        sketch.text(
            (_WIDTH / 2, bottom + 48 + 52 * row), line, size_to_fit(line, 34, _WIDTH - 48), theme.label, "m"
        )
    return palette_png(sketch.finish().quantize(128))
