"""The ways in which the game says no. Each is raised with a phrase that is fit to show a player."""


class GameError(Exception):
    """Something that the game does not allow."""


class Unreadable(GameError):
    """Text that is no move, seed or record."""


class IllegalMove(GameError):
    """A move that the rules forbid in this position."""


def quote(text: str, limit: int = 24) -> str:
    """Echo a player's text in a message, cut short and with nothing that could format or ping."""
    plain = "".join(char if char.isalnum() or char in " -,.+♣♠♥♦→" else "?" for char in text[:limit])
    return f"“{plain}{'…' if len(text) > limit else ''}”"
