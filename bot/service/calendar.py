"""Days and weeks, which run by UTC everywhere."""

from datetime import UTC, date, datetime, time, timedelta

DAY_SECONDS = 86_400
# A daily begun before midnight may be finished after it.
GRACE_SECONDS = 2 * 3600


def day_of(timestamp: float) -> date:
    return datetime.fromtimestamp(timestamp, UTC).date()


def day_end(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp()) + DAY_SECONDS


def week_of(day: date) -> date:
    """Its Monday."""
    return day - timedelta(day.weekday())


def week_end(day: date) -> date:
    """Its Sunday."""
    return week_of(day) + timedelta(6)
