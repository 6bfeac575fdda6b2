"""The parts of a search state. Each distinct part is built and scored once, then shared.

A card is a code from 0 to 51, and a *kind* is a rank and a colour: all that a column cares about.
Counts by kind are packed into one integer, a byte for each, so one operation acts on all of them.
"""

from collections.abc import Sequence

from engine.autoplay import is_safe
from engine.cards import KING, SUITS, Card
from engine.position import Foundations, restacked
from engine.search.weights import Weights
from engine.variants import Variant

CARDS = tuple(Card(code // 4 + 1, code % 4) for code in range(52))
CODES = {card: code for code, card in enumerate(CARDS)}
UNSEEN = 52  # a card that fits nowhere and takes nothing; it also tops an empty pile
FIRST_KING = 48

# An empty column counts as a 27th kind, the one on which Kings fit.
EMPTY_SHIFT = 8 * 26
EMPTY = 1 << EMPTY_SHIFT
KIND = (*(1 << 8 * (code >> 1) for code in range(52)), 0)
PARENT = (*(KIND[(code ^ 2) + 4] for code in range(FIRST_KING)), *[EMPTY] * 4, 0)
EVERY_KIND = sum(1 << 8 * kind for kind in range(27))
CARRY = 0x7F * EVERY_KIND

# Counts by card take two bits each.
ONE = (*(1 << 2 * code for code in range(52)), 0)
ANY = tuple(3 * one for one in ONE)


def present(counts: int) -> int:
    """Turn each count by kind into 1 if it is above 0."""
    return (counts + CARRY) >> 7 & EVERY_KIND


class Burial:
    """How badly the cards of a pile lie, given that only the top one can leave."""

    __slots__ = ("cards", "chained", "kinds", "kings", "lowest", "lowness", "low_depth", "on_parents", "on_suit", "overhang", "wants")

    def __init__(self) -> None:
        self.cards = b""
        self.kinds = self.wants = self.kings = self.chained = self.on_parents = self.on_suit = 0
        self.lowness = self.low_depth = self.overhang = 0.0
        self.lowest = KING

    def covered(self, code: int) -> "Burial":
        pile = Burial()
        rank = self.lowest if code == UNSEEN else code // 4 + 1
        seen = code != UNSEEN
        pile.cards = self.cards + bytes([code])
        pile.kinds = self.kinds + KIND[code]
        pile.wants = self.wants + PARENT[code]
        pile.kings = self.kings + (seen and rank == KING)
        pile.lowness = self.lowness + seen * (KING - rank) / 12
        pile.low_depth = self.low_depth + self.lowness / 4
        pile.lowest = min(self.lowest, rank)
        pile.overhang = self.overhang + (rank - pile.lowest) / 6
        pile.on_parents = self.on_parents + (self.kinds & PARENT[code] * 0xFF) % 0xFF
        pile.on_suit = self.on_suit + (seen and any(below < code and below & 3 == code & 3 for below in self.cards))
        pile.chained = self.chained + (seen and bool(self.cards) and PARENT[self.cards[-1]] == KIND[code])
        return pile


class Columns:
    """The cards that still lie where they were dealt. The top one of each column is face up."""

    __slots__ = ("after", "depths", "kinds", "second_wants", "second_kinds", "second_cards", "score", "size", "top_cards", "top_wants", "tops", "wants")

    def __init__(self, depths: bytes, parts: "Parts") -> None:
        self.depths = depths
        self.size = sum(depths)
        self.after: dict[int, Columns] = {}
        self.tops: dict[int, int] = {}
        self.score = 0.0
        self.kinds = self.second_wants = self.second_kinds = self.second_cards = self.wants = self.top_wants = self.top_cards = 0
        for column, depth in enumerate(depths):
            if depth:
                top, score, wants, kinds, second = parts.layers[column][depth - 1]
                self.tops[column] = top
                self.score += score
                self.wants += wants
                self.kinds += kinds
                self.second_wants |= PARENT[second]
                self.second_kinds |= KIND[second]
                self.second_cards |= ONE[second]
                self.top_wants |= PARENT[top]
                self.top_cards |= ANY[top]


class Talon:
    """The waste and the stock."""

    __slots__ = ("drawn", "draws", "passes_left", "played", "score", "second", "soon_wants", "stock", "top", "wants", "waste")

    def __init__(self, waste: Burial, stock: bytes, passes_left: int, weights: Weights) -> None:
        self.waste, self.stock, self.passes_left = waste, stock, passes_left
        cards = waste.cards
        self.top = cards[-1] if cards else UNSEEN
        self.second = cards[-2] if len(cards) > 1 else UNSEEN
        self.wants = waste.wants + sum(map(PARENT.__getitem__, stock))
        self.soon_wants = sum(map(PARENT.__getitem__, stock[-5:]))
        # Counted back from the last possible draw, so that it needs no history.
        self.draws = -len(stock) - 50 * passes_left
        self.drawn: Talon | None = None
        self.played: Talon | None = None
        self.score = weights.stock * len(stock)
        if passes_left:
            self.score += weights.early_waste * len(cards) + weights.early_waste_lowness * waste.lowness
        else:
            self.score += (
                weights.waste * len(cards)
                + weights.waste_lowness * waste.lowness
                + weights.waste_overhang * waste.overhang
                + weights.waste_on_parents * waste.on_parents
                + weights.waste_on_suit * waste.on_suit
                + weights.waste_chained * waste.chained
                + weights.waste_squared * len(cards) ** 2 / 10
                + weights.waste_low_depth * waste.low_depth
                + weights.waste_late * len(cards) * (1 - len(stock) / 49)
                + weights.waste_rescue * ((sum(map(KIND.__getitem__, stock)) & present(waste.wants) * 0xFF) % 0xFF)
                + weights.waste_blocks * ((waste.kinds & present(self.wants - waste.wants) * 0xFF) % 0xFF)
                + weights.waste_kings * waste.kings
            )


class Homes:
    """The foundations."""

    __slots__ = ("after", "gone", "next", "next_cards", "ranks", "safe_cards", "score", "size", "tops")

    def __init__(self, ranks: Foundations, variant: Variant, weights: Weights) -> None:
        self.ranks = ranks
        self.size = sum(map(sum, ranks))
        self.after: dict[int, Homes] = {}
        piles = [(rank, suit) for suit in SUITS for rank in dict.fromkeys(ranks[suit])]
        self.next = [rank * 4 + suit for rank, suit in piles if rank < KING]
        self.next_cards = sum(ANY[code] for code in self.next)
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


_KINDS_UP_TO = [[sum(KIND[colour * 2 : rank * 4 : 4]) * 0xFF for rank in range(KING + 1)] for colour in (0, 1)]


class Parts:
    """Hands out the one object for each distinct part, so that states compare and hash by identity."""

    def __init__(self, variant: Variant, dealt: Sequence[bytes], weights: Weights) -> None:
        self._variant, self._weights = variant, weights
        self._columns: dict[bytes, Columns] = {}
        self._talons: dict[tuple[bytes, bytes, int], Talon] = {}
        self._homes: dict[Foundations, Homes] = {}
        self._piles = {b"": Burial()}
        self.layers = [[self._layer(cards[: top + 1]) for top in range(len(cards))] for cards in dealt]

    def columns(self, depths: bytes) -> Columns:
        if depths not in self._columns:
            self._columns[depths] = Columns(depths, self)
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
            self._talons[key] = Talon(self._pile(waste), stock, passes_left, self._weights)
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

    def _layer(self, cards: bytes) -> tuple[int, float, int, int, int]:
        """A column dealt these cards: its top card, its score, and the parents that it wants."""
        weights, pile, top = self._weights, self._pile(cards), cards[-1]
        score = (
            weights.column
            + weights.in_place * len(cards)
            + weights.in_place_squared * len(cards) ** 2 / 10
            + weights.in_place_lowness * pile.lowness
            + weights.in_place_overhang * pile.overhang
            + weights.in_place_on_parents * pile.on_parents
            + weights.in_place_low_depth * pile.low_depth
            + weights.in_place_chained * pile.chained
            + weights.in_place_on_suit * pile.on_suit
            + weights.in_place_kings * pile.kings
            + weights.top_rank * (7 if top == UNSEEN else top // 4 + 1) / 10
        )
        return top, score, pile.wants, pile.kinds, cards[-2] if len(cards) > 1 else UNSEEN
