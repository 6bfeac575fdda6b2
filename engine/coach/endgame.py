"""When the win is certain from what the player has seen."""

from functools import lru_cache

from engine.autoplay import finishing_moves
from engine.coach.puzzles import short_win
from engine.game import Game
from engine.moves import Move
from engine.position import Position, View
from engine.rules import play_all

# Small enough to run at a press.
_STATES = 300


def sure_win(game: Game) -> list[Move]:
    """The moves of Finish, if any. In a puzzle only a plain sweep counts, since the rest is the puzzle."""
    view = game.view
    if view.cards_unseen > 1 or view.won:
        return []
    return [*_sweep(view)] or ([] if game.is_puzzle else [*_searched(view)])


# One table asks several times.
@lru_cache(maxsize=64)
def _sweep(view: View) -> tuple[Move, ...]:
    return (*finishing_moves(view),)


@lru_cache(maxsize=64)
def _searched(view: View) -> tuple[Move, ...]:
    """The last unseen card is no secret: it is the one that is missing."""
    face_down = tuple(view.unseen if down else () for down in view.down)
    position = Position(view, face_down, view.seen_stock or view.unseen[: view.stock_size])
    line = short_win(position, _STATES) or []
    return (*line,) if play_all(position, line).view.won else ()
