"""A win as a short animation: the last cards fly home, and it ends on the player's name and result."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import accumulate

from PIL import Image

from engine.game import Game
from engine.moves import HOME, Move
from engine.position import View
from engine.rules import carried, play
from render import layout, sprites
from render.places import Places
from render.scene import Scene, Win
from render.table import draw_table
from render.theme import Theme

MAX_BYTES = 500_000
_MOVES_SHOWN = 28
_MOVES_A_FRAME = 2
_FRAMES_IN_THE_AIR = 5
_FRAME_MS = 70
_BLINK_MS = 20
# Some clients loop whatever the file says.
_LAST_MS = 60_000


def flight_gif(game: Game, win: Win, theme: Theme) -> bytes:
    """A table that is too busy for the size shows fewer moves."""
    shown = _MOVES_SHOWN
    while len(gif := _gif(game, win, theme, shown)) >= MAX_BYTES:
        shown //= 2
    return gif


def _gif(game: Game, win: Win, theme: Theme, shown: int) -> bytes:
    start = game.after_moves(max(game.move_count - shown, 0))
    moves = game.moves[start.move_count :]
    views = [position.view for position in accumulate(moves, play, initial=start.position)]
    height = max(map(layout.height_for, views))
    scene = Scene.still(game)._replace(win=win)
    result = draw_table(scene, theme, height)
    frames = [*_frames(scene, views, moves, theme, height)]
    output = BytesIO()
    # A reader who has turned animations off sees only the first frame.
    durations = [_BLINK_MS, *[_FRAME_MS] * len(frames), _LAST_MS]
    result.save(output, "GIF", save_all=True, append_images=[*frames, result], duration=durations)
    return output.getvalue()


def _frames(
    scene: Scene, views: Sequence[View], moves: Sequence[Move], theme: Theme, height: int
) -> Iterator[Image.Image]:
    in_the_air = _FRAMES_IN_THE_AIR * _MOVES_A_FRAME
    for left in range(0, len(moves) + in_the_air, _MOVES_A_FRAME):
        landed = max(left - in_the_air, 0)
        view = views[min(left, len(moves))]._replace(foundations=views[landed].foundations)
        frame = draw_table(scene._replace(view=view), theme, height)
        for number in range(landed, min(left, len(moves))):
            if moves[number].target == HOME:
                _fly(frame, theme, views[number], moves[number], (left - number) / (in_the_air + 1))
        yield frame


def _fly(frame: Image.Image, theme: Theme, view: View, move: Move, share: float) -> None:
    """Draw a card at this share of its way home. It rises first, and turns towards its pile late."""
    places = Places(view, frame.height)
    x0, y0, *_ = places.source(move)
    x1, y1, *_ = places.target(move)
    corner = (round(x0 + (x1 - x0) * share**2), round(y0 + (y1 - y0) * share))
    frame.paste(sprites.face(theme, carried(view, move)[0]), corner, sprites.card_shape())
