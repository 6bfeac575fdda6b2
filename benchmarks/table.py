"""Drawing and encoding a table, against saving the same picture as a default RGBA PNG."""

from functools import partial
from io import BytesIO

from PIL import Image

from benchmarks.figures import median_ms
from render.scene import Scene
from render.table import draw_table, table_png
from render.theme import HIGH_CONTRAST, STANDARD
from tests.support.crowd import scripts


def save_plainly(picture: Image.Image) -> bytes:
    output = BytesIO()
    picture.save(output, "PNG")
    return output.getvalue()


def main() -> None:
    scenes = [
        Scene.of(game.rewind(at))
        for game in scripts()
        for at in (*range(0, len(game.actions), 25), len(game.actions))
    ]
    for name, theme in (("standard", STANDARD), ("high contrast", HIGH_CONTRAST)):
        ours, plain = [], []
        for scene in scenes:
            plain.append(median_ms(partial(save_plainly, draw_table(scene, theme).convert("RGBA")), 3))
            ours.append(median_ms(partial(table_png, scene, theme)))
        largest = max(len(table_png(scene, theme)) for scene in scenes)
        worst = min(theirs / mine for mine, theirs in zip(ours, plain, strict=True))
        print(
            f"{name}, {len(scenes)} tables: {sum(ours) / len(ours):.2f} ms against "
            f"{sum(plain) / len(plain):.1f} ms, which is 1/{sum(plain) / sum(ours):.1f} (at worst "
            f"1/{worst:.1f}); at most {largest / 1024:.0f} KiB"
        )


if __name__ == "__main__":
    main()
