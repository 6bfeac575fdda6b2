"""Days and weeks, in each server's own time zone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.model.outage import Outage
from bot.model.server import UTC, Server

DAY_SECONDS = 86_400
# A daily begun before midnight may be finished after it.
GRACE_SECONDS = 2 * 3600


@dataclass(frozen=True)
class Calendar:
    """Says what day it is, and when each day ends.

    After a change of zone, the days up to `held_day` keep the old one, and no date comes twice.
    """

    zone: str = UTC
    held_day: date | None = None
    held_zone: str = UTC

    @classmethod
    def of(cls, server: Server | None) -> "Calendar":
        if server:
            return cls(server.zone, server.held_day, server.held_zone)
        return cls()

    def zone_on(self, day: date) -> str:
        if self.held_day and day <= self.held_day:
            return self.held_zone
        return self.zone

    def day_of(self, timestamp: float) -> date:
        day = datetime.fromtimestamp(timestamp, ZoneInfo(self.zone)).date()
        if not self.held_day:
            return day
        if timestamp < self.end_of(self.held_day):
            return self.held_day
        return max(day, self.held_day + timedelta(1))

    def time_of(self, day: date, hour: int) -> int:
        return int(datetime.combine(day, time(hour), ZoneInfo(self.zone_on(day))).timestamp())

    def end_of(self, day: date) -> int:
        return Calendar(self.zone_on(day)).time_of(day + timedelta(1), 0)

    def final_at(self, day: date) -> int:
        return self.end_of(day) + GRACE_SECONDS

    def served_day_before(self, day: date, outages: Sequence[Outage]) -> date:
        """The last day before this one on which the bot ran."""
        day -= timedelta(1)
        while any(each.began <= self.time_of(day, 0) and self.end_of(day) <= each.ended for each in outages):
            day -= timedelta(1)
        return day


def follows(day: date, zone: str, earlier: date, earlier_zone: str, outages: Sequence[Outage]) -> bool:
    """Whether no whole day that could be played lies between the two. Across zones, they can be two apart."""
    reached = Calendar(zone).day_of(Calendar(earlier_zone).end_of(earlier) - 1)
    return Calendar(zone).served_day_before(day, outages) <= max(earlier, reached)


def week_of(day: date) -> date:
    """Its Monday."""
    return day - timedelta(day.weekday())


def week_end(day: date) -> date:
    """Its Sunday."""
    return week_of(day) + timedelta(6)
