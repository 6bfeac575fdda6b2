"""The ways in which the game says no. Each is raised with a phrase that is fit to show a player."""

from engine.phrases import Verbatim, phrase


class GameError(Exception):
    """Something that the game does not allow."""


class Unreadable(GameError):
    """Text that is no move, seed or record."""


class IllegalMove(GameError):
    """A move that the rules forbid in this position."""


def quote(text: str, limit: int = 24) -> str:
    """Echo a player's text in a message as they typed it, cut short."""
    shown = "".join(char for char in " ".join(text[:limit].split()) if char.isprintable())
    if len(text) > limit:
        shown += "…"
    return phrase("“{text}”", text=Verbatim(shown))
