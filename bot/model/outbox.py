"""Errands: what the bot owes to a channel, stored until it is done."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class Task(StrEnum):
    """What an errand does. Five are about a challenge, three about a server's day, and one a shared table."""

    CARD = "card"
    YOUR_GO = "your-go"
    REMINDER = "reminder"
    RESULT = "result"
    BEATEN = "beaten"
    POST = "post"
    REFILL = "refill"
    RECAP = "recap"  # the week's champion
    TABLE = "table"


@dataclass(frozen=True)
class Errand:
    """One message to post or edit. Asking for the same one again only raises its version."""

    task: Task
    due: int
    contest_id: int | None = None
    guild_id: int | None = None
    day: date | None = None
    channel_id: int | None = None
    seen_by: int | None = None  # the player who has this news on their screen already
    tries: int = 0
    version: int = 0
    game_id: int | None = None

    @property
    def name(self) -> str:
        """Its task and what it is about, such as "card:12" or "post:500:2026-03-10"."""
        subject = (self.contest_id, self.game_id, self.guild_id, self.day)
        return ":".join([self.task, *(str(part) for part in subject if part)])
