"""Jobs: what the bot owes to a channel, stored until it is done."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple


class Task(StrEnum):
    """What a job does."""

    CHALLENGE_POST = "card"
    YOUR_GO = "your-go"
    REMINDER = "reminder"
    RESULT = "result"
    BEATEN = "beaten"
    DAILY_POST = "post"
    REFILL = "refill"
    RECAP = "recap"  # the week's champion
    TABLE = "table"


@dataclass(frozen=True)
class ChallengeJob:
    """A challenge's post, or one of its notices."""

    task: Task
    challenge_id: int

    @property
    def name(self) -> str:
        return f"{self.task}:{self.challenge_id}"


@dataclass(frozen=True)
class DayJob:
    """A server's daily post, an edit of it, or its week's champion."""

    task: Task
    guild_id: int
    day: date
    channel_id: int

    @property
    def name(self) -> str:
        return f"{self.task}:{self.guild_id}:{self.day}"


@dataclass(frozen=True)
class TableJob:
    """An edit of a shared table."""

    game_id: int
    channel_id: int
    task = Task.TABLE

    @property
    def name(self) -> str:
        return f"{self.task}:{self.game_id}"


Job = ChallengeJob | DayJob | TableJob


class Queued(NamedTuple):
    """A job in the outbox. Asking for the same one again only raises its version."""

    job: Job
    name: str
    due: int
    tries: int
    version: int
