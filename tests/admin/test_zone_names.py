from datetime import UTC, datetime
from zoneinfo import available_timezones

import pytest

from bot.chat.admin.messages import zone_label
from bot.errors import Refusal
from bot.i18n import CODES, city_of, in_language
from bot.service.servers.timezones import find_zone, zones_like

NOW = datetime(2026, 7, 1, tzinfo=UTC).timestamp()
ONE_MEANING = {
    "America/New_York": [
        "Boston",
        "boston, MA",
        "Eastern",
        "EST",
        "edt",
        "Eastern Time",
        "Portland, Maine",
        "Portland, ME, USA",
        "Vermont",
        "Washington, DC",
    ],
    "America/Chicago": [
        "Birmingham, AL",
        "Paris, Texas",
        "Pensacola, FL",
        "Tuscaloosa, USA",
        "Tinytown, Iowa",
    ],
    "Australia/Perth": ["Perth, WA, Australia"],
    "America/Denver": ["El Paso, TX"],
    "America/Phoenix": ["Arizona", "Tinytown, Arizona"],
    "America/Toronto": ["London, Canada", "Toronto, CA"],
    "America/Los_Angeles": ["San Francisco", "Seattle", "Pacific", "PDT", "Portland, OR", "Fresno, CA"],
    "Europe/Berlin": ["Munich", "München", "Germany", "CET", "CEST", "Berlin, DE", "Kleindorf, Germany"],
    "Europe/London": [
        "Manchester",
        "UK",
        "England",
        "London",
        "Birmingham, UK",
        "Perth, Scotland",
        "London,",
    ],
    "Asia/Kolkata": ["Delhi", "Mumbai", "India", "UTC+5:30", "gmt +0530"],
    "Asia/Shanghai": ["Beijing", "Peking"],
    "America/Sao_Paulo": ["Rio", "rio de janeiro", "Brasília"],
    "Etc/GMT-2": ["UTC+2", "GMT+2", "+02:00"],
    "Etc/GMT+1": ["Etc/GMT+1", "UTC−1"],
    "UTC": ["utc", "UTC+0"],
}


@pytest.mark.parametrize(("zone", "texts"), ONE_MEANING.items())
def test_a_text_with_one_meaning_is_taken_and_suggested_first(zone, texts):
    assert {text: (find_zone(text), zones_like(text, NOW)[0]) for text in texts} == dict.fromkeys(
        texts, (zone, zone)
    )


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("USA", "America/Chicago"),
        ("Australia", "Australia/Sydney"),
        ("Tinytown, Texas", "America/Denver"),
        ("Kleindorf, DE", "Europe/Berlin"),
        ("IST", "Asia/Kolkata"),
        ("CST", "America/Chicago"),
    ],
)
def test_a_text_with_several_is_refused_and_they_are_suggested(text, zone):
    with pytest.raises(Refusal, match="more than one time zone"):
        find_zone(text)
    assert zone in zones_like(text, NOW)[:3]


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Perth, WA", "Australia/Perth"),
        ("Adelaide, SA", "Australia/Adelaide"),
        ("Recife, PE", "America/Sao_Paulo"),
        ("Monterrey, NL", "America/Mexico_City"),
        ("Porto Alegre, RS", "America/Sao_Paulo"),
        ("Lima, VT", "America/Lima"),
    ],
)
def test_a_known_town_with_a_code_for_somewhere_else_is_refused_and_its_own_zone_suggested(text, zone):
    with pytest.raises(Refusal, match=city_of(zone)):
        find_zone(text)
    assert zones_like(text, NOW)[0] == zone


@pytest.mark.parametrize(
    ("text", "zone"), [("ind", "Asia/Kolkata"), ("san fr", "America/Los_Angeles"), ("UTC+2", "Europe/Berlin")]
)
def test_a_beginning_or_an_offset_suggests_the_most_populous_first(text, zone):
    assert zone in zones_like(text, NOW)[:4]


@pytest.mark.parametrize("text", ["Narnia", "UTC+99", "🙂", "London, Narnia", "Paris, Texas, France"])
def test_what_matches_nothing_suggests_nothing(text):
    assert zones_like(text, NOW) == []
    with pytest.raises(Refusal, match="I know no time zone"):
        find_zone(text)


def test_countries_are_known_in_the_readers_language_and_an_offset_is_shown_as_people_write_it():
    with in_language("de"):
        assert find_zone("Österreich") == "Europe/Vienna"
    assert city_of("Etc/GMT+1") == "UTC-1"


def test_a_state_that_is_still_being_typed_suggests_its_own_town():
    assert zones_like("Portland, Mai", NOW)[0] == "America/New_York"


@pytest.mark.parametrize("language", CODES)
def test_every_zones_label_reads_as_that_zone(language):
    zones = ["UTC", *(zone for zone in available_timezones() if "/" in zone)]
    with in_language(language):
        assert [find_zone(zone_label(zone, NOW)) for zone in zones] == zones
