"""Grades deals by how often players who play blind win them."""

import random
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from engine.coach.eager_player import StiffPlayer
from engine.coach.greedy_player import PlainPlayer
from engine.coach.hints import follow_hints
from engine.game import Game
from engine.position import Position
from engine.variants import AGAIN, BATSFORD

TRIES = 16


class Level(StrEnum):
    """How hard a deal is. Quick games and puzzles start part of the way in, and are dealt like the others."""

    QUICK = "quick"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    PUZZLE = "puzzle"


# Those of a whole deal.
DEAL_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)


class Bar(NamedTuple):
    """What a deal must show to have a level."""

    plain_wins: range  # of its tries
    coach_wins: bool | None  # None if the coach is not asked
    tries: int = TRIES


# The coach wins nearly every deal of Again, so there its losing would be too rare to ask for.
_BARS = {
    BATSFORD.key: {
        Level.EASY: Bar(range(9, TRIES + 1), True),
        Level.MEDIUM: Bar(range(3, 8), True),
        Level.HARD: Bar(range(1), False, tries=3 * TRIES),
    },
    AGAIN.key: {
        Level.EASY: Bar(range(TRIES, TRIES + 1), True),
        Level.MEDIUM: Bar(range(7, 12), True),
        Level.HARD: Bar(range(4), None, tries=2 * TRIES),
    },
}


# An easy deal must not depend on one player's habits.
_STIFF_BAR = Bar(range(6, 13), None, tries=12)
# A fifth of all deals bury their low cards no deeper, and those hold twice their share of easy ones.
_SHALLOW = 460


def has_level(game: Game, level: Level, can_be_won: Callable[[Position], bool]) -> bool:
    """Whether a deal is of this level, and proven winnable: by the coach's own win, or else by the solver."""
    bar = _BARS.get(game.variant.key, _BARS[BATSFORD.key])[level]
    if level == Level.EASY and not _suits_a_stiff_player(game):
        return False
    if not wins_so_often(PlainPlayer(game.position, random.Random(game.seed)), bar):
        return False
    if bar.coach_wins is not None and follow_hints(game).view.won != bar.coach_wins:
        return False
    return bool(bar.coach_wins) or can_be_won(game.position)


def _suits_a_stiff_player(game: Game) -> bool:
    """The cheap tests come first, because they turn most deals away."""
    position = game.position
    player = StiffPlayer(game.position, random.Random(game.seed))
    burial = sum(
        max(3 - card.rank, 0) * depth * weight
        for pile, weight in ((position.stock, 1), *((column, 8) for column in position.face_down))
        for depth, card in enumerate(reversed(pile), 1)
    )
    return burial <= _SHALLOW and player.wins() and wins_so_often(player, _STIFF_BAR)


def wins_so_often(player: PlainPlayer | StiffPlayer, bar: Bar) -> bool:
    wins = 0
    wanted = bar.plain_wins
    for tries in range(1, bar.tries + 1):
        wins += player.wins()
        # Most deals fail early, and a start far below the bar seldom recovers.
        is_far_behind = wins + 1.5 < wanted.start * tries / bar.tries
        if wins > wanted[-1] or is_far_behind:
            return False
    return wins in wanted
