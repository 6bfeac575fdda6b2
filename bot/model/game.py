"""A game as it is stored."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from engine.cards import CARDS_IN_PLAY
from engine.coach.levels import Level
from engine.game import Game, leads_to
from engine.variants import Variant

CARDS_DEALT_FACE_DOWN = 45


class GameState(StrEnum):
    """Whether a stored game goes on, and if not, how it ended."""

    OPEN = "open"
    WON = "won"
    RESIGNED = "resigned"


class Origin(StrEnum):
    """Where a game's deal came from, which decides what it counts towards."""

    DEALT = "dealt"  # the bot chose it
    CHOSEN = "chosen"  # a player did, by its seed
    BROUGHT = "brought"  # it came with its moves, as a record
    FUN = "fun"  # it counts as no game and no win, as whatever the bot calls "for fun" does
    SHARED = "shared"  # a channel plays it

    @property
    def counts(self) -> bool:
        return self in (Origin.DEALT, Origin.CHOSEN)


class Credit(StrEnum):
    """What a game has added to its player's totals so far."""

    NONE = "none"
    PLAYED = "played"
    WON = "won"


class Deal(NamedTuple):
    """A seed that the bot has chosen, and what is known about it."""

    seed: int
    level: Level | None = None
    setup: str = ""  # as in `Game`
    proven: bool = True
    par: int = 0  # as in `SavedGame`


@dataclass(frozen=True)
class SavedGame:
    """A game as it is stored: its logs, its owner, and all that is counted about it."""

    id: int
    player_id: int
    player_name: str
    variant: Variant
    seed: int
    played_at: int
    proven: bool = False
    contest_id: int | None = None
    done: str = ""
    undone: str = ""
    revision: int = 0
    state: GameState = GameState.OPEN
    peeks: int = 0
    hints: int = 0
    analyses: int = 0
    hinted_revision: int = -1
    # The best position reached. Outside a contest, its log is kept only once the game has gone back past it.
    best_home: int = 0
    best_down: int = CARDS_DEALT_FACE_DOWN
    best_moves: int = 0
    best_log: str = ""
    place: int | None = None
    # The public message that shows the table.
    channel_id: int | None = None
    message_id: int | None = None
    origin: Origin = Origin.CHOSEN
    credit: Credit = Credit.NONE
    help_elsewhere: int = 0  # taken on this deal in the player's other games
    late_help: int = 0  # taken on an attempt that is sealed, and so no part of its result
    listing: bool = False  # its table lists the waste and the unseen cards
    kept_private: bool = False  # its table was last shown privately by choice
    level: Level | None = None
    setup: str = ""  # as in `Game`
    guide: str = ""  # a log that wins, from which hints come while the game is on it
    guided: bool = False  # the table marks the guide's next move without being asked
    dead_from: int = 0  # how much of `done` leads to a dead end that a long search has proven
    par: int = 0  # a puzzle's: the fewest presses that the solver found
    streak: int = 0  # an attempt at a daily's: its player's streak on that day
    secret_until: int = 0  # for a game that goes on from a live contest: that contest's deadline
    came_from: int = -1  # how many actions stood before its last change, if that is known
    handle: str = ""  # an attempt's, as in `Actor`
    posted_as: str = ""  # an attempt's: what Share last posted, and where
    hinted_at: tuple[int, ...] = ()  # checksums of the last positions in which it had a hint
    past_day: date | None = None  # the daily that it plays again
    guild_id: int | None = None  # where it began

    @cached_property
    def game(self) -> Game:
        return Game(self.variant, self.seed, self.done, self.undone, self.setup)

    @property
    def is_puzzle(self) -> bool:
        return bool(self.setup)

    @property
    def shared_in(self) -> int | None:
        """The channel that plays it, if it is a shared game. That id is stored in place of a player's."""
        if self.origin == Origin.SHARED:
            return self.player_id
        return None

    @property
    def ever_won(self) -> bool:
        return self.best_home == CARDS_IN_PLAY

    @property
    def help_taken(self) -> int:
        """The one measure of help, for tables, totals and rankings alike."""
        return self.hints + self.analyses + self.help_elsewhere

    @property
    def has_moved(self) -> bool:
        """Whether a move was ever made. One that is undone stays in the other log until the next."""
        return bool(self.done or self.undone)

    @property
    def went_on(self) -> bool:
        """Whether its last change played something, as against taking something back."""
        if self.came_from >= 0:
            return self.came_from < self.game.action_count
        return not self.undone

    @property
    def is_finished(self) -> bool:
        return self.state != GameState.OPEN

    @property
    def line_played(self) -> Game:
        """The game as a replay shows it: through its best position, even if that was undone."""
        if leads_to(self.best_log, self.done):
            return self.with_log(self.done or self.undone)
        return self.with_log(self.best_log)

    def with_log(self, log: str) -> Game:
        return Game(self.variant, self.seed, log, setup=self.setup)

    @property
    def presses(self) -> int:
        """How many presses led to an attempt's best position."""
        return len(self.best_log.split())

    @property
    def ranking(self) -> tuple[int, ...]:
        """The figures by which attempts are ranked, in order. Lower is better."""
        length = self.presses if self.par else self.best_moves
        return -self.best_home, self.best_down, self.peeks, self.help_taken, length


class WinningLine(NamedTuple):
    """What an analysis found: a log that wins, of which the first `start` actions are the player's.

    If it found no win, `start` is -1.
    """

    revision: int
    start: int
    log: str
    # The rest lets its verdict be shown again.
    played: str = ""
    verdict: str = ""
    first_lost: int | None = None
    looked_harder: bool = False
