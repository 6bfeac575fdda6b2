"""Moves in words. Every label here can also be typed as a move."""

from engine.cards import Card
from engine.game import Action
from engine.moves import COLUMNS, DRAW, HOME, RESERVE, WASTE, Move, pile_name
from engine.phrases import PLAIN, SPOKEN, Voice, phrase
from engine.position import View
from engine.rules import carried

_SHORT_NAMES = {WASTE: phrase("waste"), RESERVE: phrase("reserve"), HOME: phrase("home")}


def card_text(card: Card, spoken: bool) -> str:
    return _voice(spoken).argument(card)


def count(number: int, noun: str) -> str:
    """For the command line, which is English alone."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def move_label(view: View, move: Move, *, spoken: bool = False) -> str:
    """Such as "7♥ 3→8", or "7 of hearts from 3 to 8" for a screen reader."""
    say = _voice(spoken).say
    if move == DRAW:
        return say("Turn waste over") if view.can_turn_waste else say("Draw ({cards})", cards=view.stock_size)
    card, source, target = carried(view, move)[0], _short(move.source), _short(move.target)
    if move.target == RESERVE:
        return say("Park {card} from {source}", card=card, source=source)
    if spoken:
        return say("{card} from {source} to {target}", card=card, source=source, target=target)
    return say("{card} {source}→{target}", card=card, source=source, target=target)


def move_detail(view: View, move: Move) -> str:
    """What tells a move from its look-alikes in a menu."""
    cards, pile, say_count = len(carried(view, move)), pile_name(move.target), SPOKEN.say_count
    if move.target not in COLUMNS:
        return SPOKEN.say("One card to {pile}", pile=pile)
    if parents := view.up[move.target]:
        return say_count(
            "One card onto the {card}", "A run of {count} onto the {card}", cards, card=parents[-1]
        )
    return say_count("One card to empty {pile}", "A run of {count} to empty {pile}", cards, pile=pile)


def action_text(before: View, action: Action, *, spoken: bool = False) -> str:
    """The player's own part of an action."""
    if action[0] != DRAW or (before.can_turn_waste and DRAW not in action[1:]):
        return move_label(before, action[0], spoken=spoken)
    return PLAIN.say_count("Draw", "Draw {count} cards", action.count(DRAW) - before.can_turn_waste)


def action_story(before: View, action: Action, after: View, *, spoken: bool = False) -> str:
    """An action with all that came of it."""
    voice, parts = _voice(spoken), [action_text(before, action, spoken=spoken)]
    sent_home = sum(move != DRAW for move in action[1:])
    if sent_home:
        parts.append(voice.say_count("then {count} card home", "then {count} cards home", sent_home))
    elif action[0] == DRAW and after.waste:
        parts[0] += f": {card_text(after.waste[-1], spoken)}"
    turned = [
        after.up[column][0]
        for column in COLUMNS
        if after.down[column] < before.down[column] and after.up[column]
    ]
    if turned:
        parts.append(voice.say("turning {cards}", cards=turned))
    return ", ".join(parts)


def _voice(spoken: bool) -> Voice:
    return SPOKEN if spoken else PLAIN


def _short(pile: int) -> str:
    return str(pile + 1) if pile in COLUMNS else _SHORT_NAMES.get(pile, _SHORT_NAMES[HOME])
