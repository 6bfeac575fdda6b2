"""Sentences as values, and the one place that turns them into words.

A template is a whole sentence, written out where it is used so that gettext can extract it. `{Pile}`
gives the argument `pile` with a capital letter.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, cast

from engine.cards import ACE, KING, Card


class Language:
    """English, in which the templates are written. Another language overrides each of these."""

    code = "en"

    def template(self, text: str) -> str:
        return text

    def plural(self, one: str, many: str, count: int) -> str:
        return one if count == 1 else many

    def number(self, value: int) -> str:
        return f"{value:,}"

    def day(self, value: Any) -> str:
        return f"{value.day} {value:%B}"


ENGLISH = Language()
_LANGUAGE = ContextVar("language", default=ENGLISH)
current_language = _LANGUAGE.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Every formatter uses this language within the block, and in the tasks that it starts."""
    token = _LANGUAGE.set(language)
    try:
        yield
    finally:
        _LANGUAGE.reset(token)


class Phrase(str):
    """A template and its arguments. As a string it is plain English; a formatter words it for a reader."""

    __slots__ = ("arguments", "plural", "template")
    template: str
    plural: str | None  # the template for every count but one
    arguments: Mapping[str, object]

    def __new__(cls, template: str, plural: str | None, arguments: Mapping[str, object]) -> Self:
        with speaking(ENGLISH):
            self = super().__new__(cls, PLAIN.fill(template, plural, arguments))
        self.template = template
        self.plural = plural
        self.arguments = arguments
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Phrase, (self.template, self.plural, self.arguments)


@dataclass(frozen=True)
class Verbatim:
    """Someone's own text, which a formatter must keep from acting as markup."""

    text: str

    def __str__(self) -> str:
        return self.text


def phrase(template: str, /, **arguments: object) -> Phrase:
    return Phrase(template, None, arguments)


def counted(one: str, many: str, count: int, /, **arguments: object) -> Phrase:
    return Phrase(one, many, {"count": count, **arguments})


def reason_of(error: Exception) -> str:
    """The phrase that an error was raised with, which `str` would flatten to English."""
    reason: str = error.args[0]
    return reason


class PhraseFormatter:
    """Words phrases for one kind of reader. A spoken one names cards in full, for a screen reader."""

    def __init__(self, *, spoken: bool = False) -> None:
        self.spoken = spoken

    def word(self, text: str) -> str:
        if isinstance(text, Phrase):
            return self.fill(text.template, text.plural, text.arguments)
        return text

    def say(self, template: str, /, **arguments: object) -> str:
        return self.fill(template, None, arguments)

    def say_count(self, one: str, many: str, count: int, /, **arguments: object) -> str:
        return self.fill(one, many, {"count": count, **arguments})

    def fill(self, template: str, plural: str | None, arguments: Mapping[str, object]) -> str:
        language = current_language()
        count = cast(int, arguments.get("count"))
        chosen = self.template(
            language.plural(template, plural, count) if plural else language.template(template)
        )
        if not arguments:
            return chosen
        return chosen.format_map(_Words({key: self.argument(value) for key, value in arguments.items()}))

    def template(self, text: str) -> str:
        return text

    def argument(self, value: object) -> str:
        match value:
            case str():
                return self.word(value)
            case Card():
                if self.spoken:
                    return _card_name(value, current_language())
                return str(value)
            case int():
                return current_language().number(value)
            case list():
                return ", ".join(map(self.argument, value))
        return str(value)


class _Words(dict[str, str]):
    def __missing__(self, key: str) -> str:
        if key.islower():
            raise KeyError(key)
        words = self[key.lower()]
        return words[:1].upper() + words[1:]


PLAIN = PhraseFormatter()
SPOKEN = PhraseFormatter(spoken=True)


_RANKS = {ACE: phrase("Ace"), KING - 2: phrase("Jack"), KING - 1: phrase("Queen"), KING: phrase("King")}
_SUITS = (phrase("clubs"), phrase("spades"), phrase("hearts"), phrase("diamonds"))


def rank_word(rank: int) -> str:
    return _RANKS.get(rank, str(rank))


def suit_word(suit: int) -> str:
    return _SUITS[suit]


@cache
def _card_name(card: Card, _language: Language) -> str:
    return PLAIN.say("{rank} of {suit}", rank=rank_word(card.rank), suit=suit_word(card.suit))
