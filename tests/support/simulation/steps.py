"""The people and places of a run, and all that can happen in one, as plain values."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Who(NamedTuple):
    id: int
    locale: str = "en-US"
    manages: int | None = None


class Place(NamedTuple):
    channel_id: int
    guild_id: int | None


# The ids are long, and the names are in no sentence, so that a search for either finds nothing else.
PEOPLE = {
    "Anouk": Who(9_100_000_000_001, manages=500),
    "Bjorn": Who(9_100_000_000_002, manages=600),
    "Cyrus": Who(9_100_000_000_003),
    "Dagny": Who(9_100_000_000_004, "de"),
    "Emeka": Who(9_100_000_000_005),
    "Farid": Who(9_100_000_000_006, "fr"),
}
PLACES = {
    "#games": Place(501, 500),
    "#chat": Place(502, 500),
    "#abroad": Place(601, 600),
    "a DM": Place(77, None),
}
BOT = "the bot"
ROLE_ID = 7


@dataclass(frozen=True)
class Slash:
    """An option that takes a user or a channel is given its name here."""

    who: str
    where: str
    command: str
    options: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Press:
    """A button or menu option that the person has seen: the latest with this route, or one further `back`."""

    who: str
    route: str  # its name, or all of it
    back: int = 0
    changed: tuple[int, str] | None = None  # which number in it is replaced, and by what
    is_late: bool = False  # Discord sends the message as it was before its last edit
    value: str = ""  # for a form, or the place or role for a picker


@dataclass(frozen=True)
class PlayWell:
    """Type so many more moves of a line that wins the person's current game. Below 0, all but so many."""

    who: str
    where: str
    moves: int = 999


@dataclass(frozen=True)
class Wait:
    """The clock jumps, and the bot does its chores."""

    seconds: int


@dataclass(frozen=True)
class Trouble:
    """Discord fails the next few requests that fit a pattern."""

    request: str
    status: int
    code: int = 0
    times: int = 1
    hangs_up: bool = False


@dataclass(frozen=True)
class Delete:
    """A moderator deletes a public message: the latest, or one further `back`."""

    back: int


@dataclass(frozen=True)
class Restart:
    """The bot stops and starts, and forgets all that is not stored."""


@dataclass(frozen=True)
class Outage:
    """The bot is down for so long."""

    seconds: int


Step = Outage | Slash | Press | PlayWell | Wait | Trouble | Delete | Restart
