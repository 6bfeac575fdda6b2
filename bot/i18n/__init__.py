"""The languages: one gettext catalogue each, beside this file. They are compiled as they are first used."""

import gettext
import re
import unicodedata
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import date
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any, TypeVar, TypeVarTuple

from babel import Locale
from babel.dates import format_skeleton
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from engine.phrases import ENGLISH, Language, current_language, phrase, speaking

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

CATALOGUES = {
    file.name.removesuffix(".po"): file for file in files(__name__).iterdir() if file.name.endswith(".po")
}
_FIRST = phrase("1")  # as the day of a month
CODES = [ENGLISH.code, *sorted(CATALOGUES)]


class Translated(Language):
    """A language other than English. Whatever its catalogue lacks stays in English."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._locale = Locale.parse(code)
        compiled = BytesIO()
        with CATALOGUES[code].open("rb") as source:
            write_mo(compiled, read_po(source))
        compiled.seek(0)
        self._catalogue = gettext.GNUTranslations(compiled)

    def template(self, text: str) -> str:
        return self._catalogue.gettext(text)

    def plural(self, one: str, many: str, count: int) -> str:
        return self._catalogue.ngettext(one, many, count)

    def number(self, value: int) -> str:
        if value >= 1000:
            return format_decimal(value, locale=self._locale)
        return str(value)

    def day(self, value: object) -> str:
        assert isinstance(value, date)
        text = format_skeleton("MMMMd", value, locale=self._locale)
        # CLDR has no ordinal days, and French insists on one for the first.
        if value.day == 1:
            return text.replace("1", self.template(_FIRST.template), 1)
        return text


@cache
def language_for(locale: str) -> Language:
    """For our code or Discord's, such as pt-BR or es-419. A region with no catalogue gets its language's."""
    exact = locale.replace("-", "_")
    code = next((code for code in (exact, exact.partition("_")[0]) if code in CATALOGUES), None)
    if code is None:
        return ENGLISH
    if code == locale:
        return Translated(code)
    return language_for(code)


def in_language(locale: str) -> AbstractContextManager[None]:
    return speaking(language_for(locale))


def call_in(locale: str, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """For a worker, which cannot know the reader's language otherwise."""
    with in_language(locale):
        return function(*arguments)


def own_name(code: str) -> str:
    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]


def city_of(zone: str) -> str:
    """A time zone's city, as the reader calls it."""
    if fixed := re.fullmatch(r"Etc/GMT([+-][0-9]+)", zone):
        # The signs of these names are the opposite of everyone else's.
        return f"UTC{-int(fixed[1]):+}"
    names = _cities(current_language().code).get(zone, {})
    return str(names.get("city") or zone.rpartition("/")[2].replace("_", " "))


def folded(text: str) -> str:
    """The words of a short name, without case, accents or punctuation. A sign before a number is kept."""
    bare = "".join(
        char for char in unicodedata.normalize("NFKD", text[:100]) if not unicodedata.combining(char)
    )
    return " ".join(re.findall(r"(?:(?<=gmt)[+-])?[^\W_]+", bare.casefold()))


@cache
def _cities(code: str) -> Any:
    return Locale.parse(code).time_zones if code in CODES else {}
