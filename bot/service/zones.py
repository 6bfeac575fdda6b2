"""Finds the time zone that a manager means."""

import re
from collections import Counter
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import Refusal
from bot.languages import city_of, folded
from bot.servers import UTC
from bot.service.zone_names import offset_at, people_by_zone, winter_offset, zones_by_name
from engine.errors import quote
from engine.phrases import current_language, phrase
from engine.typed import tidy

_AREAS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?::?([0-9]{2}))?")

_FIRST = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/Mexico_City", "America/New_York"),
    *("America/Sao_Paulo", "Europe/London", "Europe/Berlin", "Europe/Paris", "Europe/Madrid", "Africa/Lagos"),
    *("Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland", UTC),
)


def find_zone(typed: str) -> str:
    """The zone that a text names. It is refused if it names none, or several with different clocks."""
    typed = typed.partition("(")[0]
    if zone := _named_exactly(typed):
        return zone
    meant = _meant_by(typed)
    if len({winter_offset(zone) for zone in meant}) == 1:
        return meant[0]
    if meant:
        raise Refusal(
            phrase(
                "{text} has more than one time zone, such as those of {cities}. Choose yours from the list.",
                text=quote(typed),
                cities=[city_of(zone) for zone in meant[:3]],
            )
        )
    raise Refusal(
        phrase(
            "I know no time zone called {text}. Type a large city near you and choose it from the list, "
            "or give a name such as Europe/Berlin.",
            text=quote(typed),
        )
    )


def zones_like(typed: str, now: float = 0) -> list[str]:
    """Suggestions, the likeliest first. If nothing fits, they are the commonest zones."""
    exact = _named_exactly(typed)
    found = [exact] if exact else []
    found += _meant_by(typed)
    if (offset := _offset_in(typed)) is not None:
        found += [zone for zone, _ in people_by_zone().most_common() if offset_at(zone, now) == offset]
    elif wanted := folded(typed):
        found += _beginning_with(wanted)
    return [*dict.fromkeys(found or _FIRST)]


def time_in(zone: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"


def _named_exactly(typed: str) -> str | None:
    """By its IANA name, by the city in that name, or by a whole number of hours from UTC."""
    if (offset := _offset_in(typed)) is not None:
        # The signs of these names are the opposite of everyone else's.
        fixed = f"Etc/GMT{-offset / 3600:+g}" if offset else UTC
        return fixed if fixed in _zones() else None
    return _exact_names(current_language().code).get(folded(typed))


def _meant_by(typed: str) -> list[str]:
    """The zones of the places and clocks with just this name: the commonest, and then by population."""
    if (offset := _offset_in(typed)) is not None:
        return [zone for zone, _ in people_by_zone().most_common() if winter_offset(zone) == offset][:1]
    names = zones_by_name(current_language().code)
    # Such as "Boston, MA".
    zones = names.get(folded(typed)) or names.get(folded(typed.partition(",")[0])) or Counter()
    return sorted(zones, key=lambda zone: (zone not in _FIRST, -zones[zone]))


def _beginning_with(wanted: str) -> list[str]:
    people = Counter[str]()
    for name, zones in zones_by_name(current_language().code).items():
        if name.startswith(wanted):
            people |= zones
    exact = _exact_names(current_language().code)
    others = [zone for name, zone in exact.items() if name.startswith(wanted) or f" {wanted}" in name]
    return [zone for zone, _ in people.most_common()] + others


def _offset_in(typed: str) -> int | None:
    """In seconds, for a text such as UTC+2 or -03:30."""
    match = _OFFSET.fullmatch(tidy(typed).replace(" ", ""))
    if not match:
        return None
    sign, hours, minutes = match.groups()
    seconds = int(hours) * 3600 + int(minutes or 0) * 60
    return -seconds if sign == "-" else seconds


@cache
def _exact_names(_language: str) -> dict[str, str]:
    names = {folded(zone): zone for zone in _zones()}
    for zone in _cities():
        names.setdefault(folded(zone.rpartition("/")[2]), zone)
        names.setdefault(folded(city_of(zone)), zone)
    return names


@cache
def _zones() -> list[str]:
    return [UTC, *sorted(zone for zone in available_timezones() if "/" in zone)]


@cache
def _cities() -> list[str]:
    return [*dict.fromkeys([*_FIRST, *(zone for zone in _zones() if zone.startswith(_AREAS))])]
