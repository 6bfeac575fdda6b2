"""Reads a move's label back from any language, by running its templates the other way."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import TypeVar

from engine.cards import ACE, KING, SUITS
from engine.errors import Unreadable
from engine.phrases import Language, Phrase, phrase, rank_word, suit_word
from engine.typed import MAX_TYPED_LENGTH, has_only_known_words, read_wishes, readings_of, tidy
from engine.wishes import Wish
from render.words import SHORT_NAMES

_T = TypeVar("_T")
_LONGEST_LABEL = 80
_BETWEEN_LABELS = re.compile(r"([,;&\n⏩]|\bthen\b|\band\b|home:)")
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
    phrase("Turn over"),
    phrase("All home ({cards})", cards=0),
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
        # Tidying spells some signs out, at up to 18 times their length.
        if len(text) > MAX_TYPED_LENGTH or len(tidy(text)) > MAX_TYPED_LENGTH or has_only_known_words(text):
            raise
        for english in dict.fromkeys(_translated(text, language) for language in languages):
            if has_only_known_words(english):
                with suppress(Unreadable):
                    return read(english)
        raise error from None


def _translated(text: str, language: Language) -> str:
    """Each label in English. Notation stays, since "as" is the Ace of spades and not French for an Ace."""
    lead = tidy(language.template(_HOME_RUN.template)).partition("{")[0].strip()
    parts = _BETWEEN_LABELS.split(tidy(text).replace(lead, "home:"))
    foreign = {part for part in set(parts) if not has_only_known_words(part)}
    english = {part: f" {_english(part.strip(), language)} " for part in foreign}
    return "".join(english.get(part, part) for part in parts)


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
    """A language's words for piles and cards, and a pattern for each of its labels, with their English."""

    def translated(english: str) -> str:
        return tidy(language.template(str(english)))

    def by_translation(names: Iterable[str]) -> dict[str, str]:
        return {translated(name): str(name) for name in names}

    piles = by_translation(SHORT_NAMES.values())
    ranks = by_translation(map(rank_word, range(ACE, KING + 1)))
    suits = by_translation(map(suit_word, SUITS))
    pile = "|".join([r"\d+", *map(re.escape, piles)])
    fields = {"source": pile, "target": pile, "rank": "|".join(ranks), "suit": "|".join(suits)}

    def pattern(label: Phrase) -> re.Pattern[str]:
        def field(match: re.Match[str]) -> str:
            return f"(?P<{match[1]}>{fields.get(match[1], '.+')})"

        return re.compile(re.sub(r"\\\{(\w+)\\\}", field, re.escape(translated(label.template))))

    draw = translated(phrase("Draw ({cards})", cards=0).template).partition("(")[0].strip()
    words = piles | ranks | suits | {draw: "draw"}
    return words, [(pattern(label), label.template) for label in _LABELS]
