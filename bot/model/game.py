"""A game as it is stored."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.model.parties import Channel, Erased, Person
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
    """Where a game starts, and what is known about it."""

    variant: Variant
    seed: int
    start_log: str = ""  # as in `Game`
    level: Level | None = None
    proven: bool = False  # to be winnable
    par: int = 0  # a puzzle's: the fewest presses that the solver found

    @property
    def game(self) -> Game:
        return Game(self.variant, self.seed, start_log=self.start_log)

    @property
    def is_puzzle(self) -> bool:
        return self.game.is_puzzle

    @property
    def is_quick(self) -> bool:
        return self.level == Level.QUICK

    @property
    def start_home(self) -> int:
        """How many cards are home where it starts."""
        return self.game.start.view.cards_home if self.start_log else 0

    @property
    def cards_to_go(self) -> int:
        return CARDS_IN_PLAY - self.start_home


class Best(NamedTuple):
    """The best position reached. Outside a contest, its log is kept only once the game goes back past it."""

    home: int = 0
    down: int = CARDS_DEALT_FACE_DOWN
    moves: int = 0
    log: str = ""


class Assists(NamedTuple):
    """What a player has learnt that their table did not show."""

    peeks: int = 0
    hints: int = 0
    analyses: int = 0
    elsewhere: int = 0  # help that was taken on this deal in the player's other games
    late: int = 0  # help that was taken once it had ended, and so is no part of its result


class CoachState(NamedTuple):
    """What the coach remembers of a game."""

    guide: str = ""  # a log that wins, from which hints come while the game is on it
    guided: bool = False  # the table marks the guide's next move without being asked
    dead_from: int = 0  # how much of the log leads to a dead end that a long search has proven
    hinted_revision: int = -1
    hinted_at: tuple[int, ...] = ()  # checksums of the last positions in which it had a hint


class Shown(NamedTuple):
    """The public message that shows a game, and how it was last shown."""

    channel_id: int | None = None
    message_id: int | None = None
    listing: bool = False  # with the waste and the unseen cards
    kept_private: bool = False  # by choice


class Attempt(NamedTuple):
    """What makes a game someone's one try at a contest."""

    contest_id: int
    guild_id: int | None = None  # where it began
    place: int | None = None  # in a challenge that has closed
    streak: int = 0  # at a daily: its player's streak on that day


@dataclass(frozen=True)
class StoredGame:
    """A game as it is stored: its logs, its owner, and all that is counted about it."""

    id: int
    owner: Person | Channel | Erased
    deal: Deal
    played_at: int
    origin: Origin = Origin.CHOSEN
    done: str = ""
    undone: str = ""
    came_from: int = 0  # how many actions stood before its last change
    revision: int = 0
    state: GameState = GameState.OPEN
    credit: Credit = Credit.NONE
    secret_until: int = 0  # for a game that goes on from a live contest: that contest's deadline
    past_day: date | None = None  # the daily that it plays again
    best: Best = Best()
    assists: Assists = Assists()
    coach: CoachState = CoachState()
    shown: Shown = Shown()
    attempt: Attempt | None = None

    @cached_property
    def game(self) -> Game:
        return Game(self.deal.variant, self.deal.seed, self.done, self.undone, self.deal.start_log)

    @property
    def player_id(self) -> int:
        return self.owner.id

    @property
    def handle(self) -> str:
        return self.owner.handle if isinstance(self.owner, Person) else ""

    @property
    def shared_in(self) -> int | None:
        """The channel that plays it, if it is a shared game."""
        return self.owner.id if isinstance(self.owner, Channel) else None

    @property
    def contest_id(self) -> int | None:
        return self.attempt.contest_id if self.attempt else None

    @property
    def place(self) -> int | None:
        return self.attempt.place if self.attempt else None

    @property
    def streak(self) -> int:
        return self.attempt.streak if self.attempt else 0

    @property
    def is_puzzle(self) -> bool:
        return self.deal.is_puzzle

    def named(self, name: str) -> "StoredGame":
        """With the name that its player has in some other place."""
        if isinstance(self.owner, Person) and name != self.owner.name:
            return replace(self, owner=replace(self.owner, name=name))
        return self

    @property
    def ever_won(self) -> bool:
        return self.best.home == CARDS_IN_PLAY

    @property
    def cards_brought(self) -> int:
        """The most cards that its player has had home, of the deal's `cards_to_go`."""
        return max(self.best.home - self.deal.start_home, 0)

    @property
    def help_taken(self) -> int:
        """The one measure of help, for tables, totals and rankings alike."""
        return self.assists.hints + self.assists.analyses + self.assists.elsewhere

    @property
    def has_moved(self) -> bool:
        """Whether a move was ever made. One that is undone stays in the other log until the next."""
        return bool(self.done or self.undone)

    @property
    def went_on(self) -> bool:
        """Whether its last change played something, as against taking something back."""
        return self.came_from <= self.game.action_count

    @property
    def is_finished(self) -> bool:
        return self.state != GameState.OPEN

    @property
    def line_played(self) -> Game:
        """The game as a replay shows it: through its best position, even if that was undone."""
        if leads_to(self.best.log, self.done):
            return self.with_log(self.done or self.undone)
        return self.with_log(self.best.log)

    def with_log(self, log: str) -> Game:
        return replace(self.deal.game, done=log)

    @property
    def presses(self) -> int:
        """How many presses led to an attempt's best position."""
        return len(self.best.log.split())

    @property
    def ranking(self) -> tuple[int, ...]:
        """The figures by which attempts are ranked, in order. Lower is better."""
        length = self.presses if self.deal.par else self.best.moves
        return -self.best.home, self.best.down, self.assists.peeks, self.help_taken, length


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
