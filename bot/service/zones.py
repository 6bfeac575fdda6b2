"""Finds a time zone by its IANA name or by its city."""

from functools import cache
from zoneinfo import available_timezones

from bot.errors import Refusal
from bot.languages import city_of, folded
from bot.servers import UTC
from engine.errors import quote
from engine.phrases import phrase

_AREAS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_FIRST = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/Mexico_City", "America/New_York"),
    *("America/Sao_Paulo", "Europe/London", "Europe/Berlin", "Europe/Paris", "Europe/Madrid", "Africa/Lagos"),
    *("Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland", UTC),
)


def find_zone(typed: str) -> str:
    """Abbreviations such as EST are refused, because they say nothing about summer time."""
    wanted = folded(typed.partition("(")[0])
    named = (zone for zone in _zones() if folded(zone) == wanted)
    by_city = (zone for zone in _cities() if wanted in _names_of(zone))
    if zone := next(named, None) or next(by_city, None):
        return zone
    raise Refusal(
        phrase(
            "I know no time zone called {text}. Type a large city near you and choose it from the list, "
            "or give a name such as Europe/Berlin.",
            text=quote(typed),
        )
    )


def zones_like(typed: str) -> list[str]:
    """Those whose city begins so come first."""
    if not (wanted := folded(typed)):
        return [*_FIRST]
    found = [zone for zone in _cities() if any(wanted in name for name in (folded(zone), *_names_of(zone)))]
    return sorted(found, key=lambda zone: not any(name.startswith(wanted) for name in _names_of(zone)))


def _names_of(zone: str) -> tuple[str, str]:
    return folded(zone.rpartition("/")[2]), folded(city_of(zone))


@cache
def _zones() -> list[str]:
    return [UTC, *sorted(zone for zone in available_timezones() if "/" in zone)]


@cache
def _cities() -> list[str]:
    return [*dict.fromkeys([*_FIRST, *(zone for zone in _zones() if zone.startswith(_AREAS))])]
