"""A game as an animated GIF."""

from io import BytesIO

from engine.game import Game
from engine.rules import play_all
from render import layout
from render.scene import Scene, Win
from render.table import draw_table
from render.theme import FOUR_COLOUR, HIGH_CONTRAST, STANDARD, Theme

MAX_BYTES = 4 * 2**20
_MAX_FRAMES = 240
_FRAME_MS = 300
_FIRST_MS = 1200
_LAST_MS = 4000


def replay_gif(game: Game, high_contrast: bool = False, winner: str = "", four_colour: bool = False) -> bytes:
    """One frame for each action; a long game skips evenly, to stay within the size."""
    scenes = _scenes(game)
    frames = _MAX_FRAMES
    scenes[-1] = scenes[-1]._replace(win=Win(winner))
    theme = FOUR_COLOUR if four_colour else STANDARD
    if high_contrast:
        theme = HIGH_CONTRAST
    while True:
        stride = -(-len(scenes) // frames)
        gif = _gif([*scenes[:-1:stride], scenes[-1]], theme)
        if len(gif) < MAX_BYTES:
            return gif
        frames //= 2


def _scenes(game: Game) -> list[Scene]:
    position = game.start
    first = Scene.still(game)._replace(view=position.view)
    scenes = [first]
    for action in game.actions:
        before = position.view
        position = play_all(position, action)
        scenes.append(first._replace(view=position.view, before=before))
    return scenes


def _gif(scenes: list[Scene], theme: Theme) -> bytes:
    first, *rest = scenes
    durations = [_FIRST_MS, *[_FRAME_MS] * len(rest)]
    durations[-1] = _LAST_MS
    output = BytesIO()
    height = max(layout.height_for(scene.view) for scene in scenes)
    frames = (draw_table(scene, theme, height) for scene in rest)
    draw_table(first, theme, height).save(
        output, "GIF", save_all=True, append_images=frames, duration=durations, loop=0
    )
    return output.getvalue()
