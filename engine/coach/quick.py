"""Quick games: the last stretch of a deal, with cards still unseen. Each can be won, but not without care."""

import random
from dataclasses import replace

from engine.coach.greedy_player import PlainPlayer
from engine.coach.hints import follow_hints
from engine.coach.levels import Bar, wins_so_often
from engine.coach.lines import as_presses
from engine.coach.puzzles import MAX_STOCK
from engine.game import Game, write_log
from engine.search.model import State, Step
from engine.search.realise import realise_all

# So that the picture shows the whole waste.
MAX_WASTE = 10
MIN_FACE_DOWN = 6
MIN_STOCK = 5
MAX_UNSEEN = 18
# Of the hints' win, at one move to a press. Buttons that play several save about a quarter of these.
PRESSES = range(35, 58)
_BAR = Bar(range(4, 11), None, tries=12)
# Where cards come back from home, a slip can often be mended.
_FORGIVING_BAR = Bar(range(3, 9), None, tries=12)


def find_quick_game(deal: Game) -> Game | None:
    """A quick game from late in a plain player's game of this deal, if that makes one."""
    chance = random.Random(deal.seed)
    steps = _until_last_start(PlainPlayer(deal.position, chance), deal.variant.passes)
    if not steps:
        return None
    moves = realise_all(deal.position, steps)
    game = replace(deal, start_log=write_log([move] for move in moves))
    bar = _FORGIVING_BAR if deal.variant.cards_come_back else _BAR
    if not wins_so_often(PlainPlayer(game.position, chance), bar):
        return None
    hinted = follow_hints(game)
    if hinted.view.won and len(as_presses(game.position, hinted.moves)) in PRESSES:
        return game
    return None


def _until_last_start(player: PlainPlayer, passes: int) -> list[Step]:
    """One game's steps, up to the last position that could start a quick game. It need not be won."""
    steps = []
    kept = 0
    for step, state in player.play():
        steps.append(step)
        if _could_start(state, passes) and not player.model.safe_step(state):
            kept = len(steps)
    return steps[:kept]


def _could_start(state: State, passes: int) -> bool:
    """Only on the last pass: with another to come, a game is long and nearly wins itself."""
    columns, talon, _, reserve, *_ = state
    stock = len(talon.stock)
    if talon.passes_left or stock < MIN_STOCK or len(talon.waste.cards) > MAX_WASTE:
        return False
    # The reserve is what sets these games apart from Klondike.
    if not reserve:
        return False
    face_down = sum(depth - 1 for depth in columns.depths if depth)
    # On a second pass the stock counts as seen, so the picture must show all of it.
    if passes > 1 and stock > MAX_STOCK:
        return False
    return face_down >= MIN_FACE_DOWN and face_down + stock <= MAX_UNSEEN
