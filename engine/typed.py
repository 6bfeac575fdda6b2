"""Reads the many ways in which people type moves. What a wish means on a table is `wishes`' job."""

import re
import unicodedata

from engine.cards import ACE, KING, RANK_LETTERS, SUIT_LETTERS, SUIT_NAMES, Card, rank_name
from engine.errors import Unreadable, quote
from engine.moves import COLUMNS, HOME, PILE_CODES, RESERVE, STOCK, TARGETS, WASTE
from engine.phrases import phrase
from engine.wishes import UNTIL_PLAYABLE, Wish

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
_DIG_LABEL = re.compile(r"\bdraw\s+until\s+playable\b")
_FILLER = re.compile(
    r"·?\s*\b(?:turns(?:\s+a\s+card)?|empties(?:\s+a\s+column)?)\b"
    r"|\b(?:play|move|the|column|col)\b|[\"'“”‘’]|[.!]\s*$"
)
# Such as wf, w8, 5f and dd. Two digits are left alone, and so are the codes of cards and foundations.
_RUN_TOGETHER = re.compile(r"\b(?:([wr])(10|[1-9fr])|(10|[1-9])([fr]))\b")
_DRAWS = re.compile(r"\bd{2,}\b")
_SEPARATOR = re.compile(r"([,，;；&\n]|\b(?:then|and)\b)", re.IGNORECASE)


Token = Card | int | str


def tidy(text: str) -> str:
    """Undo what keyboards do to text: case, backticks, long dashes, invisible marks."""
    return unicodedata.normalize("NFKC", text).translate(_TIDY).lower()


def read_wishes(text: str) -> list[Wish]:
    if len(text) > MAX_TYPED_LENGTH:
        raise Unreadable(
            phrase("That is too long: type at most {most} characters at a time.", most=MAX_TYPED_LENGTH)
        )
    wishes: list[Wish] = []
    pieces = ["", *_SEPARATOR.split(text)]
    last_part = ""
    for separator, part in zip(pieces[::2], pieces[1::2], strict=True):
        found = _wishes_in(part)
        if found and wishes and tidy(separator) == "," and _could_be_one_move(wishes[-1], found[0]):
            raise _one_move_or_two(f"{last_part},{part}")
        wishes, last_part = wishes + found, part
    if not wishes:
        raise _unreadable(text)
    return wishes


def _wishes_in(part: str) -> list[Wish]:
    tokens = _tokens(tidy(part))
    wishes: list[Wish] = []
    is_spaced_pair = False
    while tokens:
        before = [*tokens]
        wish = _take_wish(tokens, part)
        if wishes and _is_lone(wish) and wish.source is not None and wish.source in COLUMNS:
            if wishes == [Wish(source=STOCK)] * len(wishes) and not tokens:
                raise _draws_or_column(part, wish.source)
            if is_spaced_pair and wishes[-1].target in COLUMNS:
                raise _one_move_or_two(part)
        is_spaced_pair = ">" not in before[: len(before) - len(tokens)]
        wishes.append(wish)
    return wishes


def _is_lone(wish: Wish) -> bool:
    """Whether it names just one card or one pile."""
    return wish.target is None and (wish.card is None) != (wish.source is None) and wish.source != STOCK


def _could_be_one_move(first: Wish, second: Wish) -> bool:
    if not (_is_lone(first) and _is_lone(second)) or first == second:
        return False
    if second.card:
        return first.card is None or first.card.fits_on(second.card)
    return second.source in TARGETS


def _one_move_or_two(text: str) -> Unreadable:
    return Unreadable(
        phrase(
            "{text} can be read in two ways, so I moved nothing. Which is it? Join the two ends of one move "
            "with a dash, as in 10-8, and put “then” between moves, as in 10 then 8.",
            text=quote(text.strip()),
        )
    )


def _draws_or_column(text: str, column: int) -> Unreadable:
    return Unreadable(
        phrase(
            "{text} can be read in two ways, so I moved nothing. Do you mean several draws, or a draw and "
            "then column {number}? Type “{draws}”, or “d then {number}”.",
            text=quote(text.strip()),
            number=column + 1,
            draws=" ".join("d" * (column + 1)),
        )
    )


def _tokens(part: str) -> list[Token]:
    words = _FILLER.sub(" ", _DRAW_LABEL.sub("d", _DIG_LABEL.sub(" DIG ", part)))
    words = _RUN_TOGETHER.sub(lambda match: ">".join(filter(None, match.groups())), words)
    words = _DRAWS.sub(lambda match: " ".join(match[0]), words)
    words = _CARD.sub(lambda match: f" {Card(_RANKS[match[1]], _SUITS[match[2]]).code} ", words)
    # Only what was just written is in upper case.
    return [
        Card.from_code(word) if re.fullmatch("[2-9ATJQK][CSHD]", word) else _PILES.get(word, word)
        for word in _ARROW.sub(" > ", words).split()
    ]


def _take_wish(tokens: list[Token], part: str) -> Wish:
    if _skip(tokens, "DIG"):
        return UNTIL_PLAYABLE
    parking = _skip(tokens, "park")
    _skip(tokens, "from")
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
    if source == HOME and not card and (starts_next_move or target not in COLUMNS):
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
