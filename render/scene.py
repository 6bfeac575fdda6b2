"""All that a picture of the table shows."""

from typing import NamedTuple

from engine.game import Game
from engine.moves import Move
from engine.position import View


class Win(NamedTuple):
    """What a table says once every card is home."""

    name: str = ""
    result: str = ""
    stars: int = 0


class Scene(NamedTuple):
    """A view, the one before it, and moves to point out."""

    view: View
    before: View | None = None
    start_home: int = 0  # a quick game's progress is counted from there
    marked: Move | None = None
    marked_as: str = "Hint"  # what the alt text calls the marked move
    played: Move | None = None  # the move that was made, to set beside the marked one
    movable: tuple[Move, ...] = ()  # the moves that have a button
    win: Win = Win()

    @classmethod
    def still(cls, game: Game) -> "Scene":
        is_quick = game.start_log and not game.is_puzzle
        return cls(game.view, start_home=game.start.view.cards_home if is_quick else 0)

    @classmethod
    def of(cls, game: Game) -> "Scene":
        """With what its last action changed."""
        return cls.still(game)._replace(before=game.undo().view if game.done else None)
