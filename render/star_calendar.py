"""A calendar of a player's stars."""

from collections.abc import Sequence
from typing import NamedTuple

from render.png import palette_png
from render.sketch import Sketch, size_to_fit
from render.theme import STANDARD, mix

_WIDTH = 800
_MARGIN = 20
_GAP = 8
_CELL_HEIGHT = 66
_CELL_WIDTH = (_WIDTH - 2 * _MARGIN + _GAP) / 7
_FIRST_WEEK_Y = 122
_GOLDEN_FROM = 5  # stars in a day


class Day(NamedTuple):
    """One cell of the calendar."""

    number: int
    stars: int
    is_today: bool = False


class StarCalendar(NamedTuple):
    """Days from a Monday up to today."""

    title: str
    weekdays: Sequence[str]
    days: Sequence[Day]


def calendar_png(calendar: StarCalendar) -> bytes:
    theme = STANDARD
    weeks = -(-len(calendar.days) // 7)
    sketch = Sketch(_WIDTH, _FIRST_WEEK_Y + weeks * (_CELL_HEIGHT + _GAP) + _MARGIN - _GAP, theme.rail)
    sketch.star((_MARGIN + 26, 46), 27, theme.gold)
    size = size_to_fit(calendar.title, 46, _WIDTH - 2 * _MARGIN - 66)
    sketch.text((_MARGIN + 66, 45), calendar.title, size, theme.bright)
    for column, name in enumerate(calendar.weekdays):
        middle = _MARGIN + (column + 0.5) * _CELL_WIDTH - _GAP / 2
        sketch.text((middle, _FIRST_WEEK_Y - 22), name, 28, theme.label, "m")
    for place, day in enumerate(calendar.days):
        week, column = divmod(place, 7)
        _draw_day(sketch, day, _MARGIN + column * _CELL_WIDTH, _FIRST_WEEK_Y + week * (_CELL_HEIGHT + _GAP))
    return palette_png(sketch.finish().quantize(128))


def _draw_day(sketch: Sketch, day: Day, left: float, top: float) -> None:
    theme = STANDARD
    right = left + _CELL_WIDTH - _GAP
    middle = top + _CELL_HEIGHT / 2
    ground, ink, star = mix(theme.rail, theme.felt, 0.25), theme.slot, theme.gold
    if day.stars >= _GOLDEN_FROM:
        ground, ink, star = theme.gold, theme.rail, theme.rail
    elif day.stars:
        ground, ink = theme.felt, theme.bright
    sketch.box((left, top, right, top + _CELL_HEIGHT), 12, ground, theme.bright if day.is_today else None, 4)
    if day.stars:
        sketch.text((left + 30, middle), str(day.stars), 46, ink, "m")
        sketch.star((right - 33, middle + 1), 21, star)
    else:
        sketch.text(((left + right) / 2, middle), str(day.number), 28, ink, "m")
