"""Arguments of phrases that each display writes in its own way."""

from dataclasses import dataclass
from datetime import UTC, datetime


@dataclass(frozen=True)
class Moment:
    """A time, to be given as a date or, if `relative`, as "in 3 days"."""

    timestamp: int
    relative: bool = False

    def __str__(self) -> str:
        return f"{datetime.fromtimestamp(self.timestamp, UTC):%Y-%m-%d %H:%M} UTC"


@dataclass(frozen=True)
class ChannelLink:
    """A channel, to be given as a link."""

    id: int

    def __str__(self) -> str:
        return f"<#{self.id}>"


@dataclass(frozen=True)
class Name:
    """What a player calls themselves, which must never act as markup."""

    text: str

    def __str__(self) -> str:
        return self.text
