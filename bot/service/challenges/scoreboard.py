"""A challenge, as a whole."""

from typing import NamedTuple

from bot.model.contest import Contest
from bot.model.game import SavedGame


class Scoreboard(NamedTuple):
    """A challenge with every attempt at it: all that its card shows."""

    contest: Contest
    entries: list[SavedGame]
    bot: SavedGame | None = None  # how the bot did, once the challenge has closed
