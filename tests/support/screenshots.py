"""Makes the docs' pictures, by playing the demo on a phone: uv run python -m tests.support.screenshots."""

import re
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.cli.demo_folder import DATABASE
from engine.autoplay import can_finish
from engine.coach.hints import follow_hints
from engine.game import Game
from engine.variants import BATSFORD, VARIANTS
from render.scene import Scene
from render.table import table_png
from render.text.moves import move_label
from tests.support.browser import demo_page
from tests.support.games import won

DOCS = Path(__file__).parents[2] / "docs"
SCALE = 1.5
LOOK_MS, TAP_MS, FLIGHT_MS, RESULT_MS = 650, 250, 70, 3500
MARK = "button => button.style.boxShadow = '0 0 0 3px gold'"


def newest_game(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        query = "SELECT variant, seed, setup FROM games ORDER BY id DESC"
        variant, seed, start_log = database.execute(query).fetchone()
    return Game(VARIANTS[variant], int(seed), start_log=start_log)


def newest_message(demo, text=""):
    demo.settle()
    demo.page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    return demo.page.get_by_role("log").locator("[data-message-id]").filter(has_text=text).last


def shot(demo, text=""):
    # A message under the pointer, or in focus, shows a toolbar.
    demo.page.mouse.move(0, 0)
    demo.page.evaluate("() => document.activeElement.blur()")
    return Image.open(BytesIO(newest_message(demo, text).screenshot())).convert("RGB")


def record_game(demo, folder):
    """Each frame with its time: a quick game, won by the moves that the hints would give."""
    demo.command("new", level="quick")
    demo.see("Bring the last")
    game = follow_hints(newest_game(folder))
    for number, action in enumerate(game.actions):
        view = game.rewind(number).view
        yield shot(demo), LOOK_MS
        button = demo.button("Finish") if can_finish(view) else demo.move_button(move_label(view, action[0]))
        if button.count():
            button.evaluate(MARK)
            yield shot(demo), TAP_MS
        if can_finish(view):
            button.click()
            break
        demo.play(move_label(view, action[0]))
        demo.see(re.compile(f"Move {game.rewind(number + 1).move_count} ·|Won in"))
    demo.see("Won in")
    yield from flight(demo)


def flight(demo):
    """A screenshot is slower than the animation, so its frames are pasted into one."""
    page = shot(demo)
    message = newest_message(demo)
    image = message.locator(".gallery-image")
    outer, inner = message.bounding_box(), image.bounding_box()
    corner = [round((inner[axis] - outer[axis]) * SCALE) for axis in "xy"]
    size = [round(inner[side] * SCALE) for side in ("width", "height")]
    fetch = "async (image) => [...new Uint8Array(await (await fetch(image.src)).arrayBuffer())]"
    animation = Image.open(BytesIO(bytes(image.evaluate(fetch))))
    for number in range(1, animation.n_frames):
        animation.seek(number)
        frame = page.copy()
        frame.paste(animation.convert("RGB").resize(size, Image.Resampling.LANCZOS), corner)
        yield frame, RESULT_MS if number == animation.n_frames - 1 else FLIGHT_MS


def save_animation(timed, file):
    """The frames share one palette, so that only their changes are stored."""
    shots, durations = zip(*timed, strict=True)
    width, height = map(max, zip(*(each.size for each in shots), strict=True))
    strip = Image.new("RGB", (width, height * len(shots)), shots[0].getpixel((0, 0)))
    for number, each in enumerate(shots):
        strip.paste(each, (0, height * number))
    strip = strip.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    first, *rest = (strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height))
    first.save(file, save_all=True, append_images=rest, duration=durations, loop=0)


def daily_post(demo):
    demo.post_the_daily()
    demo.see("Remind me")
    return shot(demo, "Remind me")


def table_under_way():
    game = won(BATSFORD)
    return table_png(Scene.of(game.rewind(game.action_count // 4)))


def shared_table(demo, folder):
    demo.command("new", together="anyone")
    demo.see("Shared table")
    game = follow_hints(newest_game(folder))
    for number, action in enumerate(game.actions[:12]):
        demo.become(("Player One", "Player Two")[number % 2])
        demo.page.wait_for_timeout(500)
        demo.play(move_label(game.rewind(number).view, action[0]))
    return shot(demo)


def main():
    (DOCS / "table.png").write_bytes(table_under_way())
    with TemporaryDirectory() as name, demo_page(360, Path(name), height=1000, scale=SCALE) as demo:
        demo.command("settings", tips="False")
        demo.see("Your settings")
        save_animation([*record_game(demo, Path(name))], DOCS / "game.gif")
        daily_post(demo).save(DOCS / "daily.png", optimize=True)
        shared_table(demo, Path(name)).save(DOCS / "shared.png", optimize=True)


if __name__ == "__main__":
    main()
