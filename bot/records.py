"""What is stored about players, games and contests, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntFlag, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from bot.servers import UTC, Server
from bot.sharing import Sharing
from engine.cards import CARDS_IN_PLAY
from engine.coach.levels import Level
from engine.game import Game, leads_to
from engine.variants import BATSFORD, Variant

CARDS_DEALT_FACE_DOWN = 45
_EDITION = 4


class Display(StrEnum):
    """How a player's tables are shown."""

    STANDARD = "standard"
    HIGH_CONTRAST = "high-contrast"
    TEXT = "text"
    FOUR_COLOUR = "four-colour"


class GameState(StrEnum):
    """Whether a stored game goes on, and if not, how it ended."""

    OPEN = "open"
    WON = "won"
    RESIGNED = "resigned"


class ContestKind(StrEnum):
    """The stored name of a kind of contest. `bot.service.kinds` has each one's rules."""

    DUEL = "duel"
    OPEN = "open"
    DAILY = "daily"
    PUZZLE = "puzzle"  # the daily one


class ContestState(StrEnum):
    """Whether a contest goes on, and if not, how it ended."""

    OPEN = "open"
    CLOSED = "closed"
    DECLINED = "declined"
    CANCELLED = "cancelled"


class Rules(StrEnum):
    """What help an attempt at a contest may take."""

    UNLIMITED = "unlimited"
    LIMITED = "limited"
    EARLIER = "earlier"  # it was begun by a release with other rules for peeks and points, which it keeps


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


class Tip(IntFlag):
    """What a newcomer is told once. A player's are stored as one number, so new ones go last."""

    FIRST_MOVE = auto()
    DRAW = auto()
    AUTOPLAY = auto()
    PARK = auto()
    EMPTY_COLUMN = auto()
    DEAD_END = auto()
    PUZZLE = auto()
    PEEK = auto()


class Deal(NamedTuple):
    """A seed that the bot has chosen, and what is known about it."""

    seed: int
    level: Level | None = None
    setup: str = ""  # as in `Game`
    proven: bool = True
    par: int = 0  # as in `SavedGame`


class Actor(NamedTuple):
    """Who is asking, by the name that they have where they ask."""

    id: int
    name: str
    guild_id: int | None = None
    channel_id: int | None = None
    is_manager: bool = False
    handle: str = ""  # their account's own name, for where the other is unreadable or not theirs alone
    bot_can_post: bool = False  # by itself, in their channel


@dataclass(frozen=True)
class Player:
    """Someone's settings, current game and daily streak."""

    id: int
    autoplay: bool = True
    private: bool = False
    display: Display = Display.STANDARD
    variant: Variant = BATSFORD
    current_game: int | None = None
    last_daily: date | None = None
    daily_streak: int = 0
    best_daily_streak: int = 0
    pings: bool = True
    level: Level = Level.EASY
    tips: bool = True
    tips_seen: int = 0
    language: str = ""  # outranks the one that Discord gives
    zone: str = UTC  # of their last daily
    shared_game: int | None = None  # in its own channel, it outranks `current_game`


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


class Whole(NamedTuple):
    """A whole challenge: the contests that are its deals, in order. Only a match has more than one."""

    deal_ids: tuple[int, ...]

    @property
    def card_id(self) -> int:
        """The first deal holds what there is only one of: the card, the lock, the notices and the places."""
        return self.deal_ids[0]

    @property
    def is_match(self) -> bool:
        return len(self.deal_ids) > 1


@dataclass(frozen=True)
class Contest:
    """One deal that several people play once each: a challenge or a daily."""

    id: int
    kind: ContestKind
    variant: Variant
    seed: int
    secret: bool
    deadline: int
    strict: bool = False
    state: ContestState = ContestState.OPEN
    day: date | None = None
    days: int = 1
    # An id is None, and its name empty, once that player has asked to be forgotten.
    challenger_id: int | None = None
    challenger_name: str = ""
    friend_id: int | None = None
    friend_name: str = ""
    against_bot: bool = False
    bot_log: str | None = None
    rematched: bool = False
    # The card's message, and how many changes it has yet to show.
    channel_id: int | None = None
    message_id: int | None = None
    unshown_changes: int = 0
    guild_id: int | None = None
    version: int = 0  # of what the card should show
    quiet: bool = False  # the friend is not pinged before they join
    carried: bool = False  # the challenger's attempt is a game that they had played already
    rematch_of: int | None = None
    level: Level | None = None
    setup: str = ""  # as in `Game`
    language: str = ""  # of whoever posted its card
    counted_to: int | None = None  # once it has ended, entrants with higher ids have yet to get their totals
    zone: str = UTC  # of a daily's day
    rules: Rules = Rules.UNLIMITED
    par: int = 0  # as in `SavedGame`
    # How `whole` is stored. A match's deals each have all its ids, and the later ones its card's too.
    deal_ids: tuple[int, ...] = ()
    match_id: int | None = None
    # How often a duel's challenger has come ahead of its friend, behind, and level.
    record: tuple[int, ...] = ()
    nudges: int = 1  # the pings that are left for someone who is not playing it
    edition: int = _EDITION  # the stored version under which it began
    is_mute: bool = False  # the bot may not post in its channel
    friend_can_view: bool = True  # its channel

    @property
    def has_older_rules(self) -> bool:
        """Whether it began when one move gave a day's points, and a challenger could cancel after playing."""
        return self.edition < _EDITION

    @property
    def whole(self) -> Whole:
        return Whole(self.deal_ids or (self.id,))

    @property
    def card_id(self) -> int:
        return self.whole.card_id

    @property
    def deals(self) -> int:
        return len(self.whole.deal_ids)

    @property
    def game(self) -> Game:
        return Game(self.variant, self.seed, setup=self.setup)

    @property
    def is_puzzle(self) -> bool:
        return bool(self.setup) or self.kind == ContestKind.PUZZLE

    def is_a_person(self, player_id: int) -> bool:
        """Whether an entrant is neither the bot nor someone forgotten, whose id is negative."""
        return player_id > 0 and not (self.against_bot and player_id == self.friend_id)

    def is_live(self, now: float) -> bool:
        return self.state == ContestState.OPEN and now < self.deadline


class Headway(NamedTuple):
    """How far one entrant is in a whole challenge."""

    player_id: int
    name: str
    deals_done: int


class Turnout(NamedTuple):
    """Who has joined a challenge, as far as its open card tells."""

    earliest: Sequence[Headway] = ()
    entrants: int = 0
    finishers: int = 0


class DayOutcome(NamedTuple):
    """How a player's day stands, once they have ended its deal or its puzzle."""

    place: int = 0  # among those of the server who have finished
    finished: int = 0
    points: int = 0
    # What they have yet to do.
    deal: Variant | None = None
    puzzle: bool = False


@dataclass(frozen=True)
class Table:
    """A game with all that is needed to judge a move on it and to show it."""

    saved: SavedGame
    player: Player
    contest: Contest | None
    now: float
    has_news: bool = False
    entries: Sequence[SavedGame] = ()  # the attempts at its challenge of which an ended one must speak
    wanted_level: Level | None = None  # on a table just dealt: what was asked for
    is_confined: bool = False  # it is being shown where the server allows no public table
    server: Server | None = None  # where it is being shown
    day: DayOutcome | None = None
    shared: Sharing | None = None
    best_before: int | None = None  # on a table just changed: the most cards that it had had home
    has_secret_source: bool = True  # the contest that it goes on from, if any, hides its seed

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def in_live_contest(self) -> bool:
        return self.contest is not None and self.contest.is_live(self.now)

    @property
    def private_until(self) -> int:
        """The close of the live contest that this game is an attempt at, or goes on from."""
        if self.contest and self.in_live_contest:
            return self.contest.deadline
        return self.saved.secret_until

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
    def is_proven_dead(self) -> bool:
        return self.saved.dead_from > 0

    @property
    def is_sealed(self) -> bool:
        """Whether this is an attempt at a contest that is over, which nothing may change."""
        return self.contest is not None and (self.saved.state != GameState.OPEN or not self.in_live_contest)

    @property
    def has_ended(self) -> bool:
        return self.saved.state != GameState.OPEN or self.is_sealed


@dataclass(frozen=True)
class Career:
    """One player's results in one variant. A deal counts once, however often it is played."""

    variant: Variant
    games: int = 0
    wins: int = 0
    helped_wins: int = 0
    streak: int = 0
    best_streak: int = 0
    best_home: int = 0
    fewest_moves: int | None = None


class BoardLine(NamedTuple):
    """One player's results in one server and period. A harder win outranks any number of easier ones."""

    name: str
    wins: int
    helped_wins: int
    best_home: int
    hard_wins: int = 0
    medium_wins: int = 0
    hard_helped: int = 0


class PuzzleCareer(NamedTuple):
    """One player's puzzles, which are no part of their games."""

    played: int = 0
    solved: int = 0
    helped: int = 0  # of those solved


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
