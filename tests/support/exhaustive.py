"""A search that tries every legal move and merges nothing, as a second opinion on the solver."""

import random
from collections.abc import Iterator

from engine.cards import KING, SUITS, Card
from engine.coach.solver import Verdict, solve
from engine.moves import COLUMNS
from engine.position import Position, View
from engine.rules import legal_moves, play
from engine.variants import Variant


def can_be_won(start: Position, limit: int) -> bool | None:
    """None if there are more positions than the limit."""
    seen, stack = {_key(start)}, [start]
    while stack and len(seen) < limit:
        position = stack.pop()
        if position.view.won:
            return True
        for child in sorted(
            (play(position, move) for move in legal_moves(position.view)), key=lambda p: p.view.cards_home
        ):
            if (key := _key(child)) not in seen:
                seen.add(key)
                stack.append(child)
    return None if stack else False


def _key(position: Position) -> object:
    """Only the order of the columns is forgotten."""
    view, face_down, stock = position
    return (
        tuple(sorted(zip(face_down, view.up, strict=True))),
        view.waste,
        view.reserve,
        view.foundations,
        view.pass_number,
        stock,
    )


def late_position(variant: Variant, chance: random.Random) -> Position:
    """The high cards strewn over the table, and then a few random moves, which build runs."""
    foundations = tuple((top := chance.randint(8, 11), top - chance.randint(0, 2)) for _ in SUITS)
    pack = [
        Card(rank, suit) for suit in SUITS for top in foundations[suit] for rank in range(top + 1, KING + 1)
    ]
    chance.shuffle(pack)
    stock, waste = (tuple(pack.pop() for _ in range(chance.randint(0, most))) for most in (3, 4))
    used = chance.randint(2, len(COLUMNS))
    piles = [tuple(pack[column::used]) if column < used else () for column in COLUMNS]
    face_down = tuple(pile[:-1] for pile in piles)
    up = tuple(pile[-1:] for pile in piles)
    view = View(variant, tuple(map(len, face_down)), up, len(stock), waste, (), foundations)
    position = Position(view, face_down, stock)
    for _ in range(chance.randint(0, 12)):
        if moves := legal_moves(position.view):
            position = play(position, chance.choice(moves))
    return position


def comparisons(variant: Variant, positions: int, limit: int) -> Iterator[str]:
    """Wins need no second opinion, since the solver replays each through the rules."""
    chance = random.Random(1)
    for _ in range(positions):
        position = late_position(variant, chance)
        if solve(position, max_states=limit).verdict == Verdict.LOST:
            yield {False: "confirmed", None: "too large to check", True: "WRONG"}[can_be_won(position, limit)]
