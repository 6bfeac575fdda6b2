"""Reads a move's label back from any language, by running its templates the other way."""

import re
from collections.abc import Iterable
from functools import cache

from engine.cards import ACE, KING, SUITS
from engine.errors import Unreadable
from engine.phrases import Language, Phrase, phrase, rank_word, suit_word
from engine.typed import MAX_TYPED_LENGTH, read_wishes, tidy
from engine.wishes import Wish
from render.words import SHORT_NAMES

_LONGEST_LABEL = 80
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
    try:
        return read_wishes(text)
    except Unreadable as error:
        for language in languages if len(text) <= MAX_TYPED_LENGTH else ():
            try:
                return read_wishes(
                    ",".join(_english(part.strip(), language) for part in tidy(text).split(","))
                )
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
    return words.get(text, text)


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

    words = piles | {translated(name): str(name) for name in names}
    return words, [(pattern(label), label.template) for label in _LABELS]
