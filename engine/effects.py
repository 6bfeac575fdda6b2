"""What an action, or a move that might be made, does that a player would want to be told."""

from engine.moves import COLUMNS, Move
from engine.position import View
from engine.rules import carried


def turns_a_card(view: View, move: Move) -> bool:
    return _takes_whole_run(view, move) and view.down[move.source] > 0


def empties_a_column(view: View, move: Move) -> bool:
    return _takes_whole_run(view, move) and not view.down[move.source]


def _takes_whole_run(view: View, move: Move) -> bool:
    return move.source in COLUMNS and carried(view, move) == view.up[move.source]
