"""How a button or a command names a game."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.model.session import GameSession
from engine.phrases import phrase


class Ref(NamedTuple):
    """A game, or the player's current one; and the revision that they were looking at, if that matters."""

    game_id: int | None = None
    revision: int | None = None


CURRENT = Ref()


class NoGame(Refusal):
    """The player has no such game."""

    def __init__(self, why: str) -> None:
        super().__init__(phrase("{why} Deal one here, or with /new.", why=why))

    @classmethod
    def lost(cls) -> "NoGame":
        return cls(
            phrase("I have no record of that game. It was deleted, or lost when a backup was restored.")
        )


class Stale(Refusal):
    """The table is no longer the one that the player acted on."""

    def __init__(self, session: GameSession) -> None:
        super().__init__(phrase("The game had moved on, so nothing was played. This is the table now."))
        self.session = session


class GameOver(Refusal):
    """The game has ended, and cannot change."""

    def __init__(self, session: GameSession) -> None:
        super().__init__(phrase("This game is over."))
        self.session = session
