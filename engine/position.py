"""A position, and the part of it that a player has seen."""

from collections import Counter
from typing import NamedTuple

from engine.cards import CARDS_IN_PLAY, DECK, KING, Card, Cards
from engine.moves import COLUMNS, FOUNDATIONS, RESERVE, WASTE
from engine.variants import Variant

RESERVE_SIZE = 3

# For each suit the ranks on its two piles, the higher first.
Foundations = tuple[tuple[int, int], ...]


class View(NamedTuple):
    """All that a player has seen. It holds no other card, so nothing made from it can leak one.

    Every pile is listed bottom to top.
    """

    variant: Variant
    down: tuple[int, ...]
    up: tuple[Cards, ...]
    stock_size: int
    waste: Cards = ()
    reserve: Cards = ()
    foundations: Foundations = ((0, 0),) * 4
    pass_number: int = 1
    # The stock once the waste has been turned over: by then each of its cards has been shown.
    seen_stock: Cards = ()

    @property
    def cards_home(self) -> int:
        return sum(map(sum, self.foundations))

    @property
    def cards_down(self) -> int:
        return sum(self.down)

    @property
    def cards_unseen(self) -> int:
        return self.cards_down + self.stock_size - len(self.seen_stock)

    @property
    def unseen(self) -> Cards:
        """Which cards have not appeared, lowest first. That follows from those that have."""
        left = Counter({card: sum(rank < card.rank for rank in self.foundations[card.suit]) for card in DECK})
        for pile in (*self.up, self.waste, self.reserve, self.seen_stock):
            left.subtract(pile)
        return tuple(sorted(left.elements()))

    @property
    def kings_unseen(self) -> int:
        piles = (*self.up, self.waste, self.reserve, self.seen_stock)
        at_home = sum(ranks.count(KING) for ranks in self.foundations)
        return CARDS_IN_PLAY // KING - at_home - sum(card.rank == KING for pile in piles for card in pile)

    @property
    def coming(self) -> Cards:
        """The stock in the order that it will be drawn, if it has been seen."""
        return self.seen_stock[::-1]

    @property
    def won(self) -> bool:
        return self.cards_home == CARDS_IN_PLAY

    @property
    def can_turn_waste(self) -> bool:
        return not self.stock_size and bool(self.waste) and self.pass_number < self.variant.passes

    @property
    def can_draw(self) -> bool:
        return self.stock_size > 0 or self.can_turn_waste

    def offered(self, source: int) -> Cards:
        """The cards that a pile shows and might give."""
        if source in COLUMNS:
            return self.up[source]
        if source == WASTE:
            return self.waste[-1:]
        if source == RESERVE:
            return self.reserve[-1:]
        suit = source - FOUNDATIONS.start
        return tuple(Card(rank, suit) for rank in dict.fromkeys(self.foundations[suit]) if rank)

    def is_rooted(self, column: int) -> bool:
        """Whether a King stands at the very foot of the column."""
        return not self.down[column] and bool(self.up[column]) and self.up[column][0].rank == KING

    def can_go_home(self, card: Card) -> bool:
        return card.rank - 1 in self.foundations[card.suit]


class Position(NamedTuple):
    """A view with the cards that it hides."""

    view: View
    face_down: tuple[Cards, ...]
    stock: Cards


def restacked(foundations: Foundations, suit: int, old_rank: int, new_rank: int) -> Foundations:
    """The foundations after one pile of the suit has gone from one rank to another."""
    high, low = foundations[suit]
    other = low if high == old_rank else high
    piles = (other, new_rank) if other > new_rank else (new_rank, other)
    return (*foundations[:suit], piles, *foundations[suit + 1 :])
