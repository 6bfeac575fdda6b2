"""What a player is called: a name that can be seen, and that nobody else in the same place has."""

import unicodedata

from bot.i18n import folded

NAME_LENGTH = 32
# These count as letters or signs, yet show nothing.
_FILLERS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")
_JOINERS = "\u200c\u200d"
_TAGS = range(0xE0020, 0xE0080)  # they spell some flags


def visible(name: str) -> str:
    """A name without what shows nothing and shapes nothing. It is empty if nothing in it can be seen."""
    words = name.translate(_FILLERS).split()
    kept = "".join(filter(_matters, " ".join(words))).strip()
    if all(unicodedata.category(char) in ("Cf", "Mn", "Me", "Zs") for char in kept):
        return ""
    return kept[:NAME_LENGTH]


def likeness(name: str) -> str:
    """Names that share it could be taken for each other, if only in a picture, which has no emoji."""
    return folded(name) or name


def told_apart(name: str, handle: str) -> str:
    """For someone who has a namesake. An account's own name is unique, so it is never cut."""
    if not handle:
        return name
    both = f"{name} ({handle})"
    return both if len(both) <= NAME_LENGTH else handle


def _matters(char: str) -> bool:
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs") or char in _JOINERS or ord(char) in _TAGS
