"""Players' names in pictures. No one font covers every script, or any emoji."""

import unicodedata
from bisect import bisect_right

from render.sketch import can_write, text_width

_FEWEST_LETTERS = 2
# More than any picture has room for. Some signs are spelled out at many times their length.
_MOST_LETTERS = 40


def drawable(name: str, handle: str = "") -> str:
    """A name without what cannot be drawn; or the account's own name, where too little of it is left."""
    if handle and name.endswith(f"({handle})"):
        # It is what tells namesakes apart, and the end of a name is what a picture cuts off.
        return drawable(handle)
    # That also turns the bold and script letters with which people dress a name into plain ones.
    whole = unicodedata.normalize("NFKC", name)[:_MOST_LETTERS]
    kept = " ".join("".join(char for char in whole if char.isprintable() and can_write(char)).split())
    letters, had = (sum(map(str.isalnum, each)) for each in (kept, whole))
    is_enough = kept == whole or (letters >= _FEWEST_LETTERS and 2 * letters >= had)
    return kept if is_enough or not handle else drawable(handle)


def cut_to_fit(text: str, size: int, width: float) -> str:
    """The text, or as much of it as fits beside an ellipsis."""
    if text_width(text, size) <= width:
        return text

    def cut(length: int) -> str:
        return f"{text[:length].rstrip()}…"

    too_long = bisect_right(range(len(text)), width, key=lambda length: text_width(cut(length), size))
    return cut(max(too_long - 1, 0))
