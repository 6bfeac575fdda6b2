"""Reads the many ways in which people type moves. What a wish means on a table is `wishes`' job."""

import re
import unicodedata

from engine.cards import ACE, KING, RANK_LETTERS, SUIT_LETTERS, SUIT_NAMES, Card, rank_name
from engine.errors import Unreadable, quote
from engine.moves import COLUMNS, HOME, PILE_CODES, RESERVE, STOCK, TARGETS, WASTE
from engine.phrases import phrase
from engine.wishes import Wish

MAX_TYPED_LENGTH = 2000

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
# A space may part a rank from a sign or a name, but not from a letter: "3 d" is two moves.
_CARD = re.compile(rf"\b({'|'.join(_RANKS)})(?:\s+of\s+(?=\w\w)|\s*(?=\W))?({'|'.join(_SUITS)})(?!\w)")
_ARROW = re.compile(r"[-=]*[>→➡⇒]|-+|\b(?:to|onto|on)\b")
_DRAW_LABEL = re.compile(r"\bdraw\s*\(\d+\)|\bturn\s+(?:the\s+)?waste(?:\s+over)?\b")
_FILLER = re.compile(r"\b(?:play|move|the|column|col)\b|[\"'“”‘’]|[.!]\s*$")

Token = Card | int | str


def tidy(text: str) -> str:
    """Undo what keyboards do to text: case, backticks, long dashes, invisible marks."""
    return unicodedata.normalize("NFKC", text).translate(_TIDY).lower()


def read_wishes(text: str) -> list[Wish]:
    if len(text) > MAX_TYPED_LENGTH:
        raise Unreadable(
            phrase("That is too long: type at most {most} characters at a time.", most=MAX_TYPED_LENGTH)
        )
    wishes = []
    for part in re.split(r"[,;\n]|\bthen\b", tidy(text)):
        tokens = _tokens(part)
        while tokens:
            wishes.append(_take_wish(tokens, part))
    if not wishes:
        raise _unreadable(text)
    return wishes


def _tokens(part: str) -> list[Token]:
    words = _FILLER.sub(" ", _DRAW_LABEL.sub("d", part))
    words = _CARD.sub(lambda match: f" {Card(_RANKS[match[1]], _SUITS[match[2]]).code} ", words)
    # Only the cards just written are in upper case.
    return [
        Card.from_code(word) if re.fullmatch("[2-9ATJQK][CSHD]", word) else _PILES.get(word, word)
        for word in _ARROW.sub(" > ", words).split()
    ]


def _take_wish(tokens: list[Token], part: str) -> Wish:
    parking = _skip(tokens, "park")
    first = tokens.pop(0) if tokens else ""
    card = first if isinstance(first, Card) else None
    source = first if isinstance(first, int) else None
    if source == STOCK and not parking:
        return Wish(source=STOCK)
    if isinstance(first, str) or source == STOCK:
        raise _unreadable(part)
    # A label names the card and then both piles.
    if card and (_skip(tokens, "from") or tokens[1:2] == [">"]) and tokens and isinstance(tokens[0], int):
        source = tokens[0]
        del tokens[0]

    pointed = _skip(tokens, ">")
    target = tokens[0] if tokens else ""
    starts_next_move = not pointed and tokens[1:2] == [">"]
    if source == HOME and not card:
        raise _unreadable(part)
    if isinstance(target, str) or starts_next_move or not (isinstance(target, Card) or target in TARGETS):
        if pointed:
            raise _unreadable(part)
        return Wish(card, source, RESERVE if parking else None)
    del tokens[0]
    return Wish(card, source, target)


def _skip(tokens: list[Token], word: str) -> bool:
    found = tokens[:1] == [word]
    if found:
        del tokens[0]
    return found


def _unreadable(text: str) -> Unreadable:
    return Unreadable(
        phrase(
            "I can't read {text} as a move. Try 3-7 (columns run from 1 to {columns}), "
            "w-f (waste to foundation), 7h (that card) or d (draw).",
            text=quote(text.strip()),
            columns=len(COLUMNS),
        )
    )
