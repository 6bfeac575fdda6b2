"""One deal that several people play once each."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.model.game import Deal


class ContestKind(StrEnum):
    """The stored name of a kind of contest."""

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


class DailyDay(NamedTuple):
    """The day of a daily, in its time zone."""

    day: date
    zone: str


class ChallengeDeal(NamedTuple):
    """The challenge of which a contest is one deal."""

    challenge_id: int


@dataclass(frozen=True)
class Contest:
    """One deal that several people play once each."""

    id: int
    host: DailyDay | ChallengeDeal
    deal: Deal
    kind: ContestKind
    secret: bool
    deadline: int
    rules: Rules
    strict: bool = False
    state: ContestState = ContestState.OPEN
    bot_log: str | None = None
    counted_to: int | None = None  # once it has ended, entrants with higher ids have yet to get their totals

    @property
    def day(self) -> date | None:
        return self.host.day if isinstance(self.host, DailyDay) else None

    @property
    def daily(self) -> DailyDay:
        """For code that only dailies reach."""
        assert isinstance(self.host, DailyDay)
        return self.host

    @property
    def is_puzzle(self) -> bool:
        return self.deal.is_puzzle or self.kind == ContestKind.PUZZLE

    def is_live(self, now: float) -> bool:
        return self.state == ContestState.OPEN and now < self.deadline
