"""A game's story as a row of squares. It names no card, and no single move."""

from itertools import pairwise

from engine.game import Game
from engine.position import View
from engine.rules import play_all

# With the sign of how it ended, they fill one line of a phone.
_MOST_SQUARES = 10
# A square for each press would give a puzzle's answer away.
_FEWEST_PRESSES = 3


def story_squares(game: Game) -> str:
    """One square for each equal stretch of its presses."""
    actions = game.actions
    if not actions:
        return ""
    squares = min(max(len(actions) // _FEWEST_PRESSES, 1), _MOST_SQUARES)
    cuts = (len(actions) * number // squares for number in range(squares + 1))
    position = game.start
    story = ""
    for start, end in pairwise(cuts):
        before = position.view
        position = play_all(position, [move for action in actions[start:end] for move in action])
        story += _square(before, position.view)
    return story


def _square(before: View, after: View) -> str:
    """As in Wordle: green is there, yellow is on the way, and black is nothing."""
    brought = after.cards_home - before.cards_home
    turned = before.cards_down - after.cards_down
    if brought > turned:
        return "🟩"
    if turned:
        return "🟨"
    return "⬛"
