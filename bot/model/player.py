"""A person, and what is stored about them as a player."""

from dataclasses import dataclass
from datetime import date
from enum import IntFlag, StrEnum, auto
from typing import NamedTuple

from bot.model.parties import Person
from bot.model.server import UTC
from engine.coach.levels import Level
from engine.variants import BATSFORD, Variant


class Display(StrEnum):
    """How a player's tables are shown."""

    STANDARD = "standard"
    HIGH_CONTRAST = "high-contrast"
    TEXT = "text"
    FOUR_COLOUR = "four-colour"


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
    BLUE_BUTTON = auto()


class Actor(NamedTuple):
    """Who is asking, by the name that they have where they ask."""

    id: int
    name: str
    guild_id: int | None = None
    channel_id: int | None = None
    is_manager: bool = False
    handle: str = ""  # their account's own name, for where the other is unreadable or not theirs alone
    # What the bot may do by itself in their channel.
    bot_can_edit: bool = False
    bot_can_post: bool = False

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.handle)


# For what the clock does in a player's place.
NOBODY = Actor(0, "")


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
