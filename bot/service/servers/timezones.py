"""Finds the time zone that a manager means."""

import re
from collections import Counter
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import Refusal
from bot.i18n import city_of, folded
from bot.model.server import UTC
from bot.service.servers.timezone_names import (
    offset_at,
    people_by_zone,
    state_parts,
    winter_offset,
    zones_by_name,
    zones_of_country,
)
from engine.errors import quote
from engine.notation.parser import tidy
from engine.phrases import current_language, phrase

_AREAS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?::?([0-9]{2}))?")

_FIRST = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/Mexico_City", "America/New_York"),
    *("America/Sao_Paulo", "Europe/London", "Europe/Berlin", "Europe/Paris", "Europe/Madrid", "Africa/Lagos"),
    *("Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland", UTC),
)


def find_zone(typed: str) -> str:
    """The zone that a text names. It is refused if it names none, or several with different clocks."""
    typed = _without_remark(typed)
    if zone := _named_exactly(typed):
        return zone
    meant = _meant_by(typed)
    if len({winter_offset(zone) for zone in meant}) == 1 and not _is_misplaced(typed):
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
    """Suggestions, the likeliest first. Until something is typed, they are the commonest zones."""
    typed = _without_remark(typed)
    if not typed:
        return [*_FIRST]
    exact = _named_exactly(typed)
    found = [exact] if exact else []
    found += _meant_by(typed)
    if (offset := _offset_in(typed)) is not None:
        found += [zone for zone, _ in people_by_zone().most_common() if offset_at(zone, now) == offset]
    elif len(places := _places(typed)) == 1:
        found += _beginning_with(places[0])
    elif len(places) == 2 and not found:
        found += _in_regions_beginning_with(*places)
    return [*dict.fromkeys(found)]


def zone_name(zone: str) -> str:
    """Its city, unless that would be read as another zone: Discord may send a label in place of its value."""
    city = city_of(zone)
    return city if _named_exactly(_without_remark(city)) == zone else zone


def time_in(zone: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"


def _without_remark(typed: str) -> str:
    """Such as the time in a suggestion's label."""
    return re.split("[(·]", typed)[0].strip()


def _places(typed: str) -> list[str]:
    """A place, and then whatever it is said to lie in."""
    return [*filter(None, map(folded, typed.split(",")))]


def _named_exactly(typed: str) -> str | None:
    """By its IANA name, by the city in that name, or by a whole number of hours from UTC."""
    if (offset := _offset_in(typed)) is not None:
        # The signs of these names are the opposite of everyone else's.
        fixed = f"Etc/GMT{-offset / 3600:+g}" if offset else UTC
        return fixed if fixed in _zones() else None
    return _exact_names(current_language().code).get(folded(typed))


def _meant_by(typed: str) -> list[str]:
    """The zones of the places and clocks with just this name, the likeliest first."""
    if (offset := _offset_in(typed)) is not None:
        return [zone for zone, _ in people_by_zone().most_common() if winter_offset(zone) == offset][:1]
    match _places(typed):
        case [name]:
            return _called(name)
        case [town, region, *wider]:
            return [
                zone for zone in _may_lie_in(town, region) if all(zone in _of_region(each) for each in wider)
            ]
    return []


def _called(name: str) -> list[str]:
    people = zones_by_name(current_language().code).get(name, Counter())
    zones = sorted(people, key=lambda zone: (zone not in _FIRST, -people[zone]))
    zones += [part.zone for part in state_parts() if part.state == name]
    return [*dict.fromkeys(zones)]


def _of_region(region: str) -> list[str]:
    """Two letters may stand for both a state and a country, as CA does."""
    states = [part.zone for part in state_parts() if part.code == region]
    return [*dict.fromkeys([*states, *_called(region), *zones_of_country(region)])]


def _of_town(town: str, region: str) -> list[str]:
    state = [part for part in state_parts() if region in (part.code, part.state)]
    elsewhere = set(_of_region(region)) - {part.zone for part in state}
    found = [
        part.zone
        for part in state_parts()
        if town in part.towns and (part in state or part.zone in elsewhere)
    ]
    found += [zone for zone in _called(town) if zone in elsewhere]
    return [*dict.fromkeys(found)]


def _may_lie_in(town: str, region: str) -> list[str]:
    """A town that is not known there may be a small one, or the code may be another country's, as WA is."""
    if found := _of_town(town, region):
        return found
    is_code = zones_of_country(region) or any(part.code == region for part in state_parts())
    namesakes = _called(town) if is_code else []
    return [*dict.fromkeys([*namesakes, *_of_region(region)])]


def _is_misplaced(typed: str) -> bool:
    """Whether it names a known town, and a code for somewhere else."""
    match _places(typed):
        case [town, region]:
            return not set(_may_lie_in(town, region)) <= set(_of_region(region))
    return False


def _beginning_with(wanted: str) -> list[str]:
    people = Counter[str]()
    for name, zones in zones_by_name(current_language().code).items():
        if name.startswith(wanted):
            people |= zones
    exact = _exact_names(current_language().code)
    others = [zone for name, zone in exact.items() if name.startswith(wanted) or f" {wanted}" in name]
    states = [part.zone for part in state_parts() if part.state.startswith(wanted)]
    return [zone for zone, _ in people.most_common()] + states + others


def _in_regions_beginning_with(town: str, wanted: str) -> list[str]:
    """For a state or a country that is still being typed."""
    states = [part for part in state_parts() if part.state.startswith(wanted)]
    regions = _beginning_with(wanted)
    return [
        *(part.zone for part in states if town in part.towns),
        *(zone for zone in _called(town) if zone in regions),
        *(part.zone for part in states),
    ]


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
