"""Moves in words. Every label here can also be typed as a move."""

from functools import lru_cache

from engine.autoplay import finishing_moves
from engine.cards import Card, Cards
from engine.effects import empties_a_column, turns_a_card
from engine.game import Action
from engine.moves import COLUMNS, DRAW, HOME, RESERVE, WASTE, Move, pile_name
from engine.phrases import PLAIN, SPOKEN, Language, PhraseFormatter, current_language, phrase
from engine.position import View
from engine.rules import carried

_CARDS_NAMED = 5
SHORT_NAMES = {WASTE: phrase("waste"), RESERVE: phrase("reserve"), HOME: phrase("home")}


def count(number: int, noun: str) -> str:
    """For the command line, which is English alone."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def move_label(view: View, move: Move, *, spoken: bool = False) -> str:
    """Such as "7♥ 3→8", or "7 of hearts from 3 to 8" for a screen reader."""
    say = PLAIN.say
    if move == DRAW:
        if view.can_turn_waste:
            return say("Turn waste over")
        return say("Draw ({cards})", cards=view.stock_size)
    return _label(carried(view, move)[0], move, spoken, current_language())


@lru_cache(maxsize=4096)
def _label(card: Card, move: Move, spoken: bool, _language: Language) -> str:
    say = _voice(spoken).say
    source = _short(move.source)
    target = _short(move.target)
    if move.target == RESERVE:
        return say("Park {card} from {source}", card=card, source=source)
    if spoken:
        return say("{card} from {source} to {target}", card=card, source=source, target=target)
    return say("{card} {source}→{target}", card=card, source=source, target=target)


def button_label(view: View, move: Move, *, spoken: bool = False) -> str:
    """A move's label, and whether it turns a card or empties a column."""
    return with_effect(move_label(view, move, spoken=spoken), view, move, spoken=spoken)


def with_effect(label: str, view: View, move: Move, *, spoken: bool) -> str:
    say = PLAIN.say
    if turns_a_card(view, move):
        if spoken:
            return say("{move} · turns a card", move=label)
        return say("{move} · turns", move=label)
    if empties_a_column(view, move):
        if spoken:
            return say("{move} · empties a column", move=label)
        return say("{move} · empties", move=label)
    return label


def move_detail(view: View, move: Move) -> str:
    """What tells a move from its look-alikes in a menu."""
    parents = view.up[move.target][-1:] if move.target in COLUMNS else ()
    return _detail(len(carried(view, move)), move.target, parents, current_language())


@lru_cache(maxsize=4096)
def _detail(cards: int, target: int, parents: Cards, _language: Language) -> str:
    pile = pile_name(target)
    say_count = SPOKEN.say_count
    if target not in COLUMNS:
        return SPOKEN.say("One card to {pile}", pile=pile)
    if parents:
        return say_count(
            "One card onto the {card}", "A run of {count} onto the {card}", cards, card=parents[-1]
        )
    return say_count("One card to empty {pile}", "A run of {count} to empty {pile}", cards, pile=pile)


def action_text(before: View, action: Action, *, spoken: bool) -> str:
    """The player's own part of an action."""
    if len(action) > 1 and not before.cards_unseen and [*action] == finishing_moves(before):
        return PLAIN.say("Finish")
    if action[0] != DRAW or (before.can_turn_waste and DRAW not in action[1:]):
        return move_label(before, action[0], spoken=spoken)
    return PLAIN.say_count("Draw", "Draw {count} cards", action.count(DRAW) - before.can_turn_waste)


def _voice(spoken: bool) -> PhraseFormatter:
    return SPOKEN if spoken else PLAIN


def _short(pile: int) -> str:
    if pile in COLUMNS:
        return str(pile + 1)
    return SHORT_NAMES.get(pile, SHORT_NAMES[HOME])
