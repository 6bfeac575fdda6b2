"""The terms by which a search scores a state. Each is multiplied by its weight; a higher total is better.

A card is *in place* until it first moves, and *wants* a parent until it has one or is home. A kind is
*met* when a card wants it and one is uncovered. `Burial` explains the measures of a pile.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """One number for each term of the score."""

    column: float = 0  # columns with a card in place
    in_place: float = 0
    in_place_squared: float = 0  # column by column
    in_place_lowness: float = 0
    in_place_low_depth: float = 0
    in_place_overhang: float = 0
    in_place_on_parents: float = 0
    in_place_on_suit: float = 0
    in_place_chained: float = 0
    in_place_kings: float = 0
    top_rank: float = 0  # of each column's top card in place
    top_king: float = 0
    any_empty: float = 0
    empty: float = 0

    kinds_wanted: float = 0  # kinds met
    kinds_high: float = 0  # of those, the 8s and above
    kinds_doubled: float = 0  # of those, the ones met twice over
    late_met: float = 0  # kinds met, times the share of the stock that is gone
    wants_met: float = 0  # cards that want an uncovered kind
    tops_met: float = 0  # kinds met for a top card in place
    seconds_met: float = 0  # kinds met for the card below one
    waste_met: float = 0  # waste cards that want an uncovered kind
    soon_met: float = 0  # the same for the next five draws
    wants_gone: float = 0  # cards that want a kind of which one is home
    waste_gone: float = 0  # the same in the waste

    home: float = 0
    home_lower: float = 0  # ranks of each suit's lower pile
    home_lead: float = 0  # ranks by which piles lead the other colour's lowest by more than 2
    home_best_lead: float = 0  # the same for each suit's higher pile, by more than 1
    moved_home: float = 0  # moved cards that a foundation would take
    reserve: float = 0
    reserve_full: float = 0

    stock: float = 0
    waste_playable: float = 0
    second_playable: float = 0  # the card below the top of the waste
    early_waste: float = 0  # these two count before the last pass
    early_waste_lowness: float = 0
    waste: float = 0  # and these on it
    waste_squared: float = 0
    waste_late: float = 0  # its size, times the share of the stock that is gone
    waste_lowness: float = 0
    waste_low_depth: float = 0
    waste_overhang: float = 0
    waste_on_parents: float = 0
    waste_on_suit: float = 0
    waste_chained: float = 0
    waste_kings: float = 0

    turn: float = 0  # hints only: cards that a line turns
    any_turn: float = 0  # hints only: a line that turns a card
    step: float = 0  # hints only: each step of a line

    # Solver only: the root of the number of states that it has met with the same...
    crowd: float = 0  # waste and stock
    crowd_columns: float = 0  # cards in place, at the same stage of progress
    crowd_homes: float = 0  # foundations, at the same stage
