"""Hints that never peek: a move and the reason for it, from the player's view alone."""

from typing import NamedTuple

from engine.autoplay import is_safe
from engine.coach.planner import Planner
from engine.coach.tuned import hint_weights
from engine.game import Game
from engine.moves import COLUMNS, DRAW, HOME, RESERVE, WASTE, Move, pile_name
from engine.phrases import phrase
from engine.position import View
from engine.search.codes import CARDS
from engine.search.model import Step
from engine.search.realise import realise
from engine.search.weights import Weights


class Hint(NamedTuple):
    """A move to make, if any helps, and a phrase that says why."""

    move: Move | None
    reason: str


def hint(view: View, weights: Weights | None = None) -> Hint:
    if view.won:
        return Hint(None, phrase("Every card is home."))
    plan = Planner(view, weights or hint_weights(view.variant)).plan()
    if plan:
        moves = realise(view, plan[0])
        if len(moves) > 1:
            return Hint(moves[0], _uncovering(plan[0]))
        if len(plan) > 1:
            return Hint(moves[0], _aim(view, plan[-1]))
        return Hint(moves[0], _effect(view, plan[0]))
    if view.can_turn_waste:
        return Hint(DRAW, phrase("Nothing on the table is worth doing before the second pass."))
    if view.can_draw:
        return Hint(DRAW, phrase("Nothing on the table is worth doing before you draw."))
    return Hint(None, phrase("Nothing that I can find makes progress from here."))


def follow_hints(game: Game, weights: Weights | None = None) -> Game:
    """Play on as a player would who took every hint, with safe moves made automatically."""
    while move := hint(game.view, weights).move:
        game = game.act([move], automatic=True)
    return game


def _uncovering(step: Step) -> str:
    _, code, target = step
    if target == HOME:
        return phrase("Uncovers {card}, which can then go home.", card=CARDS[code])
    return phrase("Uncovers {card}, which can then be parked.", card=CARDS[code])


def _effect(view: View, step: Step) -> str:
    source, code, target = step
    card, pile = CARDS[code], pile_name(source)
    if source in COLUMNS and view.down[source]:
        if view.down[source] == max(view.down):
            return phrase("Turns a card in your deepest column.")
        return phrase("Turns a card in {pile}.", pile=pile)
    if target == HOME and is_safe(view.variant, view.foundations, card):
        return phrase("Sends {card} home, where it is safe: no card can need it any more.", card=card)
    if source in COLUMNS:
        return phrase("Empties {pile}, ready for a King.", pile=pile)
    if source == WASTE and target == RESERVE:
        return phrase("Rescues {card} from the waste.", card=card)
    if source == WASTE and view.stock_size:
        return phrase("Plays {card} before the next draw buries it.", card=card)
    if source == WASTE and view.waste[1:]:
        return phrase("Uncovers {card} in the waste.", card=view.waste[-2])
    return phrase("Empties the waste.") if source == WASTE else phrase("Brings {card} home.", card=card)


def _aim(view: View, step: Step) -> str:
    source, code, target = step
    card, pile = CARDS[code], pile_name(source)
    if source in COLUMNS and view.down[source]:
        return phrase("Clears the way to turn a card in {pile}.", pile=pile)
    if source in COLUMNS:
        return phrase("Clears the way to empty {pile}.", pile=pile)
    if source == WASTE:
        return phrase("Clears the way to play {card} from the waste.", card=card)
    if target == HOME:
        return phrase("Clears the way to send {card} home.", card=card)
    return phrase("Clears the way to move {card}.", card=card)
