"""Days and weeks."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from typing_extensions import deprecated

DAY_SECONDS = 86_400
# A daily begun before midnight may be finished after it.
GRACE_SECONDS = 2 * 3600


@dataclass(frozen=True)
class Calendar:
    """Says what day it is, and when each day ends."""

    def day_of(self, timestamp: float) -> date:
        return datetime.fromtimestamp(timestamp, UTC).date()

    def hour_of(self, timestamp: float) -> int:
        return datetime.fromtimestamp(timestamp, UTC).hour

    def end_of(self, day: date) -> int:
        return int(datetime.combine(day + timedelta(1), time(), UTC).timestamp())

    def final_at(self, day: date) -> int:
        return self.end_of(day) + GRACE_SECONDS


@deprecated("Use Calendar.day_of.")
def day_of(timestamp: float) -> date:
    return Calendar().day_of(timestamp)


@deprecated("Use Calendar.end_of.")
def day_end(day: date) -> int:
    return Calendar().end_of(day)


def week_of(day: date) -> date:
    """Its Monday."""
    return day - timedelta(day.weekday())


def week_end(day: date) -> date:
    """Its Sunday."""
    return week_of(day) + timedelta(6)
