"""Cards and the ways to write them."""

from typing import NamedTuple

ACE, KING = 1, 13
CLUBS, SPADES, HEARTS, DIAMONDS = SUITS = range(4)
CARDS_IN_PLAY = 104

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CSHD"
SUIT_SIGNS = "♣♠♥♦"
SUIT_NAMES = ("clubs", "spades", "hearts", "diamonds")
_RANK_NAMES = {ACE: "Ace", 11: "Jack", 12: "Queen", KING: "King"}


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, str(rank))


def rank_sign(rank: int) -> str:
    return "10" if rank == 10 else RANK_LETTERS[rank - 1]


class Card(NamedTuple):
    """A playing card. Its twin in the other deck is equal to it."""

    rank: int
    suit: int

    @property
    def red(self) -> bool:
        return self.suit >= HEARTS

    @property
    def code(self) -> str:
        """The ASCII form: TH."""
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    @property
    def name(self) -> str:
        """The spoken form: 10 of hearts."""
        return f"{rank_name(self.rank)} of {SUIT_NAMES[self.suit]}"

    def __str__(self) -> str:
        return rank_sign(self.rank) + SUIT_SIGNS[self.suit]

    def fits_on(self, parent: "Card") -> bool:
        return parent.rank == self.rank + 1 and parent.red != self.red


Cards = tuple[Card, ...]
DECK: Cards = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
