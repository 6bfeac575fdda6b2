"""What is stored about a server, as plain values."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from engine.variants import VARIANTS, Variant


@dataclass(frozen=True)
class Server:
    """What a server's managers have chosen, and how its last daily post went."""

    guild_id: int
    public_channels: tuple[int, ...] = ()  # with none named, tables are public everywhere
    hour: int = 0  # of the daily post, UTC
    only_variant: Variant | None = None
    role_id: int | None = None
    failed_on: date | None = None
    failure: int = 0  # Discord's error code, or the HTTP status, or 0 if there was no answer
    language: str = ""  # outranks the next
    locale: str = ""  # the server's language in Discord, as last seen

    @property
    def variants(self) -> list[Variant]:
        return [self.only_variant] if self.only_variant else [*VARIANTS.values()]

    def confines(self, *channel_ids: int | None) -> bool:
        """Whether tables must be private here. For a thread, give its channel too."""
        return bool(self.public_channels) and not set(channel_ids) & set(self.public_channels)


class Named(NamedTuple):
    """Someone on a server's boards, or taken off them."""

    player_id: int
    name: str


class Activity(NamedTuple):
    """A server's week."""

    players: int
    games: int
