"""Groups a text's words into moves, in one pass from left to right. It never sees a table."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import DECK, DIAMONDS, Card
from engine.moves import COLUMNS, HOME, PILE_CODES, RESERVE, STOCK, TARGETS, WASTE
from engine.notation.intents import ALL_HOME, EMPTY_COLUMN, UNTIL_PLAYABLE, MoveIntent

ARROW = "→"
END = ";"
# A comma may part two moves, or the two ends of one. With a space beside it, it seldom does the second.
COMMA = ","
SPACED_COMMA = ",,"
DIG = "DIG"
ALL = "ALL"
# Marks a number that was called a column, and so is neither a rank nor a count.
COLUMN = "#"
EMPTY = "empty"

_SEPARATORS = (COMMA, SPACED_COMMA, END)
_DRAW = MoveIntent(source=STOCK)
_DRAW_WORDS = ("d", "draw")
_DRAW_COUNTS = {str(draws): draws for draws in range(1, 50)}
_WHOLE_WISHES = {DIG: UNTIL_PLAYABLE, ALL: ALL_HOME}
_CARDS_AND_PILES: dict[str, Card | int] = {
    **{code: pile for pile, code in enumerate(PILE_CODES) if pile != STOCK},
    **{COLUMN + PILE_CODES[column]: column for column in COLUMNS},
    **{str(card): card for card in DECK},
    "waste": WASTE,
    "reserve": RESERVE,
    "home": HOME,
    "foundation": HOME,
    "foundations": HOME,
}
_SPACED_DIAMONDS = {str(rank): Card(rank, DIAMONDS) for rank in range(2, 11)}
_WORDS = {*_CARDS_AND_PILES, *_SEPARATORS, *_DRAW_WORDS, *_WHOLE_WISHES, ARROW, EMPTY, "park", "from", *"()"}


class Part(NamedTuple):
    """One move of a text, and the words that asked for it."""

    intent: MoveIntent
    words: Sequence[str] = ()


class _NotAMove(Exception):
    pass


def is_known(word: str) -> bool:
    return word in _WORDS or word.lstrip("0") in _DRAW_COUNTS


def meanings(words: Sequence[str]) -> list[list[Part]]:
    """One meaning, or two if the words hold forms such as "10,8": with all of those joined, and all apart.

    A meaning is empty if its words make no moves.
    """
    if not all(map(is_known, words)):
        return []
    joining = _Reader(words, joins=True)
    joined = joining.read()
    if not joining.had_a_choice:
        return [joined]
    return [joined, _Reader(words, joins=False).read()]


class _Reader:
    def __init__(self, words: Sequence[str], *, joins: bool) -> None:
        self.had_a_choice = False
        self._words = words
        self._joins = joins
        self._at = 0

    def read(self) -> list[Part]:
        parts: list[Part] = []
        try:
            while self._at < len(self._words):
                parts += self._next_parts()
        except _NotAMove:
            return []
        return parts

    def _next_parts(self) -> list[Part]:
        start = self._at
        word = self._word()
        if self._skip(*_SEPARATORS):
            return []
        if self._skip(*_WHOLE_WISHES):
            return [Part(_WHOLE_WISHES[word])]
        if self._skip(*_DRAW_WORDS):
            return [Part(_DRAW)] * self._draws(word)
        intent = self._parking() if self._skip("park") else self._move()
        return [Part(intent, self._words[start : self._at])]

    def _draws(self, word: str) -> int:
        count = _DRAW_COUNTS.get(self._word().lstrip("0"))
        if count and self._is_a_count(word):
            self._at += 1
            return count
        return 1

    def _is_a_count(self, draw: str) -> bool:
        """Whether the number after a draw says how many. It could also be the next move's column."""
        if self._named() is None:
            return True
        if self._has_its_own_target(0):
            return False
        has_a_target = self._is_free_target(2 if self._word(1) == COMMA else 1)
        if draw == "draw":
            return not has_a_target or self._choose()
        return not has_a_target and not self._spaced_diamond() and self._choose()

    def _parking(self) -> MoveIntent:
        intent = self._origin()
        if intent.card and intent.source is not None and self._word() != ARROW:
            return intent._replace(target=RESERVE)
        intent = self._with_target(intent)
        if intent.target not in (None, RESERVE):
            raise _NotAMove
        return intent._replace(target=RESERVE)

    def _move(self) -> MoveIntent:
        if card := self._spaced_diamond():
            self._at += 2
            intent = self._with_source(card)
        else:
            intent = self._origin()
        intent = self._with_target(intent)
        if intent.source == HOME and not intent.card and intent.target in (None, HOME, RESERVE):
            raise _NotAMove
        return intent

    def _origin(self) -> MoveIntent:
        self._skip("from")
        first = self._take()
        return self._with_source(first) if isinstance(first, Card) else MoveIntent(source=first)

    def _with_source(self, card: Card) -> MoveIntent:
        """As in "7h from 3", "7h (3)" and "7h 3-8"."""
        if (pile := self._bracketed()) is not None:
            return MoveIntent(card, pile)
        if not (self._skip("from") or (isinstance(self._named(), int) and self._word(1) == ARROW)):
            return MoveIntent(card)
        source = self._take()
        if isinstance(source, Card):
            raise _NotAMove
        return MoveIntent(card, source)

    def _with_target(self, intent: MoveIntent) -> MoveIntent:
        if self._is_joining_comma(intent):
            self._at += 1
        elif not self._skip(ARROW) and (self._named() is None or self._word(1) == ARROW):
            return intent
        if self._skip(EMPTY):
            return intent._replace(target=EMPTY_COLUMN)
        # In "7s 8 d" the 7♠ may go onto 8♦, or to column 8 before a draw.
        parent = self._spaced_diamond()
        if (
            parent
            and intent.card
            and intent.source is None
            and intent.card.fits_on(parent)
            and self._choose()
        ):
            self._at += 2
            return intent._replace(target=parent)
        target = self._take()
        if not _is_target(target):
            raise _NotAMove
        if isinstance(target, Card) and (column := self._bracketed()) is not None:
            if column not in COLUMNS:
                raise _NotAMove
            target = column
        return intent._replace(target=target)

    def _bracketed(self) -> int | None:
        """The pile that tells a card from its twin."""
        if not self._skip("("):
            return None
        pile = self._take()
        if isinstance(pile, Card) or not self._skip(")"):
            raise _NotAMove
        return pile

    def _is_joining_comma(self, intent: MoveIntent) -> bool:
        comma = self._word()
        if comma not in (COMMA, SPACED_COMMA) or not self._is_free_target(1) or self._has_its_own_target(1):
            return False
        ends_there = self._word(2) in _SEPARATORS
        if comma == SPACED_COMMA and not ends_there:
            return False
        target = self._named(1)
        if target == HOME and ends_there:
            return True
        if intent.card and isinstance(target, Card) and not intent.card.fits_on(target):
            return False
        return target != intent.source and self._choose()

    def _choose(self) -> bool:
        """For a form with two meanings: whether this reading takes it as one part."""
        self.had_a_choice = True
        return self._joins

    def _has_its_own_target(self, ahead: int) -> bool:
        return self._word(ahead + 1) == ARROW or self._named(ahead + 1) == HOME

    def _is_free_target(self, ahead: int) -> bool:
        return _is_target(self._named(ahead)) and self._word(ahead + 1) != ARROW

    def _spaced_diamond(self) -> Card | None:
        return _SPACED_DIAMONDS.get(self._word()) if self._word(1) == "d" else None

    def _word(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._words[at] if at < len(self._words) else END

    def _named(self, ahead: int = 0) -> Card | int | None:
        return _CARDS_AND_PILES.get(self._word(ahead))

    def _skip(self, *words: str) -> bool:
        is_there = self._word() in words
        self._at += is_there
        return is_there

    def _take(self) -> Card | int:
        named = self._named()
        if named is None:
            raise _NotAMove
        self._at += 1
        return named


def _is_target(named: Card | int | None) -> bool:
    return isinstance(named, Card) or named in TARGETS
