"""What an action, or a move that might be made, does that a player would want to be told."""

from typing import NamedTuple

from typing_extensions import deprecated

from engine.cards import Cards
from engine.game import Action
from engine.moves import COLUMNS, DRAW, HOME, Move
from engine.position import Position, View
from engine.rules import carried, play


class Effects(NamedTuple):
    """Cards that an action showed or moved, in order. The player has seen them all."""

    drawn: Cards = ()
    sent_home: Cards = ()  # by the moves after the first
    turned: Cards = ()


def turns_a_card(view: View, move: Move) -> bool:
    return _takes_whole_run(view, move) and view.down[move.source] > 0


def empties_a_column(view: View, move: Move) -> bool:
    return _takes_whole_run(view, move) and not view.down[move.source]


def _takes_whole_run(view: View, move: Move) -> bool:
    return move.source in COLUMNS and carried(view, move) == view.up[move.source]


@deprecated("Use render.stories.story_of.")
def effects_of(position: Position, action: Action) -> Effects:
    drawn, sent_home, turned = Effects()
    for number, move in enumerate(action):
        before = position.view
        position = play(position, move)
        if move == DRAW:
            drawn += position.view.waste[-1:]
        elif move.target == HOME and number:
            sent_home += carried(before, move)
        if position.view.cards_down < before.cards_down:
            turned += position.view.up[move.source]
    return Effects(drawn, sent_home, turned)
