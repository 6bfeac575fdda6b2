"""Players' names in pictures. No one font covers every script, or any emoji."""

import unicodedata

from render.sketch import can_write, text_width

_FEWEST_LETTERS = 2


def drawable(name: str, handle: str = "") -> str:
    """A name without what cannot be drawn; or the account's own name, where too little of it is left."""
    # That also turns the bold and script letters with which people dress a name into plain ones.
    whole = unicodedata.normalize("NFKC", name)
    kept = " ".join("".join(char for char in whole if char.isprintable() and can_write(char)).split())
    letters, had = (sum(map(str.isalnum, each)) for each in (kept, whole))
    is_enough = kept == whole or (letters >= _FEWEST_LETTERS and 2 * letters >= had)
    return kept if is_enough or not handle else drawable(handle)


def cut_to_fit(text: str, size: int, width: float) -> str:
    shown = text
    while text and text_width(shown, size) > width:
        text = text[:-1].rstrip()
        shown = f"{text}…"
    return shown
