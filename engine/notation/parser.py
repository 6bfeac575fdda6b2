"""Reads the many ways in which people type moves. What an intent means on a table is `intents`' job."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from engine.cards import ACE, KING, RANK_LETTERS, SUIT_LETTERS, SUIT_NAMES, SUIT_SIGNS, Card, rank_name
from engine.errors import GameError, Unreadable, quote
from engine.moves import COLUMNS, PILE_CODES, STOCK
from engine.notation.grammar import (
    ALL,
    ARROW,
    COLUMN,
    COMMA,
    DIG,
    EMPTY,
    END,
    SPACED_COMMA,
    Part,
    is_known,
    meanings,
)
from engine.notation.intents import ALL_HOME, EMPTY_COLUMN, UNTIL_PLAYABLE, MoveIntent
from engine.phrases import phrase

MAX_TYPED_LENGTH = 2000

_TIDY = {
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "`\ufe0e\ufe0f\ufeff\u200b\u200e\u200f"), ""),
}
_ON_A_KEYBOARD = str.maketrans(SUIT_SIGNS, SUIT_LETTERS, COLUMN)
_RANKS = {letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS, ACE)} | {
    rank_name(rank).lower(): rank for rank in range(ACE, KING + 1)
}
_SUITS = {
    form: suit
    for suit, signs in enumerate(("♣♧", "♠♤", "♥♡❤", "♦♢"))
    for form in (SUIT_NAMES[suit], SUIT_LETTERS[suit].lower(), *signs)
}

# A number and a "d" with a space between are left to the grammar, because "3-8 d" ends in a draw.
_CARD = re.compile(
    rf"(?<![\w{COLUMN}])(?!\d+\s+d\b)({'|'.join(_RANKS)})(?:\s+of\s+(?=\w\w)|\s*)({'|'.join(_SUITS)})(?!\w)"
)
_COLUMN = re.compile(r"\b(?:empty )?col(?:umn|\.)? (?=\d+\b)")
_BRACKET = re.compile(r"[()]")
_BLANKS = re.compile(r"\s+")
_LONG_SHAFT = re.compile(r"([-=])[-=]{3,}")
_ANY_COMMA = re.compile(r" ?, ?")
_ARROW = re.compile(r"[-=]*[>→➡⇒]|-+|\b(?:to|onto|on)\b")
_DRAW_CARDS_LABEL = re.compile(r"\b(draw \d+) cards?\b")
_DRAW_LABEL = re.compile(r"\bdraw\s*\(\d+\)|\bturn\s+(?:the\s+)?waste(?:\s+over)?\b|\bturn\s+over\b")
_DIG_LABEL = re.compile(r"\bdraw\s+until\s+playable\b|⏩")
_ALL_HOME_LABEL = re.compile(r"\ball\s+home\b(?:\s*\(\d+\))?")
_HOME_RUN_LABEL = re.compile(r"\bhome\s*:(.*)")
_FILLER = re.compile(
    r"·?\s*\b(?:(?:flips|turns)(?:\s+a\s+card)?|(?:clears|empties)(?:\s+a\s+column)?)\b"
    r"|\b(?:play|move|the|column|col)\b|[\"'“”‘’]|[.!]\s*$"
)
# Such as wf, w8, 5f and dd. Two digits are left alone, and so are the codes of cards and foundations.
_RUN_TOGETHER = re.compile(r"\b(?:([wr])(10|[1-9fr])|(10|[1-9])([fr]))\b")
_DRAWS = re.compile(r"\bd{2,}\b")
_BREAK = re.compile(r"[;&\n]|\b(?:then|and)\b")


class TwoMeanings(GameError):
    """A text such as "10,8", which is not played until the player has said what it means."""

    def __init__(self, text: str, readings: Sequence[list[MoveIntent]]) -> None:
        super().__init__(
            phrase(
                "{text} can be read in two ways, so I moved nothing. Which is it? Join the two ends of one "
                "move with a dash, as in 10-8, and put “then” between moves, as in 10 then 8.",
                text=quote(text.strip()),
            )
        )
        self.readings = readings


def tidy(text: str) -> str:
    """Undo what keyboards do to text: case, backticks, long dashes, invisible marks."""
    return unicodedata.normalize("NFKC", text).translate(_TIDY).lower()


def read_parts(text: str) -> list[Part]:
    """The moves that a text asks for. They are the same on every table."""
    if len(text) > MAX_TYPED_LENGTH:
        raise Unreadable(
            phrase("That is too long: type at most {most} characters at a time.", most=MAX_TYPED_LENGTH)
        )
    found = _meanings_of(text)
    if not any(found):
        raise _unreadable(_piece_at_fault(text))
    if len(found) > 1:
        raise TwoMeanings(text, [[part.intent for part in parts] for parts in found if parts])
    return found[0]


def has_only_known_words(text: str) -> bool:
    """Whether it is worth reading at all. That is far quicker to tell than what it says."""
    return len(text) <= MAX_TYPED_LENGTH and all(map(is_known, _words(tidy(text))))


def typed_apart(part: Part) -> str | None:
    """What to type to make two moves of words that were read as one, such as "2; 6" for "2 6"."""
    if len(part.words) < 2 or part.words[1] == "from":
        return None
    first, *rest = part.words
    if not any(meanings([first, END, *rest])):
        return None
    return f"{first}; {' '.join(rest)}".replace(f" {ARROW} ", "-").translate(_ON_A_KEYBOARD).lower()


def write_intents(intents: list[MoveIntent]) -> str:
    """A short text whose only meaning they are."""
    texts = []
    for text, same in groupby(map(_written, intents)):
        count = len([*same])
        texts += [f"draw {count}"] if text == "d" and count > 1 and is_known(str(count)) else [text] * count
    return END.join(texts)


def _written(intent: MoveIntent) -> str:
    if intent == ALL_HOME:
        return "all home"
    if intent.source == STOCK:
        return "draw until playable" if intent == UNTIL_PLAYABLE else "d"
    origin = " from ".join(_code(each) for each in (intent.card, intent.source) if each is not None)
    return origin if intent.target is None else f"{origin}-{_code(intent.target)}"


def _code(named: Card | int) -> str:
    if named == EMPTY_COLUMN:
        return EMPTY
    return named.code if isinstance(named, Card) else PILE_CODES[named]


def _meanings_of(text: str) -> list[list[Part]]:
    return meanings(_words(tidy(text)))


def _piece_at_fault(text: str) -> str:
    pieces = dict.fromkeys(re.split(r"[;,\n]", text))
    return next((piece for piece in pieces if piece.strip() and not any(_meanings_of(piece))), text)


def _words(text: str) -> list[str]:
    text = _HOME_RUN_LABEL.sub(lambda match: "".join(f"{card}>f;" for card in match[1].split(",")), text)
    # With runs of these cut short, no pattern below has far to look.
    text = _BLANKS.sub(lambda match: "\n" if "\n" in match[0] else " ", text)
    text = _LONG_SHAFT.sub(r"\1", text)
    text = _DIG_LABEL.sub(f" {DIG} ", text)
    text = _ALL_HOME_LABEL.sub(f" {ALL} ", text)
    text = _DRAW_LABEL.sub(";d;", text)
    text = _DRAW_CARDS_LABEL.sub(r"\1;", text)
    text = _COLUMN.sub(f" {COLUMN}", text)
    text = _FILLER.sub(" ", text)
    text = _RUN_TOGETHER.sub(lambda match: ">".join(filter(None, match.groups())), text)
    text = _DRAWS.sub(lambda match: ";d" * len(match[0]) + ";", text)
    text = _BRACKET.sub(r" \g<0> ", text)
    text = _BREAK.sub(f" {END} ", text)
    text = _ANY_COMMA.sub(lambda match: f" {COMMA if match[0] == ',' else SPACED_COMMA} ", text)
    text = _CARD.sub(lambda match: f" {Card(_RANKS[match[1]], _SUITS[match[2]])} ", text)
    return _ARROW.sub(f" {ARROW} ", text).split()


def _unreadable(text: str) -> Unreadable:
    return Unreadable(
        phrase(
            "I can't read {text} as a move. Try 3-7 (columns run from 1 to {columns}), "
            "w-f (waste to foundation), 7h (that card) or d (draw).",
            text=quote(text.strip()),
            columns=len(COLUMNS),
        )
    )
