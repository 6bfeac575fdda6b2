"""A table that a whole channel plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Together(StrEnum):
    """Who may move at a shared table."""

    ANYONE = "anyone"
    RELAY = "relay"  # anyone, but only a few times in a row


@dataclass(frozen=True)
class Participant:
    """Someone who has been at a shared table. Its log names them by `id`, which outlives their name."""

    id: int
    player_id: int
    name: str
    handle: str = ""  # as in `Actor`
    has_moved: bool = False
    # The table as the bot last showed it to them.
    seen_revision: int = -1
    seen_at: int = 0


class ChannelRecord(NamedTuple):
    """A channel's shared games, up to one that has ended."""

    games: int
    wins: int
    fewest_moves: int | None


@dataclass(frozen=True)
class Sharing:
    """All that a shared table has besides its game.

    `participants`, `is_excluded` and `record` are not stored with it.
    """

    channel_id: int
    mode: Together
    secret: bool
    language: str
    is_reachable: bool  # the bot can edit its message by itself
    guild_id: int | None = None
    dealer: int = 0
    authors: tuple[int, ...] = ()  # who made each action, done or undone
    run_from: int = 0  # a relay counts no action before this one
    last_by: int = 0
    participants: Sequence[Participant] = ()
    is_excluded: bool = False  # whoever is asking is off the server's boards
    record: ChannelRecord | None = None
    caretaker: int = 0  # who ended a quiet day, and has had the table to themselves since
    for_help: bool = False  # its dealer opened a game of their own to the channel
    is_replaced: bool = False  # by a new table, after it had stood idle

    def participant(self, player_id: int) -> Participant | None:
        return next((each for each in self.participants if each.player_id == player_id), None)

    def name_of(self, author: int) -> str:
        """Empty for someone who has been forgotten."""
        return next((each.name for each in self.participants if each.id == author), "")
