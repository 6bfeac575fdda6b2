"""How a phone wraps a message's buttons into lines. The widths of letters are estimates."""

from collections.abc import Sequence
from functools import lru_cache

from bot.chat.core.reply import ROW_WIDTH, Menu, Picker, Row

# In pixels: a message's width on a phone of 360, and a button's parts.
_LINE = 284
_GAP = 8
_PADDING = 32
# Of the letters of a label. Most are 8.
_LETTERS = {
    "\ufe0f": 0,
    **dict.fromkeys(" ,.:·'()ijlftrI", 4),
    **dict.fromkeys("mwMW♠♣♥♦", 11),
    "→": 14,
    **dict.fromkeys("⏩↩💡🏁🔄🏆", 24),
}


@lru_cache(maxsize=4096)
def _width_of(label: str) -> int:
    return _PADDING + sum(_LETTERS.get(letter, 8) for letter in label)


def fits_a_line(*labels: str) -> bool:
    return sum(map(_width_of, labels)) + _GAP * (len(labels) - 1) <= _LINE


def wrapped(labels: Sequence[str]) -> list[list[str]]:
    """The lines that buttons with these labels take, in their order."""
    lines: list[list[str]] = []
    for label in labels:
        if lines and fits_a_line(*lines[-1], label):
            lines[-1].append(label)
        else:
            lines.append([label])
    return lines


def packed(labels: Sequence[str]) -> list[list[str]]:
    """Rows of whole lines. Each row begins a new line, so rows of five would leave gaps."""
    rows: list[list[str]] = []
    for line in wrapped(labels):
        if rows and len(rows[-1]) + len(line) <= ROW_WIDTH:
            rows[-1] += line
        else:
            rows.append(line)
    return rows


def lines_in(rows: Sequence[Row]) -> int:
    return sum(
        1 if isinstance(row, Menu | Picker) else len(wrapped([button.label for button in row]))
        for row in rows
    )
