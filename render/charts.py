"""The chart of a challenge."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from engine.cards import CARDS_IN_PLAY
from engine.game import Game
from engine.phrases import PLAIN
from engine.rules import play
from render.names import cut_to_fit, drawable
from render.png import palette_png
from render.sketch import Sketch, Spot
from render.theme import STANDARD, Colour, mix

# Each colour has an emoji, by which a message can name the lines.
LINE_COLOURS: dict[str, Colour] = {
    "🟨": (255, 204, 72),
    "🟦": (85, 172, 238),
    "🟥": (255, 96, 110),
    "🟩": (130, 220, 110),
    "🟪": (190, 150, 255),
    "🟧": (244, 144, 12),
    "⬜": (230, 231, 232),
}
_WIDTH, _HEIGHT = 800, 500
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 580, 88, 432
_LANE = 6
_LABEL_GAP = 34
_LABEL_SIZE = 32
_LABEL_WIDTH = 180


class Line(NamedTuple):
    """One player's game on the chart. `key` picks its colour."""

    game: Game
    label: str
    key: str
    name: str = ""


def race_png(lines: Sequence[Line]) -> bytes:
    """Cards home, move by move."""
    curves = [_cards_home(line.game) for line in lines]
    moves = _round_up(max(map(len, curves)) - 1, 20)
    cards = min(_round_up(max(map(max, curves)), 8), CARDS_IN_PLAY)

    def spot(move: float, home: float) -> Spot:
        return _LEFT + (_RIGHT - _LEFT) * move / moves, _BOTTOM - (_BOTTOM - _TOP) * home / cards

    theme = STANDARD
    sketch = Sketch(_WIDTH, _HEIGHT, theme.rail)
    sketch.text((24, 36), PLAIN.say("Cards home, move by move"), 36, theme.bright)
    for quarter in range(5):
        move = moves * quarter // 4
        home = cards * quarter // 4
        x, y = spot(move, home)
        sketch.line([(_LEFT, y), (_RIGHT, y)], mix(theme.rail, theme.slot, 0.5), 2)
        sketch.text((_LEFT - 24, y), str(home), 28, theme.label, "r")
        sketch.text((x, _BOTTOM + 44), str(move), 28, theme.label, "m")

    # Games often run alike, so each line has a lane of its own, and its end is led to its name.
    lanes = [(number - (len(lines) - 1) / 2) * _LANE for number in range(len(lines))]
    heights = _spaced([spot(0, curve[-1])[1] + lane for curve, lane in zip(curves, lanes, strict=True)])
    drawn = [*zip(lines, curves, lanes, heights, strict=True)]
    for line, curve, lane, height in drawn:
        x, y = spot(len(curve) - 1, curve[-1])
        colour = LINE_COLOURS[line.key]
        sketch.line(
            [(x, y + lane), (_RIGHT + 6, y + lane), (_RIGHT + 26, height)], mix(theme.rail, colour, 0.45), 2
        )
        sketch.text((_RIGHT + 32, height), _caption(line), _LABEL_SIZE, colour)
    for line, curve, lane, _ in reversed(drawn):
        points = [(x + lane, y + lane) for x, y in starmap(spot, enumerate(curve))]
        sketch.line(points, LINE_COLOURS[line.key], 5)
        sketch.dot(points[-1], 8, LINE_COLOURS[line.key])
    return palette_png(sketch.finish().quantize(128))


def _caption(line: Line) -> str:
    return cut_to_fit(f"{line.label} {drawable(line.name)}".strip(), _LABEL_SIZE, _LABEL_WIDTH)


def _cards_home(game: Game) -> list[int]:
    position = game.start
    curve = [position.view.cards_home]
    for move in game.moves:
        position = play(position, move)
        curve.append(position.view.cards_home)
    return curve


def _round_up(number: int, step: int) -> int:
    return max(-(-number // step), 1) * step


def _spaced(heights: list[float]) -> list[float]:
    """Move labels apart, keeping their order and keeping them in the picture."""
    spaced = list(heights)
    ceiling = float(_TOP)
    for place, index in enumerate(sorted(range(len(heights)), key=heights.__getitem__)):
        floor = _BOTTOM - _LABEL_GAP * (len(heights) - 1 - place)
        spaced[index] = min(max(heights[index], ceiling), floor)
        ceiling = spaced[index] + _LABEL_GAP
    return spaced
