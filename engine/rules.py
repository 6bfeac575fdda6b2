"""Which moves are legal, and what they do. Legality is decided on the view alone."""

from collections.abc import Iterable
from typing import TypeVar

from engine.cards import ACE, KING, Card, Cards
from engine.errors import IllegalMove
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, HOME, RESERVE, SOURCES, WASTE, Move, pile_name
from engine.phrases import counted, phrase, rank_word
from engine.position import RESERVE_SIZE, Position, View, restacked

T = TypeVar("T")
RESERVE_FULL = phrase("The reserve is full: it holds {size} Kings.", size=RESERVE_SIZE)


def takes(view: View, target: int, card: Card) -> bool:
    if target == HOME:
        return view.can_go_home(card)
    if target == RESERVE:
        return card.rank == KING and len(view.reserve) < RESERVE_SIZE
    if view.up[target]:
        return card.fits_on(view.up[target][-1])
    return card.rank == KING


def carried(view: View, move: Move) -> Cards:
    """The cards that a move between piles carries, head first; none if it is illegal."""
    source, target = move
    if source == target or (source in FOUNDATIONS and (target == HOME or not view.variant.cards_come_back)):
        return ()
    offered = view.offered(source)
    if source not in COLUMNS:
        return tuple(card for card in offered if takes(view, target, card))
    if not offered:
        return ()
    if target in COLUMNS:
        # Face-up cards always form a run, so the rank that the target wants has one place in it.
        wanted = view.up[target][-1].rank - 1 if view.up[target] else KING
        start = offered[0].rank - wanted
        run = offered[start:] if start >= 0 else ()
    else:
        run = offered[-1:]
    return run if run and takes(view, target, run[0]) else ()


def legal_moves(view: View) -> list[Move]:
    """Every legal move, pointless ones too, in the order of their source piles."""
    wanting: dict[tuple[int, bool], list[int]] = {}
    for column, run in enumerate(view.up):
        for wanted in [(run[-1].rank - 1, not run[-1].red)] if run else [(KING, False), (KING, True)]:
            wanting.setdefault(wanted, []).append(column)
    moves = [DRAW] if view.can_draw else []
    for source in SOURCES:
        is_home = source in FOUNDATIONS
        if (is_home and not view.variant.cards_come_back) or not (offered := view.offered(source)):
            continue
        if not is_home and takes(view, HOME, offered[-1]):
            moves.append(Move(source, HOME))
        columns = sorted([column for card in offered for column in wanting.get((card.rank, card.red), ())])
        moves += [Move(source, column) for column in columns]
        if source != RESERVE and takes(view, RESERVE, offered[0 if is_home else -1]):
            moves.append(Move(source, RESERVE))
    return moves


def play(position: Position, move: Move) -> Position:
    if move == DRAW:
        return _draw(position)
    cards = carried(position.view, move)
    if not cards:
        raise IllegalMove(why_not(position.view, move))
    view, face_down, stock = _lift(position, move.source, cards)
    return Position(_drop(view, move.target, cards), face_down, stock)


def play_all(position: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        position = play(position, move)
    return position


def foresee(view: View, move: Move) -> View:
    """The view after a move that is no draw. A card that the move would turn is left out."""
    return play(Position(view, ((),) * len(COLUMNS), ()), move).view


def why_not(view: View, move: Move, card: Card | None = None) -> str:
    """The rule that an illegal move breaks, in the cards' own terms. `card` is the one that was meant."""
    source, target = move
    if move == DRAW:
        return _why_not_draw(view)
    if source in FOUNDATIONS and not view.variant.cards_come_back:
        return phrase("In {variant}, a card that is home stays home.", variant=view.variant.name)
    offered = view.offered(source)
    if not offered:
        return phrase("{Pile} is empty.", pile=pile_name(source))
    if source == target or (source in FOUNDATIONS and target == HOME):
        return phrase("{card} is there already.", card=card or offered[-1])
    if target in COLUMNS:
        return _why_not_column(view, card or _nearest(view, offered, target), target)
    if card and source in COLUMNS and card != offered[-1]:
        return phrase(
            "{card} is covered by {top}, and {pile} takes one card at a time.",
            card=card,
            top=offered[-1],
            pile=pile_name(target),
        )
    card = card or offered[-1]
    if target == HOME:
        return phrase(
            "{card} needs {below} on top of a foundation.", card=card, below=Card(card.rank - 1, card.suit)
        )
    if card.rank == KING:
        return RESERVE_FULL
    return phrase(
        "The reserve takes only a bare King; {pile} shows {card}.", pile=pile_name(source), card=card
    )


def _why_not_draw(view: View) -> str:
    if view.pass_number < view.variant.passes:
        return phrase("The stock and the waste are both empty.")
    return counted(
        "The stock is spent: {variant} allows one pass through it.",
        "The stock is spent: {variant} allows {count} passes through it.",
        view.variant.passes,
        variant=view.variant.name,
    )


def _nearest(view: View, offered: Cards, column: int) -> Card:
    wanted = view.up[column][-1].rank - 1 if view.up[column] else KING
    return min(offered, key=lambda card: abs(card.rank - wanted))


def _why_not_column(view: View, card: Card, column: int) -> str:
    pile = pile_name(column)
    if not view.up[column]:
        return phrase("{Pile} is empty and takes only a King, not {card}.", pile=pile, card=card)
    shown = view.up[column][-1]
    if shown.rank == ACE:
        return phrase("Nothing goes on an Ace; {pile} shows {shown}.", pile=pile, shown=shown)
    return phrase(
        "{card} needs {need}; {pile} shows {shown}.",
        card=card,
        need=column_need(card),
        pile=pile,
        shown=shown,
    )


def column_need(card: Card) -> str:
    if card.rank == KING:
        return phrase("an empty column")
    rank = rank_word(card.rank + 1)
    if card.red:
        return phrase("a black {rank}", rank=rank)
    return phrase("a red {rank}", rank=rank)


def _draw(position: Position) -> Position:
    view, face_down, stock = position
    if stock:
        waste = (*view.waste, stock[-1])
        view = view._replace(stock_size=len(stock) - 1, waste=waste, seen_stock=view.seen_stock[:-1])
        return Position(view, face_down, stock[:-1])
    if not view.can_turn_waste:
        raise IllegalMove(why_not(view, DRAW))
    stock = view.waste[::-1]
    view = view._replace(stock_size=len(stock), waste=(), seen_stock=stock, pass_number=view.pass_number + 1)
    return Position(view, face_down, stock)


def _lift(position: Position, source: int, cards: Cards) -> Position:
    view, face_down, stock = position
    if source == WASTE:
        view = view._replace(waste=view.waste[:-1])
    elif source == RESERVE:
        view = view._replace(reserve=view.reserve[:-1])
    elif source in FOUNDATIONS:
        rank, suit = cards[0]
        view = view._replace(foundations=restacked(view.foundations, suit, rank, rank - 1))
    elif (rest := view.up[source][: -len(cards)]) or not face_down[source]:
        view = view._replace(up=_with(view.up, source, rest))
    else:
        hidden = face_down[source]
        face_down = _with(face_down, source, hidden[:-1])
        view = view._replace(up=_with(view.up, source, hidden[-1:]), down=tuple(map(len, face_down)))
    return Position(view, face_down, stock)


def _drop(view: View, target: int, cards: Cards) -> View:
    if target == HOME:
        rank, suit = cards[0]
        return view._replace(foundations=restacked(view.foundations, suit, rank - 1, rank))
    if target == RESERVE:
        return view._replace(reserve=view.reserve + cards)
    return view._replace(up=_with(view.up, target, view.up[target] + cards))


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
