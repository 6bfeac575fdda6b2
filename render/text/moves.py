"""Moves in words. Every label here can also be typed as a move."""

from functools import lru_cache

from engine.autoplay import finishing_moves
from engine.cards import Card, Cards
from engine.effects import empties_a_column, turns_a_card
from engine.game import Action
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, HOME, RESERVE, WASTE, Move, pile_name
from engine.phrases import PLAIN, SPOKEN, Language, current_language, phrase
from engine.position import View
from engine.rules import carried

SHORT_NAMES = {WASTE: phrase("waste"), RESERVE: phrase("reserve"), HOME: phrase("home")}
EMPTY_COLUMN_NAME = phrase("empty column")


def count(number: int, noun: str) -> str:
    """For the command line, which is English alone."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def move_label(view: View, move: Move, *, spoken: bool = False) -> str:
    """Such as "7♥ → 8♠", or "7 of hearts to 8 of spades" for a screen reader."""
    if move == DRAW:
        if view.can_turn_waste:
            return PLAIN.say("Turn waste over")
        return PLAIN.say_count("Draw", "Draw {count} cards", 1)
    card = moved_card(view, move, spoken=spoken)
    target = _target(view, move.target, spoken)
    if spoken:
        return PLAIN.say("{card} to {target}", card=card, target=target)
    return f"{card} → {target}"


def moved_card(view: View, move: Move, *, spoken: bool) -> str:
    """With its pile if its twin could make the same move, or if it comes back from home."""
    card = carried(view, move)[0]
    if move.source in FOUNDATIONS:
        return _card(card, HOME, spoken)
    holders = (
        pile for pile in (WASTE, RESERVE, *COLUMNS) if pile != move.source and card in view.offered(pile)
    )
    has_a_rival = any(carried(view, Move(pile, move.target))[:1] == (card,) for pile in holders)
    return _card(card, move.source if has_a_rival else None, spoken)


def _target(view: View, target: int, spoken: bool) -> str:
    if target not in COLUMNS:
        return PLAIN.word(SHORT_NAMES[target])
    if not view.up[target]:
        return PLAIN.word(EMPTY_COLUMN_NAME if target == view.up.index(()) else pile_name(target))
    parent = view.up[target][-1]
    has_a_twin = sum(run[-1:] == (parent,) for run in view.up) > 1
    return _card(parent, target if has_a_twin else None, spoken)


def _card(card: Card, pile: int | None, spoken: bool) -> str:
    name = SPOKEN.argument(card) if spoken else str(card)
    if pile is None:
        return name
    if pile in COLUMNS and not spoken:
        place = PLAIN.say("col {number}", number=pile + 1)
    else:
        place = PLAIN.word(SHORT_NAMES.get(pile) or pile_name(pile))
    return f"{name} ({place})"


def with_effect(label: str, view: View, move: Move, *, spoken: bool) -> str:
    """A label, and whether its move turns a card or empties a column."""
    say = PLAIN.say
    if turns_a_card(view, move):
        if spoken:
            return say("{move} · flips a card", move=label)
        return say("{move} · flips", move=label)
    if empties_a_column(view, move):
        return say("{move} · clears a column", move=label)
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
