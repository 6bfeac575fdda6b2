"""One deal that several people play once each."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.model.server import UTC
from engine.coach.levels import Level
from engine.game import Game
from engine.variants import Variant

_EDITION = 4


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
