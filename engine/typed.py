"""Reads the many ways in which people type moves. What a wish means on a table is `wishes`' job."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.cards import ACE, DECK, KING, RANK_LETTERS, SUIT_LETTERS, SUIT_NAMES, Card, rank_name
from engine.errors import Unreadable, quote
from engine.moves import COLUMNS, HOME, PILE_CODES, RESERVE, STOCK, TARGETS, WASTE
from engine.phrases import phrase
from engine.wishes import ALL_HOME, UNTIL_PLAYABLE, CardAndMove, Wish

MAX_TYPED_LENGTH = 2000
_MOST_READINGS = 16
_DRAW_COUNTS = {str(draws): draws for draws in range(1, 50)}

_TIDY = {
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "`\ufe0e\ufe0f\ufeff\u200b\u200e\u200f"), ""),
}
_PILES = {code: pile for pile, code in enumerate(PILE_CODES)} | {
    "waste": WASTE,
    "reserve": RESERVE,
    "home": HOME,
    "foundation": HOME,
    "foundations": HOME,
    "draw": STOCK,
}
_RANKS = {letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS, ACE)} | {
    rank_name(rank).lower(): rank for rank in range(ACE, KING + 1)
}
_SUITS = {
    form: suit
    for suit, signs in enumerate(("♣♧", "♠♤", "♥♡❤", "♦♢"))
    for form in (SUIT_NAMES[suit], SUIT_LETTERS[suit].lower(), *signs)
}

# A rank and a letter with a space between are left apart, because "3 d" may be two moves.
_CARD = re.compile(rf"\b({'|'.join(_RANKS)})(?:\s+of\s+(?=\w\w)|\s*(?=\W))?({'|'.join(_SUITS)})(?!\w)")
_BLANKS = re.compile(r"\s+")
_LONG_SHAFT = re.compile(r"([-=])[-=]{3,}")
_ANY_COMMA = re.compile(r" ?, ?")
_ARROW = re.compile(r"[-=]*[>➡⇒]|-+|\b(?:to|onto|on)\b")
_LABELS_ARROW = re.compile(r"[-=]*→")
_DRAW_LABEL = re.compile(r"\bdraw\s*\(\d+\)|\bturn\s+(?:the\s+)?waste(?:\s+over)?\b|\bturn\s+over\b")
_DIG_LABEL = re.compile(r"\bdraw\s+until\s+playable\b|⏩")
_ALL_HOME_LABEL = re.compile(r"\ball\s+home\b(?:\s*\(\d+\))?")
_HOME_RUN_LABEL = re.compile(r"\bhome\s*:(.*)")
_FILLER = re.compile(
    r"·?\s*\b(?:turns(?:\s+a\s+card)?|empties(?:\s+a\s+column)?)\b"
    r"|\b(?:play|move|the|column|col)\b|[\"'“”‘’]|[.!]\s*$"
)
# Such as wf, w8, 5f and dd. Two digits are left alone, and so are the codes of cards and foundations.
_RUN_TOGETHER = re.compile(r"\b(?:([wr])(10|[1-9fr])|(10|[1-9])([fr]))\b")
_DRAWS = re.compile(r"\bd{2,}\b")
_BREAK = re.compile(r"[;&\n]|\b(?:then|and)\b")
# A comma may part two moves, or the two ends of one. With a space beside it, it seldom does the second.
_COMMA = ","
_SPACED_COMMA = ",,"
_END = ";"
_SEPARATORS = (_COMMA, _SPACED_COMMA, _END)
_ARROWS = (">", "→")
# In place of a lone card or pile, for any other piece that a lone target must not follow.
_OPEN_ENDED = "…"

Token = Card | int | str
_TOKENS: dict[str, Token] = {**_PILES, **{card.code: card for card in DECK}}
_KNOWN_WORDS = {*_TOKENS, *_RANKS, *_SUITS, *_SEPARATORS, *_ARROWS, "DIG", "ALL", "park", "from"}


class _Piece(NamedTuple):
    """One way to read some words, up to `end`. `alone` is its card or pile, if that is all it names."""

    wishes: tuple[Wish, ...]
    end: int
    alone: Token | None = None


class _Tail(NamedTuple):
    """One way to read the words from some place on. Readings that end alike share their `rest`."""

    first: _Piece
    rest: "_Tail | None"


def tidy(text: str) -> str:
    """Undo what keyboards do to text: case, backticks, long dashes, invisible marks."""
    return unicodedata.normalize("NFKC", text).translate(_TIDY).lower()


def read_wishes(text: str) -> list[Wish]:
    """For a caller with no table to tell readings apart by. Here "3 d" is two moves, and never a card."""
    first, *others = _read(text, spaced_cards=False)
    if others:
        raise _too_many_readings(text)
    return first


def readings_of(text: str) -> list[list[Wish]]:
    """Every way in which the text can be split into moves."""
    return _read(text, spaced_cards=True)


def has_only_known_words(text: str) -> bool:
    """Whether it is worth reading at all. That is far quicker to tell than what it says."""
    return len(text) <= MAX_TYPED_LENGTH and _are_known(_words(tidy(text)))


def write_wishes(wishes: list[Wish]) -> str:
    """A short text whose only reading they are."""

    def code(part: Card | int | None) -> str:
        if part is None:
            return ""
        if isinstance(part, Card):
            return part.code
        return PILE_CODES[part]

    def text(wish: Wish) -> str:
        card, source, target = map(code, wish)
        arrow = "-" if isinstance(wish, CardAndMove) else "→"
        return f"{card} {source}{target and arrow}{target}".strip()

    words = {UNTIL_PLAYABLE: "draw until playable", ALL_HOME: "all home"}
    return ";".join(words.get(wish) or text(wish) for wish in wishes)


def _read(text: str, *, spaced_cards: bool) -> list[list[Wish]]:
    if len(text) > MAX_TYPED_LENGTH:
        raise Unreadable(
            phrase("That is too long: type at most {most} characters at a time.", most=MAX_TYPED_LENGTH)
        )
    tails = _splits(text, spaced_cards)
    if len(tails) > _MOST_READINGS:
        raise _too_many_readings(text)
    readings = [*map(_wishes_in, tails)]
    if not any(readings):
        raise _unreadable(_part_at_fault(text, spaced_cards))
    return readings


def _part_at_fault(text: str, spaced_cards: bool) -> str:
    parts = dict.fromkeys(re.split(r"[;,\n]", text))
    return next((part for part in parts if not _splits(part, spaced_cards)), text)


def _splits(text: str, spaced_cards: bool) -> list[_Tail]:
    """The ways to read a text, found from its end. No place keeps more than is enough to refuse it."""
    words = _words(tidy(text))
    if not _are_known(words):
        return []
    tails = {len(words): [_Tail(_Piece((), len(words)), None)]}
    for place in reversed(range(len(words))):
        found = (
            _Tail(piece, rest)
            for piece in _pieces(words, place, spaced_cards)
            for rest in tails[piece.end]
            # "3 7" is one move, and never two.
            if piece.alone is None or not _is_target(rest.first.alone)
        )
        tails[place] = [*islice(found, _MOST_READINGS + 1)]
    return tails[0]


def _wishes_in(tail: _Tail | None) -> list[Wish]:
    wishes: list[Wish] = []
    while tail:
        wishes += tail.first.wishes
        tail = tail.rest
    return wishes


def _words(text: str) -> list[str]:
    text = _HOME_RUN_LABEL.sub(lambda match: "".join(f"{card}>f;" for card in match[1].split(",")), text)
    # With runs of these cut short, no pattern below has far to look.
    text = _BLANKS.sub(lambda match: "\n" if "\n" in match[0] else " ", text)
    text = _LONG_SHAFT.sub(r"\1", text)
    text = _DIG_LABEL.sub(" DIG ", text)
    text = _ALL_HOME_LABEL.sub(" ALL ", text)
    text = _DRAW_LABEL.sub(" d; ", text)
    text = _FILLER.sub(" ", text)
    text = _RUN_TOGETHER.sub(lambda match: ">".join(filter(None, match.groups())), text)
    text = _DRAWS.sub(lambda match: " ".join(match[0]), text)
    text = _BREAK.sub(" ; ", text)
    text = _ANY_COMMA.sub(lambda match: " , " if match[0] == "," else " ,, ", text)
    # Only what is written here is in upper case.
    text = _CARD.sub(lambda match: f" {Card(_RANKS[match[1]], _SUITS[match[2]]).code} ", text)
    text = _LABELS_ARROW.sub(" → ", text)
    return _ARROW.sub(" > ", text).split()


def _are_known(words: list[str]) -> bool:
    return all(word in _KNOWN_WORDS or word.lstrip("0") in _DRAW_COUNTS for word in words)


def _token(word: str) -> Token:
    return _TOKENS.get(word, word)


def _pieces(words: list[str], place: int, spaced_cards: bool) -> Iterator[_Piece]:
    word, following = (*words[place : place + 2], _END)[:2]
    if word in _SEPARATORS:
        yield _Piece((), place + 1)
    elif word == "DIG":
        yield _Piece((UNTIL_PLAYABLE,), place + 1)
    elif word == "ALL":
        yield _Piece((ALL_HOME,), place + 1)
    elif _token(word) == STOCK:
        yield _Piece((Wish(source=STOCK),), place + 1)
        if draws := _DRAW_COUNTS.get(following.lstrip("0")):
            yield _Piece((Wish(source=STOCK),) * draws, place + 2, _OPEN_ENDED)
    else:
        is_parking = word == "park"
        start = place + is_parking
        start += words[start : start + 1] == ["from"]
        yield from _moves(
            words, start, _token(words[start]) if start < len(words) else "", start + 1, is_parking
        )
        if spaced_cards and word in _RANKS and following in _SUITS:
            card = Card(_RANKS[word], _SUITS[following])
            yield from _moves(words, place, card, place + 2, False)


def _moves(words: list[str], start: int, first: Token, at: int, is_parking: bool) -> Iterator[_Piece]:
    """Those that begin with this card or pile, which ends just before `at`."""
    if isinstance(first, str) or first == STOCK:
        return
    second, third, fourth = map(_token, (*words[at : at + 3], *[_END] * 3)[:3])
    card, source = (first, None) if isinstance(first, Card) else (None, first)
    if card and second == "from" and isinstance(third, int) and third != STOCK:
        yield from _ends(Wish(card, third), words, at + 2, is_parking)
        return
    if card and isinstance(second, int) and second != STOCK and third in _ARROWS and _is_target(fourth):
        assert not isinstance(fourth, str)
        yield _Piece(((CardAndMove if third == ">" else Wish)(card, second, fourth),), at + 3)
        return
    yield from _ends(Wish(card, source), words, at, is_parking)
    if second in _ARROWS:
        return
    is_whole_part = (not start or words[start - 1] in _SEPARATORS) and fourth in _SEPARATORS
    if (second == _COMMA or (second == _SPACED_COMMA and is_whole_part)) and _could_lie_on(first, third):
        assert not isinstance(third, str)
        yield _Piece((Wish(card, source, third),), at + 2)
    if source != HOME and not is_parking:
        yield _Piece((Wish(card, source),), at, first)


def _ends(wish: Wish, words: list[str], at: int, is_parking: bool) -> Iterator[_Piece]:
    """A move with its target, which a word such as "park" may have given already."""
    following, next_ = map(_token, (*words[at : at + 2], _END, _END)[:2])
    target, end = (next_, at + 2) if following in _ARROWS else (following, at + 1)
    if (
        not isinstance(target, str)
        and _is_target(target)
        and (wish.source != HOME or wish.card or target in COLUMNS)
    ):
        yield _Piece((wish._replace(target=target),), end)
    if is_parking or (wish.card and wish.source is not None):
        # "Park" has said where the card goes, so a card or pile after it may be another move.
        alone = None if is_parking and target != RESERVE else _OPEN_ENDED
        yield _Piece((wish._replace(target=RESERVE if is_parking else None),), at, alone)


def _is_target(token: Token | None) -> bool:
    return isinstance(token, Card) or (isinstance(token, int) and token in TARGETS)


def _could_lie_on(first: Token, second: Token) -> bool:
    if isinstance(first, Card) and isinstance(second, Card):
        return first.fits_on(second)
    return first != second and first != HOME and _is_target(second)


def _too_many_readings(text: str) -> Unreadable:
    return Unreadable(
        phrase(
            "{text} can be read in two ways, so I moved nothing. Which is it? Join the two ends of one move "
            "with a dash, as in 10-8, and put “then” between moves, as in 10 then 8.",
            text=quote(text.strip()),
        )
    )


def _unreadable(text: str) -> Unreadable:
    return Unreadable(
        phrase(
            "I can't read {text} as a move. Try 3-7 (columns run from 1 to {columns}), "
            "w-f (waste to foundation), 7h (that card) or d (draw).",
            text=quote(text.strip()),
            columns=len(COLUMNS),
        )
    )
