"""Reads a move's label back from any language, by running its templates the other way."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from engine.cards import ACE, KING, SUITS
from engine.errors import Unreadable
from engine.notation.grammar import Part
from engine.notation.parser import MAX_TYPED_LENGTH, has_only_known_words, read_parts, tidy
from engine.phrases import Language, counted, phrase, rank_word, suit_word
from render.text.moves import EMPTY_COLUMN_NAME, SHORT_NAMES

_LONGEST_LABEL = 100
_ACE_OF_SPADES = "as"
_BETWEEN_LABELS = re.compile(r"([,;&\n⏩]|\bthen\b|\band\b|home:)")
_HOME_RUN = phrase("Home: {cards}", cards="")
# Those that wrap others come first. Some are on no new button, but stay good notation.
_LABELS = (
    phrase("{move} · flips a card", move=""),
    phrase("{move} · flips", move=""),
    phrase("{move} · clears a column", move=""),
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
    phrase("All home"),
)
# Names of several words, which may stand anywhere in a label.
_PLACES = (phrase("column {number}", number=0), phrase("col {number}", number=0), EMPTY_COLUMN_NAME)
_CARD = phrase("{rank} of {suit}", rank="", suit="")
_DRAWS = counted("Draw", "Draw {count} cards", 2)
# A language lists as many words for each of these as it has.
_AND = phrase("and|then")
_SMALL_WORDS = {"to": phrase("to|onto|on"), "from": phrase("from"), "the": phrase("the")}
# A single letter counts only between spaces: "a" is Spanish for "to", and "a♥" is an Ace.
_WORD = re.compile(r"[^\W\d]{2,}|(?<!\S)[^\W\d](?!\S)")


class _Reversed(NamedTuple):
    """A language's words and labels, each with its English."""

    words: dict[str, str]
    labels: list[tuple[re.Pattern[str], str]]
    places: list[tuple[re.Pattern[str], str]]
    card: re.Pattern[str]
    conjunction: re.Pattern[str]


def read_in_any(text: str, languages: Iterable[Language]) -> list[Part]:
    """As `read_parts`, which is tried first, so that notation means the same to everyone."""
    try:
        return read_parts(text)
    except Unreadable as error:
        # Tidying spells some signs out, at up to 18 times their length.
        if len(text) > MAX_TYPED_LENGTH or len(tidy(text)) > MAX_TYPED_LENGTH or has_only_known_words(text):
            raise
        for english in dict.fromkeys(_translated(text, language) for language in languages):
            if has_only_known_words(english):
                with suppress(Unreadable):
                    return read_parts(english)
        raise error from None


def _translated(text: str, language: Language) -> str:
    """Each label in English. Notation stays, since "as" is the Ace of spades and not French for an Ace."""
    lead = tidy(language.template(_HOME_RUN.template)).partition("{")[0].strip()
    text = _reversed(language).conjunction.sub(";", tidy(text))
    parts = _BETWEEN_LABELS.split(text.replace(lead, "home:"))
    foreign = {part for part in set(parts) if not has_only_known_words(part)}
    english = {part: f" {_english(part.strip(), language)} " for part in foreign}
    return "".join(english.get(part, part) for part in parts)


def _english(text: str, language: Language) -> str:
    words, labels, places, card, _ = _reversed(language)
    for pattern, template in labels if len(text) <= _LONGEST_LABEL else ():
        if match := pattern.fullmatch(text):
            return template.format_map(
                {name: _english(part, language) for name, part in match.groupdict().items()}
            )
    for pattern, template in places:
        text = pattern.sub(template.format(number=r"\g<number>"), text)
    text = card.sub(lambda match: f"{words[match['rank']]} of {words[match['suit']]}", text)
    return _WORD.sub(lambda word: word[0] if word[0] == _ACE_OF_SPADES else words.get(word[0], word[0]), text)


@cache
def _reversed(language: Language) -> _Reversed:
    def translated(english: str) -> str:
        return tidy(language.template(str(english)))

    def by_translation(names: Iterable[str]) -> dict[str, str]:
        return {translated(name): name.lower() for name in names}

    piles = by_translation(SHORT_NAMES.values())
    ranks = by_translation(map(rank_word, range(ACE, KING + 1)))
    suits = by_translation(map(suit_word, SUITS))
    pile = "|".join([r"\d+", *map(re.escape, piles)])
    fields = {"source": pile, "target": pile, "rank": "|".join(ranks), "suit": "|".join(suits)}
    fields |= dict.fromkeys(("number", "count"), r"\d+")

    def pattern(template: str) -> re.Pattern[str]:
        def field(match: re.Match[str]) -> str:
            return f"(?P<{match[1]}>{fields.get(match[1], '.+')})"

        return re.compile(re.sub(r"\\\{(\w+)\\\}", field, re.escape(tidy(template))))

    draw = translated(phrase("Draw ({cards})", cards=0).template).partition("(")[0].strip()
    small = {word: english for english, each in _SMALL_WORDS.items() for word in translated(each).split("|")}
    labels = [(pattern(language.template(label.template)), label.template) for label in _LABELS]
    labels.append((pattern(language.plural(_DRAWS.template, str(_DRAWS.plural), 2)), str(_DRAWS.plural)))
    return _Reversed(
        words=piles | ranks | suits | small | {draw: "draw"},
        labels=labels,
        places=[(pattern(language.template(place.template)), place.template) for place in _PLACES],
        card=re.compile(rf"\b{pattern(language.template(_CARD.template)).pattern}\b"),
        conjunction=re.compile(rf"\b(?:{translated(_AND)})\b"),
    )
