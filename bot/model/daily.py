"""A server's day of dailies, and what its league counts."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.model.server import UTC
from engine.variants import BATSFORD, Variant

REMINDED_DAYS = 7  # after someone last asked, or played
# Discord would ping 100, but their mentions would take over half of a post's characters.
MOST_REMINDED = 50


class LeagueLine(NamedTuple):
    """One player's week in one server."""

    name: str
    stars: int
    spare: int = 0  # the stars of the days that do not count, which break a tie
    handle: str = ""  # for a picture that cannot draw the name


@dataclass(frozen=True)
class ServerDay:
    """One server's day of dailies, and its post."""

    guild_id: int
    day: date
    played: bool = False
    final: bool = False
    streak: int = 0  # days running on which someone here played; known once the day is final
    channel_id: int | None = None
    message_id: int | None = None
    edited_at: int = 0
    refused: bool = False
    zone: str = UTC
    variant: Variant = BATSFORD  # the one that scores
    final_at: int = 0


class Entry(NamedTuple):
    """An attempt at a daily, in one of the servers where it was opened."""

    guild_id: int
    name: str
    stars: int  # those that it has given there so far


class PlayedDay(NamedTuple):
    """An attempt at a daily in which a move was made, and the streak that it brought its player to."""

    game_id: int
    day: date
    zone: str
    streak: int


class DayOutcome(NamedTuple):
    """How a player's day stands, once they have ended its deal or its puzzle."""

    place: int = 0  # among those of the server who have finished
    finished: int = 0
    stars: int = 0
    # What they have yet to do.
    deal: Variant | None = None
    puzzle: bool = False
