"""How a phone wraps a message's buttons into lines. Discord does not say, so the widths are estimates."""

from collections.abc import Sequence
from functools import lru_cache

from bot.chat.core.reply import ROW_WIDTH, Button, Menu, Picker, Row

# In pixels: a message's width on a phone of 390, and a button's parts.
_LINE = 330
_GAP = 8
_PADDING = 24
_NARROWEST = 60
# Of the letters of a label. Most are 8.
_LETTERS = {**dict.fromkeys(" ,.:·'()ijlftrI", 4), **dict.fromkeys("mwMW♠♣♥♦", 11), "→": 14, "⏩": 18}


@lru_cache(maxsize=4096)
def width_of(label: str) -> int:
    return max(_PADDING + sum(_LETTERS.get(letter, 8) for letter in label), _NARROWEST)


def wrapped(buttons: Sequence[Button]) -> list[list[Button]]:
    """The lines that these buttons take, in their order."""
    lines: list[list[Button]] = []
    room = 0
    for button in buttons:
        width = width_of(button.label)
        if width > room:
            lines.append([])
            room = _LINE
        lines[-1].append(button)
        room -= width + _GAP
    return lines


def packed(buttons: Sequence[Button]) -> list[list[Button]]:
    """Rows of whole lines. Each row begins a new line, so rows of five would leave gaps."""
    rows: list[list[Button]] = []
    for line in wrapped(buttons):
        if rows and len(rows[-1]) + len(line) <= ROW_WIDTH:
            rows[-1] += line
        else:
            rows.append(line)
    return rows


def lines_in(rows: Sequence[Row]) -> int:
    return sum(1 if isinstance(row, Menu | Picker) else len(wrapped(row)) for row in rows)
