"""Chooses among the readings of a typed text, by what makes sense on the table."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from engine.actions import grant
from engine.errors import GameError
from engine.game import Game
from engine.phrases import phrase
from engine.wishes import Ambiguous, Wish

# All readings of one text are tried for so many moves between them.
_MOVES_TRIED = 320


class Reading(NamedTuple):
    """`path` is the game after each of its first wishes, as far as the first that shows a card."""

    wishes: list[Wish]
    path: list[Game]


class ManyReadings(GameError):
    """A text that makes sense in more than one way."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        super().__init__(
            phrase("That can be read in more than one way, so I moved nothing. Which do you mean?")
        )
        self.readings = readings


def sensible_reading(game: Game, readings: Sequence[list[Wish]], *, automatic: bool) -> list[Wish]:
    """The one reading whose moves are legal. With several it asks, and with none it refuses.

    Whatever follows the showing of a card is taken to make sense, so the choice gives no card away.
    So is the far end of a very long text.
    """
    if len(readings) == 1:
        return readings[0]
    sensible: dict[object, Reading] = {}
    errors = []
    for wishes in readings:
        path: list[Game] = []
        try:
            for reached in islice(grant(game, wishes, automatic=automatic), _MOVES_TRIED // len(readings)):
                path.append(reached)
                if reached.view.cards_unseen < game.view.cards_unseen:
                    break
        except GameError as error:
            if not (isinstance(error, Ambiguous) and error.moves[1:]):
                errors.append((len(path), error))
                continue
        # Two readings that come to the same moves are one.
        sensible.setdefault((path[-1].done if path else "", *wishes[len(path) :]), Reading(wishes, path))
    if len(sensible) > 1:
        raise ManyReadings([*sensible.values()])
    if not sensible:
        raise max(errors, key=lambda each: each[0])[1]
    return next(iter(sensible.values())).wishes
