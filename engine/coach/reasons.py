"""The reasons that a hint can give. Each is a claim with its evidence, and the rules can check it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from engine.autoplay import finishing_moves, is_automatic
from engine.cards import ACE, KING, Card
from engine.effects import empties_a_column, turns_a_card
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, HOME, RESERVE, WASTE, Move, pile_name
from engine.phrases import counted, phrase, rank_word
from engine.position import View
from engine.rules import carried, foresee, legal_moves


class Reason(ABC):
    """Something that is said of one move on one view."""

    @abstractmethod
    def holds(self, view: View, move: Move) -> bool: ...

    @abstractmethod
    def reason(self, view: View, move: Move) -> str: ...


class Finishes(Reason):
    """Every card can now go straight home."""

    def holds(self, view: View, move: Move) -> bool:
        return finishing_moves(view)[:1] == [move]

    def reason(self, view: View, move: Move) -> str:
        return phrase("Every card can go straight home, so Finish wins.")


class Draws(Reason):
    """The coach has found nothing better."""

    def holds(self, view: View, move: Move) -> bool:
        return move == DRAW and view.can_draw

    def reason(self, view: View, move: Move) -> str:
        if view.can_turn_waste:
            return phrase("I see nothing on the table worth doing before the second pass.")
        return phrase("I see nothing on the table worth doing before you draw.")


class Turns(Reason):
    """The move bares a face-down card."""

    def holds(self, view: View, move: Move) -> bool:
        return turns_a_card(view, move)

    def reason(self, view: View, move: Move) -> str:
        if sum(down >= view.down[move.source] for down in view.down) == 1:
            return phrase("Flips a card in your deepest column.")
        return phrase("Flips a card in {pile}.", pile=pile_name(move.source))


class IsSafe(Reason):
    """The card goes home, and no other can need it."""

    def holds(self, view: View, move: Move) -> bool:
        return is_automatic(view, move)

    def reason(self, view: View, move: Move) -> str:
        return phrase("Sends {card} home. No other card needs it now.", card=carried(view, move)[0])


@dataclass(frozen=True)
class Opens(Reason):
    """After this move and those `between`, `goal` can be played. It cannot now, nor without this move."""

    between: tuple[Move, ...]
    goal: Move

    def holds(self, view: View, move: Move) -> bool:
        before_goal = after(view, (move, *self.between))
        if not before_goal or not (run := carried(before_goal, self.goal)):
            return False
        if _is_open(view, before_goal, self.goal):
            return False
        # In a twin's case a player would see the same card with the same place to go, so that counts too.
        without = after(view, self.between)
        return not any(each and _can_move(each, run[0], self.goal.target) for each in (view, without))

    def reason(self, view: View, move: Move) -> str:
        before_goal = after(view, (move, *self.between))
        assert before_goal
        return counted(
            "Clears the way to {aim}.",
            "The first of {count} moves that clear the way to {aim}.",
            1 + len(self.between),
            aim=_aim(before_goal, self.goal),
        )


class RoomForAKing(Reason):
    """The move empties a column while some King has yet to be placed."""

    def holds(self, view: View, move: Move) -> bool:
        is_rooted = move.source in COLUMNS and view.is_rooted(move.source)
        return empties_a_column(view, move) and not is_rooted and kings_to_place(view) > view.up.count(())

    def reason(self, view: View, move: Move) -> str:
        return phrase("Clears {pile}, ready for a King.", pile=pile_name(move.source))


class LeavesWaste(Reason):
    """The move takes the waste's top card."""

    def holds(self, view: View, move: Move) -> bool:
        return move.source == WASTE

    def reason(self, view: View, move: Move) -> str:
        if move.target == RESERVE:
            return phrase("Rescues {card} from the waste.", card=view.waste[-1])
        if view.stock_size:
            return phrase("Plays {card} before the next draw buries it.", card=view.waste[-1])
        if view.waste[1:]:
            return phrase("Uncovers {card} in the waste.", card=view.waste[-2])
        return phrase("Empties the waste.")


class KeepsOpen(Reason):
    """The move only looks better. This says what it leaves open, and promises no plan."""

    def holds(self, view: View, move: Move) -> bool:
        return move != DRAW and not turns_a_card(view, move) and bool(carried(view, move))

    def reason(self, view: View, move: Move) -> str:
        run = carried(view, move)
        if move.source == RESERVE and kings_to_place(view) > len(view.reserve):
            return phrase("Frees a place in the reserve.")
        if move.source == RESERVE:
            return _only_does(run[0], move)
        if empties_a_column(view, move):
            return phrase("Clears {pile}.", pile=pile_name(move.source))
        if move.source in FOUNDATIONS and move.target == RESERVE:
            return phrase("Takes {card} back, which uncovers the Queen below it.", card=run[0])
        bared = run[0] if move.source in FOUNDATIONS else view.up[move.source][-len(run) - 1]
        # An Ace can always go home, so it waits for no place.
        if not any(card.rank > ACE and card.fits_on(bared) for card in _unplaced(view)):
            return _only_does(run[0], move)
        need = rank_word(bared.rank - 1)
        if bared.red:
            wanted = phrase("a black {rank}", rank=need)
        else:
            wanted = phrase("a red {rank}", rank=need)
        if move.target == HOME:
            return phrase(
                "Brings a card home, and leaves {card} open for {wanted}.", card=bared, wanted=wanted
            )
        return phrase("Leaves {card} open for {wanted}.", card=bared, wanted=wanted)


def best_reason(view: View, line: Sequence[Move]) -> Reason:
    """The most useful thing that is true of the first move of a line."""
    move, *rest = line
    opens = [Opens(tuple(rest[:number]), rest[number]) for number in reversed(range(len(rest)))]
    reasons = (Finishes(), Draws(), Turns(), IsSafe(), LeavesWaste(), *opens, RoomForAKing(), KeepsOpen())
    return next(reason for reason in reasons if reason.holds(view, move))


def after(view: View, moves: Sequence[Move]) -> View | None:
    """The view after these moves. None if one is illegal, or would show a card."""
    for move in moves:
        if move == DRAW or not carried(view, move) or turns_a_card(view, move):
            return None
        view = foresee(view, move)
    return view


def kings_to_place(view: View) -> int:
    """Those that are neither home nor at the foot of a column."""
    return sum(card.rank == KING for card in _unplaced(view))


def _unplaced(view: View) -> list[Card]:
    """The cards that may yet need a place to go."""
    heads = (run[0] for column, run in enumerate(view.up) if run and not view.is_rooted(column))
    return [*view.unseen, *view.waste, *view.reserve, *view.seen_stock, *heads]


def _only_does(card: Card, move: Move) -> str:
    """For a move that leaves nothing open that any card could use."""
    if move.target == HOME:
        return phrase("Brings {card} home.", card=card)
    if move.source in FOUNDATIONS:
        return phrase("Takes {card} back from home.", card=card)
    if move.source == RESERVE:
        return phrase("Gives {card} a column.", card=card)
    return phrase("Uncovers the card under {card}.", card=card)


def _is_open(view: View, later: View, goal: Move) -> bool:
    """Whether some move does now what a reason would say of this later one."""
    aim = _aim(later, goal)
    moves = [move for move in legal_moves(view) if move != DRAW]
    if any(_aim(view, move) == aim for move in moves):
        return True
    is_only_a_move = goal.target in COLUMNS and not turns_a_card(later, goal)
    card = carried(later, goal)[0]
    return is_only_a_move and any(
        move.source == goal.source and carried(view, move)[0] == card for move in moves
    )


def _can_move(view: View, card: Card, target: int) -> bool:
    """To that pile, or if it is a column, to any column."""
    return any(
        carried(view, move)[0] == card
        and (move.target == target or (target in COLUMNS and move.target in COLUMNS))
        for move in legal_moves(view)
        if move != DRAW
    )


def _aim(view: View, goal: Move) -> str:
    card = carried(view, goal)[0]
    pile = pile_name(goal.source)
    if turns_a_card(view, goal):
        return phrase("flip a card in {pile}", pile=pile)
    if goal.source == WASTE:
        return phrase("play {card} from the waste", card=card)
    if goal.target == HOME:
        return phrase("send {card} home", card=card)
    if goal.target == RESERVE:
        return phrase("park {card}", card=card)
    return phrase("move {card} from {pile}", card=card, pile=pile)
