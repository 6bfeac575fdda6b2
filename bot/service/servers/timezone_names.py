"""All that a time zone may be called: by the places in it, its clock and its abbreviations."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from bot.i18n import city_of, folded
from engine.phrases import ENGLISH

# Countries' names that Babel lacks.
_ALSO_CALLED = {
    "GB": ("uk", "england", "scotland", "wales", "britain", "great britain"),
    "US": ("us", "usa", "america"),
    "AE": ("uae",),
    "NL": ("holland",),
    "NZ": ("nz",),
    "KR": ("korea",),
    "TR": ("turkey",),
    "CZ": ("czech republic",),
}
# Any year will do to ask for a zone's two clocks.
_SEASONS = (datetime.fromisoformat("2026-01-15"), datetime.fromisoformat("2026-07-15"))


class StatePart(NamedTuple):
    """As much of a state of the US as lies in one zone. Its names are folded."""

    code: str
    state: str
    zone: str
    towns: list[str]


@cache
def state_parts() -> list[StatePart]:
    """Each state's most populous part comes first."""
    rows = (line.split(";") for line in _lines("states.txt"))
    return [
        StatePart(folded(code), folded(state), zone, towns.split(",")) for code, state, zone, towns in rows
    ]


def zones_of_country(code: str) -> list[str]:
    return [zone for (country, zone), _ in _people_by_country().most_common() if country == code.upper()]


@cache
def zones_by_name(language: str) -> dict[str, Counter[str]]:
    """For each folded name, the zones that it may mean, and how many people live there."""
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)
    locales = [Locale.parse(code) for code in {ENGLISH.code, language}]
    for (country, zone), people in _people_by_country().items():
        for name in {*map(folded, _wider_names(country, zone, locales))}:
            found[name][zone] += people
    for _, zone, people, names in _cities():
        for name in names:
            found[name][zone] += people
    return {name: zones for name, zones in found.items() if name}


@cache
def people_by_zone() -> Counter[str]:
    people = Counter[str]()
    for (_, zone), number in _people_by_country().items():
        people[zone] += number
    return people


def offset_at(zone: str, moment: float) -> float:
    """From UTC, in seconds."""
    offset = datetime.fromtimestamp(moment, ZoneInfo(zone)).utcoffset()
    return offset.total_seconds() if offset else 0


def winter_offset(zone: str) -> float:
    """Zones that share it differ at most in their summer time."""
    return min(offset_at(zone, day.timestamp()) for day in _SEASONS)


def _wider_names(country: str, zone: str, locales: list[Locale]) -> Iterator[str]:
    yield city_of(zone)
    yield from _ALSO_CALLED.get(country, ())
    abbreviations = (ZoneInfo(zone).tzname(day) or "" for day in _SEASONS)
    yield from filter(str.isalpha, abbreviations)
    # Babel knows some zones only by an older name.
    clock = get_global("meta_zones").get(get_global("zone_aliases").get(zone, zone))
    for locale in locales:
        yield locale.territories.get(country, country)
        for names in locale.meta_zones.get(clock, {}).values():
            for name in names.values():
                yield name
                yield name.removesuffix(" Time")


@cache
def _people_by_country() -> Counter[tuple[str, str]]:
    people = Counter[tuple[str, str]]()
    for country, zone, number, _ in _cities():
        people[country, zone] += number
    return people


@cache
def _cities() -> list[tuple[str, str, int, list[str]]]:
    rows = (line.split(" ", 3) for line in _lines("cities.txt"))
    return [(country, zone, int(people), names.split(",")) for country, zone, people, names in rows]


def _lines(file: str) -> list[str]:
    lines = (files(__package__) / file).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]
