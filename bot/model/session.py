"""A stored game, with all that is needed to judge a move on it and to show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.challenge import Challenge
from bot.model.contest import Contest
from bot.model.daily import DayOutcome
from bot.model.game import GameState, StoredGame
from bot.model.player import Display, Player
from bot.model.server import Server
from bot.model.shared import Sharing
from engine.coach.levels import Level
from engine.game import Game


@dataclass(frozen=True)
class GameSession:
    """A game with all that is needed to judge a move on it and to show it."""

    stored: StoredGame
    player: Player
    contest: Contest | None
    now: float
    challenge: Challenge | None = None
    has_news: bool = False
    entries: Sequence[StoredGame] = ()  # the attempts at its challenge of which an ended one must speak
    wanted_level: Level | None = None  # on a table just dealt: what was asked for
    is_confined: bool = False  # it is being shown where the server allows no public table
    server: Server | None = None  # where it is being shown
    day: DayOutcome | None = None
    shared: Sharing | None = None
    best_before: int | None = None  # on a table just changed: the most cards that it had had home
    has_secret_source: bool = True  # the contest that it goes on from, if any, hides its seed

    @property
    def game(self) -> Game:
        return self.stored.game

    @property
    def in_live_contest(self) -> bool:
        return self.contest is not None and self.contest.is_live(self.now)

    @property
    def private_until(self) -> int:
        """The close of the live contest that this game is an attempt at, or goes on from."""
        if self.contest and self.in_live_contest:
            return self.contest.deadline
        return self.stored.secret_until

    @property
    def is_secret(self) -> bool:
        if self.shared:
            return self.shared.secret and not self.has_ended
        hides_seed = self.contest.secret if self.contest else self.has_secret_source
        return hides_seed and self.now < self.private_until

    @property
    def is_private(self) -> bool:
        is_hidden = self.player.private or self.is_confined or self.contest is not None
        return (is_hidden or self.now < self.private_until) and not self.shared

    @property
    def is_spoken(self) -> bool:
        return self.player.display == Display.TEXT

    @property
    def has_just_changed(self) -> bool:
        return self.best_before is not None

    @property
    def is_proven_dead(self) -> bool:
        return self.stored.coach.dead_from > 0

    @property
    def is_sealed(self) -> bool:
        """Whether this is an attempt at a contest that is over, which nothing may change."""
        return self.contest is not None and (self.stored.state != GameState.OPEN or not self.in_live_contest)

    @property
    def has_ended(self) -> bool:
        return self.stored.state != GameState.OPEN or self.is_sealed
