"""Arguments of phrases that each display writes in its own way."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal


@dataclass(frozen=True)
class Moment:
    """A time, in one of Discord's styles: with its date, as "in 3 days", or as the time of day."""

    timestamp: int
    style: Literal["f", "R", "t"] = "f"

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
