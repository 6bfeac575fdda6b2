"""Reads a move's label back from any language, by running its templates the other way."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

from engine.cards import ACE, KING, SUITS
from engine.errors import Unreadable
from engine.phrases import Language, Phrase, phrase, rank_word, suit_word
from engine.typed import MAX_TYPED_LENGTH, read_wishes, readings_of, tidy
from engine.wishes import Wish
from render.words import SHORT_NAMES

_T = TypeVar("_T")
_LONGEST_LABEL = 80
_HOME_RUN = phrase("Home: {cards}", cards="")
# Those that wrap others come first.
_LABELS = (
    phrase("{move} · turns a card", move=""),
    phrase("{move} · turns", move=""),
    phrase("{move} · empties a column", move=""),
    phrase("{move} · empties", move=""),
    phrase("Draw until playable"),
    phrase("Draw ({cards})", cards=0),
    phrase("Turn waste over"),
    phrase("Park {card} from {source}", card="", source=""),
    phrase("{card} from {source} to {target}", card="", source="", target=""),
    phrase("{card} {source}→{target}", card="", source="", target=""),
    phrase("{rank} of {suit}", rank="", suit=""),
)


def read_in_any(text: str, languages: Iterable[Language]) -> list[Wish]:
    """As `read_wishes`, which is tried first, so that notation means the same to everyone."""
    return _in_any(read_wishes, text, languages)


def readings_in_any(text: str, languages: Iterable[Language]) -> list[list[Wish]]:
    return _in_any(readings_of, text, languages)


def _in_any(read: Callable[[str], _T], text: str, languages: Iterable[Language]) -> _T:
    try:
        return read(text)
    except Unreadable as error:
        for language in languages if len(text) <= MAX_TYPED_LENGTH else ():
            lead = tidy(language.template(_HOME_RUN.template)).partition("{")[0].strip()
            parts = re.split(r"(\s*[,;]\s*|home:\s*)", tidy(text).strip().replace(lead, "home:"))
            try:
                return read("".join(_english(part, language) for part in parts))
            except Unreadable:
                continue
        raise error from None


def _english(text: str, language: Language) -> str:
    words, patterns = _reversed(language)
    for pattern, template in patterns if len(text) <= _LONGEST_LABEL else ():
        if match := pattern.fullmatch(text):
            return template.format_map(
                {name: _english(part, language) for name, part in match.groupdict().items()}
            )
    return words.get(text) or re.sub(r"[^\W\d]{2,}", lambda word: words.get(word[0], word[0]), text)


@cache
def _reversed(language: Language) -> tuple[dict[str, str], list[tuple[re.Pattern[str], str]]]:
    def translated(english: str) -> str:
        return tidy(language.template(str(english)))

    piles = {translated(name): str(name) for name in SHORT_NAMES.values()}
    names = (*map(rank_word, range(ACE, KING + 1)), *map(suit_word, SUITS))
    pile = "|".join([r"\d+", *map(re.escape, piles)])

    def pattern(label: Phrase) -> re.Pattern[str]:
        def field(match: re.Match[str]) -> str:
            return f"(?P<{match[1]}>{pile if match[1] in ('source', 'target') else '.+'})"

        return re.compile(re.sub(r"\\\{(\w+)\\\}", field, re.escape(translated(label.template))))

    draw = translated(phrase("Draw ({cards})", cards=0).template).partition("(")[0].strip()
    words = piles | {translated(name): str(name) for name in names} | {draw: "draw"}
    return words, [(pattern(label), label.template) for label in _LABELS]
