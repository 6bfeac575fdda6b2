"""Reads which of the last days a player means, in English or in their own language."""

import re
from datetime import date, timedelta
from typing import Literal

from babel.dates import get_day_names, get_month_names

from bot.errors import Refusal
from bot.i18n import folded
from engine.errors import quote
from engine.phrases import ENGLISH, PLAIN, current_language, phrase

DAYS_BACK = 14
_RELATIVE = (phrase("today"), phrase("yesterday"))
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "er", "o")
_YEAR_FIRST = re.compile(r"([0-9]{4}) ([0-9]{1,2}) ([0-9]{1,2})")
_FILLERS = {"the", "of", "last", "de", "el", "le", "am", "den", "feira"}


def find_day(typed: str, today: date) -> date:
    """Which of the last days a text means. A weekday alone is the last such day before today."""
    days = [today - timedelta(back) for back in (*range(1, DAYS_BACK + 1), 0)]
    if year_first := _YEAR_FIRST.fullmatch(folded(typed)):
        numbers = tuple(map(int, year_first.groups()))
        for day in days:
            if (day.year, day.month, day.day) == numbers:
                return day
        raise Refusal(phrase("{text} is none of the last {days} days.", text=quote(typed), days=DAYS_BACK))
    words = _words(typed)
    for back, word in enumerate(_RELATIVE):
        if words in (_words(word), _words(PLAIN.word(word))):
            return today - timedelta(back)
    # No two of these days share their numbers, so the order of the words need not be known.
    for day in days:
        if words in _forms(day):
            return day
    raise Refusal(
        phrase(
            "I can't read {text} as a recent day. Choose one from the list, or give yesterday, a weekday, "
            "or a date such as {example}.",
            text=quote(typed),
            example=(today - timedelta(2)).isoformat(),
        )
    )


def day_label(day: date, today: date) -> str:
    language = current_language()
    weekday = get_day_names(locale=language.code)[day.weekday()]
    return f"{PLAIN.word(_RELATIVE[1]) if (today - day).days == 1 else weekday}, {language.day(day)}"


def _forms(day: date) -> list[list[str]]:
    """Each with its words sorted, so that their order does not matter."""
    codes = {ENGLISH.code, current_language().code}
    widths: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
    weekdays = [get_day_names(width, locale=code)[day.weekday()] for code in codes for width in widths]
    months = [get_month_names(width, locale=code)[day.month] for code in codes for width in widths]
    dates = [
        f"{day.day} {month} {year}"
        for month in (day.month, *months)
        for year in ("", day.year, day.year % 100)
    ]
    leads = ["", *weekdays, PLAIN.word(_RELATIVE[1])]
    return [*map(_words, (*weekdays, *(f"{lead} {each}" for lead in leads for each in dates)))]


def _words(text: str) -> list[str]:
    words = []
    for word in folded(text).split():
        number = next((word.removesuffix(end) for end in _ORDINAL_ENDINGS if word.endswith(end)), word)
        words.append(number.lstrip("0") if number.isdecimal() else word)
    return sorted(word for word in words if word not in _FILLERS)
