"""Hints that never peek: a move and the reason for it, from the player's view alone."""

from typing import NamedTuple

from engine.autoplay import is_safe
from engine.cards import KING
from engine.coach.planner import Planner
from engine.coach.tuned import HINT_WEIGHTS
from engine.game import Game
from engine.moves import COLUMNS, DRAW, HOME, RESERVE, WASTE, Move
from engine.position import View
from engine.search.codes import CARDS
from engine.search.model import Step
from engine.search.realise import realise
from engine.search.weights import Weights


class Hint(NamedTuple):
    move: Move | None
    reason: str


def hint(view: View, weights: Weights | None = None) -> Hint:
    if view.won:
        return Hint(None, "Every card is home.")
    plan = Planner(view, weights or HINT_WEIGHTS[view.variant.key]).plan()
    if plan:
        moves = realise(view, plan[0])
        if len(moves) > 1:
            goal = "go home" if plan[0][2] == HOME else "be parked"
            return Hint(moves[0], f"Uncovers {CARDS[plan[0][1]]}, which can then {goal}.")
        if len(plan) > 1:
            return Hint(moves[0], f"Clears the way to {_aim(view, plan[-1])}.")
        return Hint(moves[0], _effect(view, plan[0]))
    if view.can_turn_waste:
        return Hint(DRAW, "Nothing on the table is worth doing before the second pass.")
    if view.can_draw:
        return Hint(DRAW, "Nothing on the table is worth doing before you draw.")
    return Hint(None, "Nothing that I can find makes progress from here.")


def follow_hints(game: Game, weights: Weights | None = None) -> Game:
    """Play on as a player would who took every hint, with safe moves made automatically."""
    while move := hint(game.view, weights).move:
        game = game.act([move], automatic=True)
    return game


def _effect(view: View, step: Step) -> str:
    source, code, target = step
    card = CARDS[code]
    if source in COLUMNS and view.down[source]:
        deepest = view.down[source] == max(view.down)
        return f"Turns a card in {'your deepest column' if deepest else f'column {source + 1}'}."
    if target == HOME and is_safe(view.variant, view.foundations, card):
        return f"Sends {card} home, where it is safe: no card can need it any more."
    if source in COLUMNS:
        return f"Empties column {source + 1}, ready for a King."
    if source == WASTE and target == RESERVE:
        return f"Rescues {card} from the waste."
    if source == WASTE and view.stock_size:
        return f"Plays {card} before the next draw buries it."
    if source == WASTE:
        return f"Uncovers {view.waste[-2]} in the waste." if view.waste[1:] else "Empties the waste."
    return f"Brings {card} home."


def _aim(view: View, step: Step) -> str:
    source, code, target = step
    card = CARDS[code]
    if source in COLUMNS:
        return f"turn a card in column {source + 1}" if view.down[source] else f"empty column {source + 1}"
    if source == WASTE:
        return f"{'rescue' if card.rank == KING else 'play'} {card} from the waste"
    return f"send {card} home" if target == HOME else f"move {card}"
