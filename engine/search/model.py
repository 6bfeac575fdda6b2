"""The game as searches see it, with every equivalent position folded into one state.

While any card of a kind is uncovered, one sideways move uncovers any other card of that kind. So it
does not matter which parent a card lies on, and a state keeps only the cards still in their dealt
places, a count of those that were moved, and how many cards of each kind are uncovered.
"""

from collections.abc import Sequence
from typing import Final

from engine.moves import COLUMNS, HOME, RESERVE, STOCK, WASTE
from engine.position import RESERVE_SIZE, Position, View
from engine.search.codes import (
    ABOVE_0,
    ABOVE_1,
    ANY,
    CODES,
    EMPTY,
    EMPTY_SHIFT,
    EVERY_KIND,
    FIRST_KING,
    KIND,
    ONE,
    PARENT,
    UNSEEN,
    encode,
)
from engine.search.piles import Columns, Homes, Jitter, Parts, Talon
from engine.search.weights import Weights

# As a source, a card that lies on a parent or is a King on a bare column; as a target, any such place.
TABLE = -1

# Plain tuples, because a search builds hundreds of thousands a second.
State = tuple[Columns, Talon, Homes, bytes, int, int]  # ..., reserve, moved by card, uncovered by kind
Step = tuple[int, int, int]  # source, card, target; for the STOCK, the number of draws in place of a card
# Their parts, for code that wants just one.
COLUMNS_AT: Final = 0
TALON_AT: Final = 1
HOMES_AT: Final = 2
TARGET_AT: Final = 2

_KINGS = range(FIRST_KING, UNSEEN)
_HIGH_SHIFT = 8 * 14  # of the kinds from the 8s up
_ANY_KING = sum(ANY[king] for king in _KINGS)


class Model:
    """The steps and scores of every state that follows from one position."""

    def __init__(
        self,
        view: View,
        weights: Weights,
        face_down: Sequence[bytes],
        stock: bytes,
        jitter: Jitter = float,
    ) -> None:
        """The default for `jitter` is none: `float()` is 0."""
        self._weights = weights
        dealt, moved, uncovered = [], 0, 0
        for column, run in enumerate(view.up):
            in_place = 0 if view.is_rooted(column) else 1
            dealt.append(face_down[column] + encode(run[:in_place]))
            moved += sum(ONE[code] for code in encode(run[in_place:]))
            uncovered += KIND[CODES[run[-1]]] if run else EMPTY
        self._parts = parts = Parts(view.variant, dealt, weights, jitter)
        self._unseen_wants = 0
        self.start: State = (
            parts.columns(bytes(map(len, dealt))),
            parts.talon(encode(view.waste), stock, view.variant.passes - view.pass_number),
            parts.homes(view.foundations),
            encode(view.reserve),
            moved,
            uncovered,
        )

    @classmethod
    def of_position(cls, position: Position, weights: Weights, jitter: Jitter = float) -> "Model":
        face_down = [encode(cards) for cards in position.face_down]
        return cls(position.view, weights, face_down, encode(position.stock), jitter)

    @classmethod
    def of_view(cls, view: View, weights: Weights) -> "Model":
        """A model in which unseen cards are blanks. It knows which cards they are, but not where."""
        blank = bytes([UNSEEN])
        stock = encode(view.seen_stock) or blank * view.stock_size
        model = cls(view, weights, [blank * count for count in view.down], stock)
        model._unseen_wants = sum(PARENT[CODES[card]] for card in view.unseen)
        return model

    def steps(self, state: State) -> list[Step]:
        """Every step but drawing."""
        columns, talon, homes, reserve, moved, uncovered = state
        free = (uncovered + ABOVE_0) >> 7 & EVERY_KIND
        next_home = homes.next_cards
        can_park = len(reserve) < RESERVE_SIZE
        steps: list[Step] = []
        for column, card in columns.tops.items():
            # A King that was dealt at the foot of its column gains nothing from another one.
            if free & PARENT[card] and (card < FIRST_KING or columns.depths[column] > 1):
                steps.append((column, card, TABLE))
            if next_home & ONE[card] and free & KIND[card]:
                steps.append((column, card, HOME))
            if card >= FIRST_KING and can_park and free & KIND[card]:
                steps.append((column, card, RESERVE))
        for source, card in ((WASTE, talon.top), (RESERVE, reserve[-1] if reserve else UNSEEN)):
            if free & PARENT[card]:
                steps.append((source, card, TABLE))
            if next_home & ONE[card]:
                steps.append((source, card, HOME))
        if can_park and talon.top in _KINGS:
            steps.append((WASTE, talon.top, RESERVE))
        if moved & next_home:
            steps += [(TABLE, card, HOME) for card in homes.next if moved & ANY[card] and free & KIND[card]]
        if can_park and moved & _ANY_KING:
            steps += [(TABLE, card, RESERVE) for card in _KINGS if moved & ANY[card] and free & KIND[card]]
        for card in homes.tops:
            if free & PARENT[card]:
                steps.append((HOME, card, TABLE))
            if can_park and card >= FIRST_KING:
                steps.append((HOME, card, RESERVE))
        return steps

    def draw_step(self, state: State) -> Step | None:
        """Draws up to the next card that can be played.

        That loses no line: a draw can always wait until just before a waste card is played.
        """
        _, start, homes, reserve, _, uncovered = state
        free = (uncovered + ABOVE_0) >> 7 & EVERY_KIND
        can_park = len(reserve) < RESERVE_SIZE
        talon, draws = start, 0
        while drawn := talon.drawn or self._parts.drawn(talon):
            talon, card, draws = drawn, drawn.top, draws + 1
            if free & PARENT[card] or homes.next_cards & ONE[card] or (can_park and card in _KINGS):
                return STOCK, draws, WASTE
        return None

    def safe_step(self, state: State) -> Step | None:
        columns, talon, homes, reserve, moved, uncovered = state
        safe = homes.safe_cards
        if safe & ONE[talon.top]:
            return WASTE, talon.top, HOME
        if safe & columns.top_cards:
            for column, card in columns.tops.items():
                if safe & ONE[card] and uncovered & KIND[card] * 0xFF:
                    return column, card, HOME
        if safe & moved:
            for card in homes.next:
                if safe & moved & ANY[card] and uncovered & KIND[card] * 0xFF:
                    return TABLE, card, HOME
        if reserve and safe & ONE[reserve[-1]]:
            return RESERVE, reserve[-1], HOME
        return None

    def apply(self, state: State, step: Step) -> State:
        columns, talon, homes, reserve, moved, uncovered = state
        source, card, target = step
        parts = self._parts
        if source == STOCK:
            for _ in range(card):
                talon = talon.drawn or parts.drawn(talon) or talon
            return columns, talon, homes, reserve, moved, uncovered

        if source == TABLE:
            moved -= ONE[card]
            uncovered += PARENT[card] - KIND[card]
        elif source == WASTE:
            talon = talon.played or parts.played(talon)
        elif source in COLUMNS:
            columns = columns.after.get(source) or parts.without_top(columns, source)
            uncovered += (KIND[columns.tops[source]] if columns.depths[source] else EMPTY) - KIND[card]
        elif source == RESERVE:
            reserve = reserve[:-1]
        else:
            homes = parts.without_card(homes, card)

        if target == TABLE:
            moved += ONE[card]
            uncovered += KIND[card] - PARENT[card]
        elif target == HOME:
            homes = homes.after.get(card) or parts.with_card(homes, card)
        else:
            reserve += bytes([card])
        return columns, talon, homes, reserve, moved, uncovered

    def settle(self, state: State) -> State:
        while step := self.safe_step(state):
            state = self.apply(state, step)
        return state

    def settled(self, state: State) -> tuple[State, list[Step]]:
        """As `settle`, with the steps that it took."""
        steps = []
        while step := self.safe_step(state):
            steps.append(step)
            state = self.apply(state, step)
        return state, steps

    def can_draw(self, state: State) -> bool:
        talon = state[TALON_AT]
        return bool(talon.drawn or self._parts.drawn(talon))

    def score(self, state: State) -> float:
        """How promising a state looks; higher is better."""
        columns, talon, homes, reserve, moved, uncovered = state
        weights = self._weights
        free = (uncovered + ABOVE_0) >> 7 & EVERY_KIND
        free_bytes = free * 0xFF
        wants, waste_wants = columns.wants + talon.wants + self._unseen_wants, talon.waste.wants
        met = (wants + ABOVE_0) >> 7 & free
        score = (
            columns.score
            + talon.score
            + homes.score
            + (weights.kinds_wanted + weights.late_met * talon.spent) * met.bit_count()
            + weights.kinds_high * (met >> _HIGH_SHIFT).bit_count()
            + weights.kinds_doubled * (((wants + ABOVE_1) & (uncovered + ABOVE_1)) >> 7 & met).bit_count()
            + weights.wants_met * ((wants & free_bytes) % 0xFF) / 2
            + weights.tops_met * (columns.top_wants & free).bit_count()
            + weights.seconds_met * (columns.second_wants & free).bit_count()
            + weights.waste_met * ((waste_wants & free_bytes) % 0xFF)
            + weights.soon_met * ((talon.soon_wants & free_bytes) % 0xFF)
            + weights.wants_gone * ((wants & homes.gone) % 0xFF)
            + weights.waste_gone * ((waste_wants & homes.gone) % 0xFF)
            + weights.moved_home * ((moved | moved >> 1) & homes.next_ones).bit_count()
        )
        if empty := uncovered >> EMPTY_SHIFT:
            score += weights.any_empty + weights.empty * empty
        if reserve:
            score += weights.reserve * len(reserve) + weights.reserve_full * (len(reserve) == RESERVE_SIZE)
        if free & PARENT[talon.top] or homes.next_cards & ONE[talon.top]:
            score += weights.waste_playable
        if free & PARENT[talon.second] or homes.next_cards & ONE[talon.second]:
            score += weights.second_playable
        return score
