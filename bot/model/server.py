"""What is stored about a server, as plain values."""

from dataclasses import dataclass
from datetime import date
from enum import IntFlag, auto
from typing import NamedTuple

from engine.variants import BATSFORD, VARIANTS, Variant

UTC = "UTC"


class Settled(IntFlag):
    """What needs no default any more in a server. They are stored as one number, so new ones go last."""

    HOUR = auto()
    VARIANTS = auto()
    WELCOME = auto()  # a manager has been told of /setup
    ZONE = auto()


@dataclass(frozen=True)
class Server:
    """What a server's managers have chosen, and how its last daily post went."""

    guild_id: int
    public_channels: tuple[int, ...] = ()  # with none named, tables are public everywhere
    hour: int = 0  # of the daily post
    only_variant: Variant | None = None
    role_id: int | None = None
    failed_on: date | None = None
    failure: int = 0  # Discord's error code, or the HTTP status, or 0 if there was no answer
    language: str = ""  # outranks the next
    locale: str = ""  # the server's language in Discord, as last seen
    poster_language: str = ""  # of whoever set the daily posts up
    zone: str = UTC
    league_variant: Variant = BATSFORD  # scores where both are posted
    # The last day that had begun when one of those was changed. It keeps what it had.
    held_day: date | None = None
    held_zone: str = UTC
    held_variant: Variant = BATSFORD
    settled: int = 0
    # Any process may change these two, so read them from the database and not from a remembered copy.
    daily_channel_id: int | None = None
    posted_on: date | None = None  # the day of the last post, if it has ever had a channel

    @property
    def has_a_zone(self) -> bool:
        return self.zone != UTC or Settled.ZONE in Settled(self.settled)

    @property
    def variants(self) -> list[Variant]:
        if self.only_variant:
            return [self.only_variant]
        return [*VARIANTS.values()]

    def scoring_on(self, day: date) -> Variant:
        is_held = self.held_day and day <= self.held_day
        if is_held:
            return self.held_variant
        return self.only_variant or self.league_variant

    def speaks(self, poster: str = "") -> str:
        """The language of a shared message. Discord says en-US for every server that cannot choose."""
        return self.language or self.locale.removeprefix("en-US") or poster or self.poster_language

    def confines(self, *channel_ids: int | None) -> bool:
        """Whether tables must be private here. For a thread, give its channel too."""
        return bool(self.public_channels) and not set(channel_ids) & set(self.public_channels)


class Named(NamedTuple):
    """Someone on a server's boards, or taken off them."""

    player_id: int
    name: str


class Findings(NamedTuple):
    """What Discord says is wrong with a server's choices."""

    gone: frozenset[int] = frozenset()  # channels and roles
    is_role_silent: bool = False  # the bot may not mention it


class Activity(NamedTuple):
    """A server's week."""

    players: int
    games: int
