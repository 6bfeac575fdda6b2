"""Checks the words of a hint against the real pack, by rules of its own."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy

from bot.workers.searches import solve_within
from engine.cards import Card
from engine.coach.hints import advise, follow_hints, hint
from engine.coach.solver import Verdict
from engine.game import Game
from engine.moves import DRAW, FOUNDATIONS, HOME, RESERVE, WASTE, Move
from engine.position import Position

_RANKS = {"Jack": 11, "Queen": 12, "King": 13, "Ace": 1}


class Pack:
    """Every card where it really lies."""

    def __init__(self, position: Position) -> None:
        view = position.view
        self.down = [[*pile] for pile in position.face_down]
        self.piles = {WASTE: [*view.waste], RESERVE: [*view.reserve], **dict(enumerate(map(list, view.up)))}
        self.stock = [*position.stock]
        self.home = [[*ranks] for ranks in view.foundations]

    def takes(self, target: int, card: Card) -> bool:
        if target == HOME:
            return card.rank - 1 in self.home[card.suit]
        pile = self.piles[target]
        if target == RESERVE or not pile:
            return card.rank == 13 and len(pile) < 3
        return pile[-1].rank == card.rank + 1 and pile[-1].red != card.red

    def head(self, source: int, target: int) -> Card | None:
        """The card that this move would lift, if it is legal."""
        if source in FOUNDATIONS:
            suit = source - FOUNDATIONS.start
            offered = [Card(rank, suit) for rank in self.home[suit] if rank and target != HOME]
        else:
            offered = self.piles[source] if source < 10 and target < 10 else self.piles[source][-1:]
        return next((card for card in offered if source != target and self.takes(target, card)), None)

    def after(self, move: Move) -> "Pack":
        (source, target), card, pack = move, self.head(*move), deepcopy(self)
        assert card, f"{move} is illegal"
        if source in FOUNDATIONS:
            pack.home[card.suit][pack.home[card.suit].index(card.rank)] -= 1
            run = [card]
        else:
            pile = pack.piles[source]
            start = pile.index(card) if source < 10 else -1
            run, pile[start:] = pile[start:], []
        if target == HOME:
            pack.home[card.suit][pack.home[card.suit].index(card.rank - 1)] += 1
        else:
            pack.piles[target] += run
        return pack

    def turns(self, move: Move) -> bool:
        return move.source < 10 and bool(self.down[move.source]) and not self.after(move).piles[move.source]

    def loose(self) -> list[Card]:
        """Cards that are not home, on a parent or rooted in a column."""
        columns = [(self.down[number], self.piles[number]) for number in range(10)]
        heads = [run[0] for down, run in columns if run and (down or run[0].rank != 13)]
        hidden = [card for down, _ in columns for card in down]
        return [*hidden, *heads, *self.stock, *self.piles[WASTE], *self.piles[RESERVE]]

    def sweeps(self, may_turn_over: bool) -> bool:
        pack = deepcopy(self)
        while any(pack.piles.values()) or pack.stock:
            if ready := [source for source in pack.piles if pack.head(source, HOME)]:
                pack = pack.after(Move(min(ready, key=lambda source: pack.piles[source][-1].rank), HOME))
            elif pack.stock:
                pack.piles[WASTE].append(pack.stock.pop())
            elif may_turn_over:
                pack.stock, pack.piles[WASTE], may_turn_over = pack.piles[WASTE][::-1], [], False
            else:
                return False
        return not any(self.down)


def is_true_and_of_use(position: Position, move: Move, reason: str, plan: Sequence[Move] = ()) -> bool:
    """`plan` is the moves that a reason promises after this one."""
    pack, (source, target), view = Pack(position), move, position.view

    def says(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, reason)

    if says("Every card can go straight home.*"):
        return pack.sweeps(view.pass_number < view.variant.passes)
    if says("I see nothing .* before (you draw|the second pass)."):
        return move == DRAW and bool(pack.stock) == ("you draw" in reason)
    card, after = pack.head(*move), pack.after(move)
    assert card
    kings = sum(each.rank == 13 for each in after.loose())
    is_emptied = source < 10 and not after.piles[source] and not after.down[source]
    if found := says(r"(?:Clears|The first of (\d+) moves that clear) the way to (.+)\."):
        return len(plan) == int(found[1] or 1) and _leads_to(pack, [move, *plan], found[2])
    if found := says(r"(Brings a card home, and l|L)eaves (\S+) open for a (red|black) (\w+)\."):
        rank = _RANKS.get(found[4]) or int(found[4])
        comers = [each for each in after.loose() if (each.rank, each.red) == (rank, found[3] == "red")]
        column = target if source in FOUNDATIONS else source
        is_there = str(after.piles[column][-1]) == found[2] and (found[1] == "L" or target == HOME)
        return is_there and rank > 1 and bool(comers) and after.takes(column, comers[0])
    depths = [*map(len, pack.down)]
    facts = {
        "Flips a card in your deepest column.": lambda: (
            pack.turns(move) and depths[source] > sorted(depths)[-2]
        ),
        f"Flips a card in column {source + 1}.": lambda: pack.turns(move),
        f"Sends {card} home. No other card needs it now.": lambda: (
            target == HOME and _is_needless(pack, card)
        ),
        f"Clears column {source + 1}, ready for a King.": lambda: (
            is_emptied and kings >= sum(not after.piles[number] for number in range(10))
        ),
        f"Clears column {source + 1}.": lambda: is_emptied,
        f"Rescues {card} from the waste.": lambda: source == WASTE,
        f"Plays {card} before the next draw buries it.": lambda: source == WASTE and bool(pack.stock),
        f"Uncovers {''.join(map(str, after.piles[WASTE][-1:]))} in the waste.": lambda: source == WASTE,
        "Empties the waste.": lambda: source == WASTE and not after.piles[WASTE],
        "Frees a place in the reserve.": lambda: source == RESERVE and kings > len(after.piles[RESERVE]),
        f"Gives {card} a column.": lambda: target < 10 and not pack.piles[target],
        f"Brings {card} home.": lambda: target == HOME,
        f"Takes {card} back from home.": lambda: source in FOUNDATIONS,
        f"Takes {card} back, which uncovers the Queen below it.": lambda: (
            source in FOUNDATIONS and card.rank == 13
        ),
        f"Uncovers the card under {card}.": lambda: source < 10 and bool(after.piles[source]),
    }
    return reason in facts and facts[reason]()


def verdicts(game: Game, *, automatic: bool) -> Iterator[tuple[str, bool]]:
    """Follow the hints to the end, and judge each reason."""
    while advice := advise(game.view):
        move, claim = advice
        plan = [*claim.between, claim.goal] if hasattr(claim, "goal") else []
        reason = claim.reason(game.view, move)
        yield reason, is_true_and_of_use(game.position, move, reason, plan)
        game = game.act([move], automatic=automatic)


def is_true_in_hindsight(game: Game, played: Move, wins: Move, text: str) -> bool:
    """Checks what an analysis says of the hints, where one move was played and another wins."""
    first = hint(game.view).move
    facts = {
        "You had seen every card by then, so the win was there to find": lambda: not game.view.cards_unseen,
        "My hint would have been your move too": lambda: first == played,
        "A hint would have found the winning move": lambda: first == wins,
        "I found that win by knowing the hidden cards": lambda: game.view.cards_unseen > 0,
        "Following the hints from there wins": lambda: _hints_win(game),
        "Hints alone would not have won from there": lambda: not _hints_win(game),
    }
    return all(sentence in facts and facts[sentence]() for sentence in text.removesuffix(".").split(". "))


def _hints_win(game: Game) -> bool:
    """They are blind while a card is unseen."""
    while game.view.cards_unseen and (advice := advise(game.view)):
        game = game.act([advice[0]], automatic=True)
    if game.view.cards_unseen:
        return False
    return follow_hints(game).view.won or solve_within(game.position, 10).verdict == Verdict.WINNABLE


def _is_needless(pack: Pack, card: Card) -> bool:
    """Whatever could lie on it is home, or can go home once it is free."""
    return all(min(pack.home[suit]) >= card.rank - 2 for suit in range(4) if Card(1, suit).red != card.red)


def _leads_to(start: Pack, moves: Sequence[Move], aim: str) -> bool:
    *steps, goal = moves
    pack = start
    for step in steps:
        if pack.turns(step):
            return False
        pack = pack.after(step)
    card, (source, target) = pack.head(*goal), goal
    targets = range(10) if target < 10 else [target]
    if not card or any(start.head(pile, each) == card for pile in start.piles for each in targets):
        return False
    if aim.startswith("flip a card") and any(
        start.head(source, each) and start.turns(Move(source, each)) for each in (*range(10), HOME, RESERVE)
    ):
        return False
    if aim.endswith("from the waste") and any(
        start.head(WASTE, each) == card for each in (*range(10), HOME, RESERVE)
    ):
        return False
    named = (
        f"column {source + 1}" if source < 10 else "the reserve" if source == RESERVE else "the foundation"
    )
    return {
        f"flip a card in {named}": pack.turns(goal),
        f"play {card} from the waste": source == WASTE,
        f"send {card} home": target == HOME,
        f"park {card}": target == RESERVE,
        f"move {card} from {named}": True,
    }.get(aim, False)
