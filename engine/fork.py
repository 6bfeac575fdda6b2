"""Where two games of one deal part."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.autoplay import autoplay
from engine.game import Game
from engine.moves import Move
from engine.position import Position, View
from engine.rules import play


class Fork(NamedTuple):
    """The first game as far as the two agree, and each one's next move.

    The other's view differs only by safe cards that one player had sent home and the other had not yet.
    """

    game: Game
    move: Move
    other_view: View
    other_move: Move


class _Choice(NamedTuple):
    number: int
    view: View
    move: Move
    outcome: Position


def first_fork(game: Game, other: Game) -> Fork | None:
    """None if one game is only a shorter copy of the other."""
    for own, theirs in zip(_choices(game), _choices(other), strict=False):
        if own.outcome != theirs.outcome:
            return Fork(game.after_moves(own.number), own.move, theirs.view, theirs.move)
    return None


def _choices(game: Game) -> Iterator[_Choice]:
    """Every move but those that autoplay would make, so that having it on or off is no difference."""
    position = game.start
    settled, _ = autoplay(position)
    for number, move in enumerate(game.moves):
        view = position.view
        position = play(position, move)
        if (outcome := autoplay(position)[0]) != settled:
            settled = outcome
            yield _Choice(number, view, move, outcome)
