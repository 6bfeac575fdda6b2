"""What a player asked for, which may leave things unsaid, and the move that it means on a table."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import ACE, KING, Card
from engine.choices import best_target
from engine.errors import GameError, IllegalMove
from engine.moves import (
    COLUMNS,
    DRAW,
    FOUNDATIONS,
    HOME,
    PILE_CODES,
    RESERVE,
    SOURCES,
    STOCK,
    Move,
    pile_name,
)
from engine.phrases import phrase
from engine.position import RESERVE_SIZE, View
from engine.rules import RESERVE_FULL, carried, column_need, why_not


class MoveIntent(NamedTuple):
    """A move as it was asked for. What is None was left unsaid."""

    card: Card | None = None
    source: int | None = None
    target: int | Card | None = None  # a pile, the card to lie on, or None for the best home


UNTIL_PLAYABLE = MoveIntent(source=STOCK, target=STOCK)
ALL_HOME = MoveIntent(source=HOME, target=STOCK)
# As a target: the first column that is empty.
EMPTY_COLUMN = len(PILE_CODES)


class Ambiguous(GameError):
    """A typed move that is not played until the player has picked one of these moves."""

    def __init__(self, question: str, view: View, moves: Sequence[Move]) -> None:
        super().__init__(question)
        self.view = view
        self.moves = moves


def resolve(view: View, intent: MoveIntent) -> Move:
    """The legal move that the intent means."""
    if intent.source == STOCK:
        if not view.can_draw:
            raise IllegalMove(why_not(view, DRAW))
        return DRAW
    sources = _sources(view, intent)
    targets = _targets(view, intent)
    best = (_best_move(view, intent, source, targets) for source in sources)
    moves = [move for move in best if move]
    # A card at home is meant only when no twin on the table could be.
    moves = [move for move in moves if move.source not in FOUNDATIONS] or moves
    if len(moves) > 1:
        if intent.card:
            question: str = phrase("Which {card} do you mean?", card=intent.card)
        else:
            question = _which(intent)
        raise Ambiguous(question, view, moves)
    if not moves and intent.target is None and (parking := _ways_to_park(view, intent, sources)):
        king = carried(view, parking[0])[0]
        how = f"{PILE_CODES[parking[0].source]}-r"
        question = phrase(
            "{card} has nowhere to go but the reserve. To park it, type {how}.", card=king, how=how
        )
        raise Ambiguous(question, view, parking)
    if not moves:
        raise IllegalMove(_refusal(view, intent, sources[0], targets[0]))
    return moves[0]


def _ways_to_park(view: View, intent: MoveIntent, sources: list[int]) -> list[Move]:
    """A King is never parked unasked. One that has a column of its own has no need of it."""
    piles = (
        each for each in sources if each not in FOUNDATIONS and not (each in COLUMNS and view.is_rooted(each))
    )
    moves = (Move(pile, RESERVE) for pile in piles)
    return [move for move in moves if (run := carried(view, move)) and intent.card in (None, run[0])]


def _which(intent: MoveIntent) -> str:
    if intent.source == HOME:
        return phrase("Which card do you mean?")
    return phrase("Which King do you mean?")


def _sources(view: View, intent: MoveIntent) -> list[int]:
    card, source, _ = intent
    if card is None and source == HOME:
        # A suit that has something to give comes first, so that a refusal is about that one.
        return sorted(FOUNDATIONS, key=lambda pile: not view.offered(pile))
    if card is None:
        return list(SOURCES) if source is None else [source]
    piles: Sequence[int] = SOURCES
    if source is not None:
        piles = FOUNDATIONS if source == HOME else [source]
    holders = [pile for pile in piles if card in view.offered(pile)]
    if not holders and source is None:
        raise IllegalMove(phrase("No {card} is free to move.", card=card))
    if not holders:
        raise IllegalMove(phrase("{Pile} does not show {card}.", pile=pile_name(piles[0]), card=card))
    return holders


def _targets(view: View, intent: MoveIntent) -> list[int]:
    target = intent.target
    if target is None:
        return [HOME, *COLUMNS]
    if target == EMPTY_COLUMN:
        if () not in view.up:
            raise IllegalMove(phrase("No column is empty."))
        return [view.up.index(())]
    if not isinstance(target, Card):
        return [target]
    targets = [column for column in COLUMNS if view.up[column][-1:] == (target,)]
    if intent.card == Card(target.rank + 1, target.suit) and target.rank in view.foundations[target.suit]:
        targets.append(HOME)
    if not targets:
        raise IllegalMove(phrase("No column ends in {card}.", card=target))
    return targets


def _best_move(view: View, intent: MoveIntent, source: int, targets: list[int]) -> Move | None:
    moves = (Move(source, target) for target in targets)
    runs = {move: run for move in moves if (run := carried(view, move)) and intent.card in (None, run[0])}
    if intent.target is not None or Move(source, HOME) in runs:
        return next(iter(runs), None)
    if intent.source is None and source in FOUNDATIONS:
        return None
    rooted = source in COLUMNS and view.is_rooted(source)
    useful = [run for run in runs.values() if not (rooted and run[0].rank == KING)]
    if not useful:
        return None
    return Move(source, best_target(view, source, max(useful, key=len)[0]))


def _refusal(view: View, intent: MoveIntent, source: int, target: int) -> str:
    if intent.card is None and intent.source is None:
        if len(view.reserve) == RESERVE_SIZE:
            return RESERVE_FULL
        return phrase("No King can be parked: the reserve takes a bare King from the waste or a column.")
    if intent.target is not None or source in FOUNDATIONS or not view.offered(source):
        return why_not(view, Move(source, target), intent.card)
    card = intent.card or view.offered(source)[0]
    if source in COLUMNS and card.rank == KING and view.is_rooted(source):
        return phrase("{card} already has a column of its own.", card=card)
    need = column_need(card)
    if card.rank > ACE and (source not in COLUMNS or view.up[source][-1] == card):
        return phrase(
            "{card} has nowhere to go: it needs {need}, or {below} on top of a foundation.",
            card=card,
            need=need,
            below=Card(card.rank - 1, card.suit),
        )
    return phrase("{card} has nowhere to go: it needs {need}.", card=card, need=need)
