"""The parts of a search state. Each distinct part is built and scored once, then shared."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from engine.autoplay import is_safe
from engine.cards import KING, SUITS, Card
from engine.position import Foundations, restacked
from engine.search.codes import ANY, CARDS, FIRST_KING, KIND, ONE, PARENT, UNSEEN
from engine.search.weights import Weights
from engine.variants import Variant

_FULL_STOCK = 49

# Gives a small amount to add to the worth of one card in one place, which sends a search another way.
Jitter = Callable[[], float]


def no_jitter() -> float:
    return 0


class Burial(NamedTuple):
    """How badly the cards of a pile lie, given that only the top one can leave."""

    cards: bytes = b""
    kinds: int = 0
    wants: int = 0
    kings: int = 0
    lowest: int = KING
    lowness: float = 0  # from 0 for each King to 1 for each Ace
    low_depth: float = 0  # each card's lowness, times its depth
    overhang: float = 0  # ranks by which cards exceed the lowest below them
    on_parents: int = 0  # parents that lie below the cards that want them
    on_suit: int = 0  # cards that lie above a lower one of their suit
    chained: int = 0  # cards that can take the one just below them

    def covered(self, code: int) -> "Burial":
        cards, kinds, wants, kings, lowest, lowness, low_depth, overhang, on_parents, on_suit, chained = self
        if code != UNSEEN:
            rank = code // 4 + 1
            on_parents += (kinds & PARENT[code] * 0xFF) % 0xFF
            on_suit += any(below < code and below & 3 == code & 3 for below in cards)
            chained += bool(cards) and PARENT[cards[-1]] == KIND[code]
            kinds += KIND[code]
            wants += PARENT[code]
            kings += rank == KING
            lowest = min(lowest, rank)
            lowness += (KING - rank) / 12
            overhang += (rank - lowest) / 6
        cards += bytes([code])
        low_depth += lowness / 4
        return Burial(
            cards, kinds, wants, kings, lowest, lowness, low_depth, overhang, on_parents, on_suit, chained
        )


class Layer(NamedTuple):
    """One column, dug down to one of its dealt cards."""

    top: int
    score: float = 0
    wants: int = 0
    top_wants: int = 0
    second_wants: int = 0


class Columns:
    """The cards that still lie where they were dealt. The top one of each column is face up."""

    __slots__ = (
        "after",
        "depths",
        "score",
        "second_wants",
        "size",
        "top_cards",
        "top_wants",
        "tops",
        "wants",
    )

    def __init__(self, depths: bytes, layers: Sequence[Sequence[Layer]]) -> None:
        self.depths, self.size = depths, sum(depths)
        self.after: dict[int, Columns] = {}
        self.tops: dict[int, int] = {}
        self.score = 0.0
        self.wants = self.top_wants = self.second_wants = self.top_cards = 0
        for column, depth in enumerate(depths):
            if depth:
                top, score, wants, top_wants, second_wants = layers[column][depth - 1]
                self.tops[column] = top
                self.score += score
                self.wants += wants
                self.top_wants |= top_wants
                self.second_wants |= second_wants
                self.top_cards |= ANY[top]


class Talon:
    """The waste and the stock."""

    __slots__ = (
        "drawn", "draws_left", "passes_left", "played", "score", "second", "soon_wants", "spent", "stock",
        "top", "wants", "waste",
    )  # fmt: skip

    def __init__(self, waste: Burial, stock: bytes, passes_left: int, weights: Weights) -> None:
        self.waste, self.stock, self.passes_left = waste, stock, passes_left
        cards, size = waste.cards, len(waste.cards)
        self.top = cards[-1] if size else UNSEEN
        self.second = cards[-2] if size > 1 else UNSEEN
        self.wants = waste.wants + sum(map(PARENT.__getitem__, stock))
        self.soon_wants = sum(map(PARENT.__getitem__, stock[-5:]))
        self.draws_left = len(stock) + (_FULL_STOCK + 1) * passes_left
        self.spent = 1 - len(stock) / _FULL_STOCK
        self.drawn: Talon | None = None
        self.played: Talon | None = None
        self.score = weights.stock * len(stock)
        if passes_left:
            self.score += weights.early_waste * size + weights.early_waste_lowness * waste.lowness
        else:
            self.score += (
                weights.waste * size
                + weights.waste_squared * size**2 / 10
                + weights.waste_late * size * self.spent
                + weights.waste_lowness * waste.lowness
                + weights.waste_low_depth * waste.low_depth
                + weights.waste_overhang * waste.overhang
                + weights.waste_on_parents * waste.on_parents
                + weights.waste_on_suit * waste.on_suit
                + weights.waste_chained * waste.chained
                + weights.waste_kings * waste.kings
            )


class Homes:
    """The foundations."""

    __slots__ = (
        "after",
        "gone",
        "next",
        "next_cards",
        "next_ones",
        "ranks",
        "safe_cards",
        "score",
        "size",
        "tops",
    )

    def __init__(self, ranks: Foundations, variant: Variant, weights: Weights) -> None:
        self.ranks = ranks
        self.size = sum(map(sum, ranks))
        self.after: dict[int, Homes] = {}
        piles = [(rank, suit) for suit in SUITS for rank in dict.fromkeys(ranks[suit])]
        self.next = [rank * 4 + suit for rank, suit in piles if rank < KING]
        self.next_ones = sum(ONE[code] for code in self.next)
        self.next_cards = 3 * self.next_ones
        self.safe_cards = sum(ANY[code] for code in self.next if is_safe(variant, ranks, CARDS[code]))
        # A card that is safe at home is never worth fetching back.
        self.tops = [
            rank * 4 + suit - 4
            for rank, suit in piles
            if variant.cards_come_back
            and rank
            and not is_safe(variant, restacked(ranks, suit, rank, rank - 1), Card(rank, suit))
        ]
        self.gone = lead = best_lead = 0
        for suit in SUITS:
            (high, low), (other_high, other_low) = ranks[suit ^ 2], ranks[suit ^ 3]
            best_lead += max(ranks[suit][0] - min(high, other_high) - 1, 0)
            for rank in ranks[suit]:
                lead += max(rank - min(low, other_low) - 2, 0)
            self.gone |= _KINDS_UP_TO[suit >> 1][ranks[suit][0]]
        self.score = (
            weights.home * self.size
            + weights.home_lead * lead
            + weights.home_best_lead * best_lead
            + weights.home_lower * sum(low for _, low in ranks)
        )


_KINDS_UP_TO = [
    [sum(KIND[colour * 2 : rank * 4 : 4]) * 0xFF for rank in range(KING + 1)] for colour in (0, 1)
]


class Parts:
    """Hands out the one object for each distinct part, so that states compare and hash by identity."""

    def __init__(self, variant: Variant, dealt: Sequence[bytes], weights: Weights, jitter: Jitter) -> None:
        self._variant, self._weights = variant, weights
        self._columns: dict[bytes, Columns] = {}
        self._talons: dict[tuple[bytes, bytes, int], Talon] = {}
        self._homes: dict[Foundations, Homes] = {}
        self._piles = {b"": Burial()}
        self._waste_jitter = [jitter() for _ in range(UNSEEN + 1)]
        self._layers = [
            [
                self._layer(cards[:depth], extra)
                for depth, extra in enumerate(accumulate(jitter() for _ in cards), 1)
            ]
            for cards in dealt
        ]

    def columns(self, depths: bytes) -> Columns:
        if depths not in self._columns:
            self._columns[depths] = Columns(depths, self._layers)
        return self._columns[depths]

    def without_top(self, columns: Columns, column: int) -> Columns:
        if column not in columns.after:
            depths = bytearray(columns.depths)
            depths[column] -= 1
            columns.after[column] = self.columns(bytes(depths))
        return columns.after[column]

    def talon(self, waste: bytes, stock: bytes, passes_left: int) -> Talon:
        key = waste, stock, passes_left
        if key not in self._talons:
            talon = self._talons[key] = Talon(self._pile(waste), stock, passes_left, self._weights)
            talon.score += sum(map(self._waste_jitter.__getitem__, waste))
        return self._talons[key]

    def played(self, talon: Talon) -> Talon:
        talon.played = self.talon(talon.waste.cards[:-1], talon.stock, talon.passes_left)
        return talon.played

    def drawn(self, talon: Talon) -> Talon | None:
        waste, stock = talon.waste.cards, talon.stock
        if stock:
            talon.drawn = self.talon(waste + stock[-1:], stock[:-1], talon.passes_left)
        elif waste and talon.passes_left:
            talon.drawn = self.talon(b"", waste[::-1], talon.passes_left - 1)
        return talon.drawn

    def homes(self, ranks: Foundations) -> Homes:
        if ranks not in self._homes:
            self._homes[ranks] = Homes(ranks, self._variant, self._weights)
        return self._homes[ranks]

    def with_card(self, homes: Homes, code: int) -> Homes:
        if code not in homes.after:
            rank, suit = CARDS[code]
            homes.after[code] = self.homes(restacked(homes.ranks, suit, rank - 1, rank))
        return homes.after[code]

    def without_card(self, homes: Homes, code: int) -> Homes:
        rank, suit = CARDS[code]
        return self.homes(restacked(homes.ranks, suit, rank, rank - 1))

    def _pile(self, cards: bytes) -> Burial:
        if cards not in self._piles:
            self._piles[cards] = self._pile(cards[:-1]).covered(cards[-1])
        return self._piles[cards]

    def _layer(self, cards: bytes, extra: float) -> Layer:
        weights, top = self._weights, cards[-1]
        # A King at the foot of its column is where it belongs.
        cards = cards[FIRST_KING <= cards[0] < UNSEEN :]
        if not cards:
            return Layer(top)
        pile = self._pile(cards)
        score = (
            weights.column
            + weights.in_place * len(cards)
            + weights.in_place_squared * len(cards) ** 2 / 10
            + weights.in_place_lowness * pile.lowness
            + weights.in_place_low_depth * pile.low_depth
            + weights.in_place_overhang * pile.overhang
            + weights.in_place_on_parents * pile.on_parents
            + weights.in_place_on_suit * pile.on_suit
            + weights.in_place_chained * pile.chained
            + weights.in_place_kings * pile.kings
            + weights.top_rank * (7 if top == UNSEEN else top // 4 + 1) / 10
            + weights.top_king * (FIRST_KING <= top < UNSEEN)
        )
        return Layer(top, score + extra, pile.wants, PARENT[top], PARENT[cards[-2]] if len(cards) > 1 else 0)
