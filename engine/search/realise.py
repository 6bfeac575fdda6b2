"""From a step of the model back to real moves."""

from collections.abc import Iterable

from engine.cards import KING
from engine.choices import best_target
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, HOME, STOCK, Move
from engine.position import Position, View
from engine.rules import play_all
from engine.search.codes import CARDS
from engine.search.model import TABLE, Step


def realise(view: View, step: Step) -> list[Move]:
    """The moves that make a step: one, or two when a covered card must be bared first."""
    source, code, target = step
    if source == STOCK:
        return [DRAW] * code
    card = CARDS[code]
    if source == HOME:
        source = FOUNDATIONS[card.suit]
    elif source == TABLE or (source in COLUMNS and card.rank == KING and not view.down[source]):
        # Twins on the table are alike, and so are Kings at the feet of columns. The bare one saves a move.
        holders = [column for column in COLUMNS if card in view.up[column][_in_place(view, column) :]]
        source = max(holders, key=lambda column: view.up[column][-1] == card)

    if target == TABLE:
        return [Move(source, best_target(view, source, card))]
    if source in COLUMNS and view.up[source][-1] != card:
        child = view.up[source][view.up[source].index(card) + 1]
        return [Move(source, best_target(view, source, child)), Move(source, target)]
    return [Move(source, target)]


def realise_all(position: Position, steps: Iterable[Step]) -> list[Move]:
    """The moves that make a line of steps, each of them checked by the real rules."""
    moves: list[Move] = []
    for step in steps:
        made = realise(position.view, step)
        position = play_all(position, made)
        moves += made
    return moves


def _in_place(view: View, column: int) -> int:
    return 0 if view.is_rooted(column) else 1
