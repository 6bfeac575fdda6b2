"""What happened, in the order in which it did; and the labels of buttons that play several moves."""

from itertools import accumulate, groupby

from engine.autoplay import is_automatic
from engine.cards import Card
from engine.combos import Combo
from engine.effects import turns_a_card
from engine.game import Action
from engine.moves import COLUMNS, DRAW, HOME, STOCK, Move, pile_name
from engine.notation.intents import ALL_HOME, EMPTY_COLUMN, UNTIL_PLAYABLE, MoveIntent
from engine.phrases import PLAIN, SPOKEN, PhraseFormatter
from engine.position import Position, View
from engine.rules import carried, play, play_all
from render.text.moves import EMPTY_COLUMN_NAME, SHORT_NAMES, move_label, moved_card, with_effect

_CARDS_NAMED = 5
_CARDS_ON_A_LABEL = 3
# Stands for "Draw until playable" where room is short.
DRAW_ON = "⏩"


def story_of(position: Position, action: Action, *, spoken: bool = False) -> str:
    """Such as "6♠ → 7♥, flipping A♠, then A♠ went home, flipping 2♦"."""
    formatter = SPOKEN if spoken else PLAIN
    parts = list[str]()
    sent = list[Card]()
    drawn = list[Card]()

    turned_over = formatter.say("Turned the waste over")
    sentences = {turned_over}

    def flush() -> None:
        if drawn:
            parts.append(_drew(formatter, drawn))
            sentences.add(parts[-1])
        if sent[_CARDS_NAMED:]:
            parts.append(
                PLAIN.say_count("then {count} card went home", "then {count} cards went home", len(sent))
            )
        elif sent:
            parts.append(formatter.say("then {cards} went home", cards=[*sent]))
        sent.clear()
        drawn.clear()

    for number, move in enumerate(action):
        before = position.view
        position = play(position, move)
        if move.target == HOME and number:
            sent += carried(before, move)
        elif move == DRAW and not before.can_turn_waste:
            if sent:
                flush()
            drawn.append(position.view.waste[-1])
        else:
            flush()
            parts.append(turned_over if move == DRAW else move_label(before, move, spoken=spoken))
        if position.view.cards_down < before.cards_down:
            flush()
            parts.append(formatter.say("flipping {cards}", cards=[*position.view.up[move.source]]))
    flush()
    # A draw is told as a sentence of its own.
    return parts[0] + "".join((". " if part in sentences else ", ") + part for part in parts[1:])


def short_story_of(position: Position, action: Action) -> str:
    """Such as "6♠ → 7♥ · Drew 2 cards, ending on J♦ · 3 cards went home"."""
    parts = [", ".join(_own_moves(position, action))]
    if drawn := _cards_drawn(position, action):
        parts.append(_drew(PLAIN, drawn))
    sent = sum(move != DRAW and is_automatic(view, move) for view, move, _ in _steps(position, action)[1:])
    if sent:
        parts.append(PLAIN.say_count("{count} card went home", "{count} cards went home", sent))
    return " · ".join(filter(None, parts))


def _drew(formatter: PhraseFormatter, cards: list[Card]) -> str:
    return formatter.say_count(
        "Drew {card}", "Drew {count} cards, ending on {card}", len(cards), card=cards[-1]
    )


def choices_in(position: Position, action: Action, *, spoken: bool = False) -> str:
    """The player's own moves in an action. It names no card that the action showed."""
    parts = _own_moves(position, action, spoken=spoken)
    if parts[1:] and play_all(position, action).view.won:
        return PLAIN.say("Finish")
    if drawn := _cards_drawn(position, action):
        parts.append(PLAIN.say_count("Draw", "Draw {count} cards", len(drawn)))
    return ", ".join(parts)


def _own_moves(position: Position, action: Action, *, spoken: bool = False) -> list[str]:
    """The labels of those that came before any card was drawn or flipped."""
    labels = []
    has_drawn = False
    unseen = position.view.cards_unseen
    for number, (view, move, _) in enumerate(_steps(position, action)):
        has_drawn |= move == DRAW and not view.can_turn_waste
        is_own = not (number and move != DRAW and is_automatic(view, move))
        if is_own and view.cards_unseen == unseen and not has_drawn:
            labels.append(move_label(view, move, spoken=spoken))
    return labels


def _cards_drawn(position: Position, action: Action) -> list[Card]:
    steps = _steps(position, action)
    return [after.waste[-1] for before, move, after in steps if move == DRAW and not before.can_turn_waste]


def _steps(position: Position, action: Action) -> list[tuple[View, Move, View]]:
    """Each move, between the views before and after it."""
    views = [each.view for each in accumulate(action, play, initial=position)]
    return [*zip(views, action, views[1:], strict=False)]


def combo_label(combo: Combo, *, spoken: bool = False, effect: bool = True) -> str:
    """The label of a button, which can be typed as well. `effect` adds what its last move does."""
    *first, last = combo.steps
    sent = [moved_card(view, move, spoken=spoken) for view, move in combo.steps if move.target == HOME]
    if sent[1:]:
        lead = [move_label(view, move, spoken=spoken) for view, move in first if move.target != HOME]
        run = PLAIN.say("Home: {cards}", cards=sent)
        if len(sent) > _CARDS_ON_A_LABEL and not lead and not spoken:
            run = PLAIN.say("All home ({cards})", cards=len(sent))
        if effect and turns_a_card(*last):
            run = with_effect(run, *last, spoken=spoken)
        return ", ".join([*lead, run])
    moves = ", ".join(move_label(*step, spoken=spoken) for step in combo.steps)
    if not combo.then_draws:
        return with_effect(moves, *last, spoken=spoken) if effect else moves
    if spoken:
        return f"{moves}, " + PLAIN.say("Draw until playable")
    return f"{moves} {DRAW_ON}"


def reading_label(intents: list[MoveIntent], *, spoken: bool = False) -> str:
    """One meaning of a text that has two, such as "column 10; column 8". It can be typed as well."""
    parts = (_intent_text(intent, SPOKEN if spoken else PLAIN) for intent in intents)
    texts = []
    for part, same in groupby(parts):
        count = len([*same])
        texts += [part] * count if part else [PLAIN.say_count("Draw", "Draw {count} cards", count)]
    return "; ".join(texts)


def _intent_text(intent: MoveIntent, formatter: PhraseFormatter) -> str | None:
    """None for a draw."""
    if intent == ALL_HOME:
        return PLAIN.say("All home")
    if intent.source == STOCK:
        if intent == UNTIL_PLAYABLE:
            return PLAIN.say("Draw until playable")
        return None

    def name(part: Card | int | None) -> str:
        if not isinstance(part, int):
            return formatter.argument(part or "")
        if part == EMPTY_COLUMN:
            return formatter.word(EMPTY_COLUMN_NAME)
        if intent.target is not None and part in COLUMNS:
            return str(part + 1)
        return formatter.argument(SHORT_NAMES.get(part) or pile_name(part))

    card, source, target = map(name, intent)
    return "→".join(filter(None, (f"{card} {source}".strip(), target)))
