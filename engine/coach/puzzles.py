"""Puzzles: late positions with no unseen card, which can be won quickly but not by the obvious moves."""

import random
from dataclasses import replace
from heapq import heappop, heappush

from engine.autoplay import autoplay, finishing_moves
from engine.coach.greedy_player import PlainPlayer
from engine.coach.lines import as_presses, with_line
from engine.game import Game, write_log
from engine.moves import Move
from engine.position import Position
from engine.rules import play_all
from engine.search.model import Model, State, Step
from engine.search.realise import realise_all
from engine.search.weights import Weights

PRESSES = range(8, 26)
# So that the picture shows every card that is not home.
MAX_TALON = 14
MAX_STOCK = 7
_GAMES_OF_A_DEAL = 3
_OBVIOUS_TRIES = 12
_SEARCH_STATES = 4000
# A card still in the waste or stock weighs as much as this many steps. Above 1, lines get longer sooner.
_HASTE = 2


def find_puzzle(deal: Game) -> Game | None:
    """A puzzle from where a plain player first sees every card of this deal, if that makes one."""
    chance = random.Random(deal.seed)
    player = PlainPlayer(deal.position, chance)
    for _ in range(_GAMES_OF_A_DEAL):
        if steps := _until_all_is_seen(player, deal.variant.passes):
            moves = realise_all(deal.position, steps)
            position, safe = autoplay(play_all(deal.position, moves))
            if is_puzzle(position, chance):
                return replace(deal, start_log=write_log([move] for move in (*moves, *safe)))
    return None


def is_puzzle(position: Position, chance: random.Random) -> bool:
    view = position.view
    if view.cards_unseen or view.stock_size > MAX_STOCK or view.stock_size + len(view.waste) > MAX_TALON:
        return False
    obvious = PlainPlayer(position, chance)
    if any(obvious.wins() for _ in range(_OBVIOUS_TRIES)):
        return False
    line = short_win(position)
    return line is not None and len(as_presses(position, line)) in PRESSES


def par_of(puzzle: Game) -> int:
    """The presses of the solver's win, or 0 if it finds none."""
    return len(with_line(puzzle, short_win(puzzle.position) or ()).actions)


def short_win(position: Position, limit: int = _SEARCH_STATES) -> list[Move] | None:
    """A win with few steps, for a position with no face-down card. None proves nothing."""
    model = Model.of_position(position, Weights())
    start, lead = model.settled(model.start)
    lines: dict[State, list[Step]] = {start: lead}
    queue = [(0, 0, 0, start)]
    while queue and len(lines) < limit:
        *_, cost, state = heappop(queue)
        if not _in_talon(state):
            moves = realise_all(position, lines[state])
            return moves + finishing_moves(play_all(position, moves).view)
        for step in filter(None, (*model.steps(state), model.draw_step(state))):
            child, safe = model.settled(model.apply(state, step))
            if child not in lines:
                lines[child] = [*lines[state], step, *safe]
                heappush(queue, (cost + 1 + _HASTE * _in_talon(child), len(lines), cost + 1, child))
    return None


def _until_all_is_seen(player: PlainPlayer, passes: int) -> list[Step]:
    steps = []
    for step, (columns, talon, *_) in player.play():
        steps.append(step)
        is_stock_known = not talon.passes_left and len(talon.stock) <= (MAX_STOCK if passes > 1 else 0)
        if is_stock_known and max(columns.depths) <= 1:
            return steps
    return []


def _in_talon(state: State) -> int:
    _, talon, *_ = state
    return len(talon.waste.cards) + len(talon.stock)
