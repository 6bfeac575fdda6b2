"""Moves in words. Every label here can also be typed as a move."""

from engine.cards import Card
from engine.game import Action
from engine.moves import COLUMNS, DRAW, RESERVE, WASTE, Move, pile_name
from engine.position import View
from engine.rules import carried


def card_text(card: Card, spoken: bool) -> str:
    return card.name if spoken else str(card)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def move_label(view: View, move: Move, *, spoken: bool = False) -> str:
    """Such as "7♥ 3→8", or "7 of hearts from 3 to 8" for a screen reader."""
    if move == DRAW:
        return "Turn waste over" if view.can_turn_waste else f"Draw ({view.stock_size})"
    card = card_text(carried(view, move)[0], spoken)
    source, target = _short(move.source), _short(move.target)
    if move.target == RESERVE:
        return f"Park {card} from {source}"
    return f"{card} from {source} to {target}" if spoken else f"{card} {source}→{target}"


def move_detail(view: View, move: Move) -> str:
    """What tells a move from its look-alikes in a menu."""
    run = carried(view, move)
    what = f"A run of {len(run)}" if len(run) > 1 else "One card"
    if move.target in COLUMNS and view.up[move.target]:
        return f"{what} onto the {view.up[move.target][-1].name}"
    return f"{what} to {'empty ' if move.target in COLUMNS else ''}{pile_name(move.target)}"


def action_text(before: View, action: Action, *, spoken: bool = False) -> str:
    """The player's own part of an action."""
    if action[0] != DRAW or (before.can_turn_waste and DRAW not in action[1:]):
        return move_label(before, action[0], spoken=spoken)
    draws = action.count(DRAW) - before.can_turn_waste
    return "Draw" if draws == 1 else f"Draw {draws} cards"


def action_story(before: View, action: Action, after: View, *, spoken: bool = False) -> str:
    """An action with all that came of it."""
    parts = [action_text(before, action, spoken=spoken)]
    sent_home = sum(move != DRAW for move in action[1:])
    if sent_home:
        parts.append(f"then {count(sent_home, 'card')} home")
    elif action[0] == DRAW and after.waste:
        parts[0] += f": {card_text(after.waste[-1], spoken)}"
    turned = [
        after.up[column][0]
        for column in COLUMNS
        if after.down[column] < before.down[column] and after.up[column]
    ]
    if turned:
        parts.append("turning " + " and ".join(card_text(card, spoken) for card in turned))
    return ", ".join(parts)


def _short(pile: int) -> str:
    return str(pile + 1) if pile in COLUMNS else {WASTE: "waste", RESERVE: "reserve"}.get(pile, "home")
