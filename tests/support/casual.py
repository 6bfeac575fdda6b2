"""Players that the grading does not use. They read the buttons, as a person would."""

import random
from collections.abc import Callable, Iterator

from engine.autoplay import autoplay, finishing_moves
from engine.cards import KING
from engine.choices import choices
from engine.effects import empties_a_column, turns_a_card
from engine.game import Game
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, HOME, RESERVE, WASTE, Move
from engine.position import Position, View
from engine.rules import carried, play

_OVERSIGHT = 0.02
_CARDS_TAKEN_BACK = 5


def casual_win(position: Position, chance: random.Random, take_backs: int = 0) -> bool:
    return _wins(position, chance, _habit, take_backs)


def beginner_win(position: Position, chance: random.Random, take_backs: int = 0) -> bool:
    """It sends a card home as soon as it can, and moves no part of a run while there is stock to draw."""
    return _wins(position, chance, beginners_habit, take_backs)


def random_win(position: Position, chance: random.Random) -> bool:
    """It presses Draw or any ordinary move's button that leads somewhere new, each as likely."""
    seen = set()
    while not _is_won(position.view):
        view = position.view
        seen.add(view)
        moves = choices(view).ordinary + [DRAW] * view.can_draw
        fresh = [after for move in moves if (after := autoplay(play(position, move))[0]).view not in seen]
        if not fresh:
            return False
        position = chance.choice(fresh)
    return True


def _wins(
    position: Position, chance: random.Random, habit_of: Callable[[View, Move], int], take_backs: int
) -> bool:
    """At a dead end it takes back some turned cards and plays on, as often as it may."""
    line = [position]
    for _ in range(take_backs + 1):
        line += [after for _, after in habitual_moves(line[-1], chance, habit_of)]
        end = line[-1].view
        if _is_won(end):
            return True
        while len(line) > 1 and line[-1].view.cards_unseen < end.cards_unseen + _CARDS_TAKEN_BACK:
            line.pop()
    return False


def _is_won(view: View) -> bool:
    return view.won or bool(finishing_moves(view))


def casual_game(game: Game, chance: random.Random) -> Game:
    for move, _ in habitual_moves(game.position, chance, _habit):
        game = game.act([move], automatic=True)
    return game.act(rest) if (rest := finishing_moves(game.view)) else game


def habitual_moves(
    position: Position, chance: random.Random, habit_of: Callable[[View, Move], int]
) -> Iterator[tuple[Move, Position]]:
    """It has fixed habits, picks at random among equals, and now and then overlooks a move and draws."""
    seen = set()
    while not _is_won(position.view):
        view = position.view
        seen.add(view)
        ranked = sorted((habit_of(view, move), chance.random(), move) for move in choices(view).ordinary)
        fresh = (
            (habit, move) for habit, _, move in ranked if habit < 9 and play(position, move).view not in seen
        )
        habit, move = next(fresh, (9, None))
        if view.can_draw and (habit > 5 or chance.random() < _OVERSIGHT):
            move = DRAW
        if not move:
            return
        position, _ = autoplay(play(position, move))
        yield move, position


def _habit(view: View, move: Move) -> int:
    """Lower comes first. Above 5 is only for when there is nothing to draw, and 9 is never."""
    card = carried(view, move)[0]
    is_low = card.rank <= min(high for high, _ in view.foundations) + 3
    if move.source in FOUNDATIONS:
        return 9
    if turns_a_card(view, move):
        return 3 if move.target == RESERVE else 0
    if move.target == HOME:
        return 2 if is_low or move.source == WASTE else 6
    if move.source == WASTE:
        return 1 if move.target in COLUMNS else 3
    if move.source == RESERVE or (empties_a_column(view, move) and card.rank != KING):
        return 4
    return 7


def beginners_habit(view: View, move: Move) -> int:
    if move.target == HOME:
        return -1
    is_split = move.source in COLUMNS and carried(view, move) != view.up[move.source]
    return 7 if is_split else _habit(view, move)
