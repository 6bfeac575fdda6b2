"""`batsford replay`: the table at the end of a record."""

import json
from pathlib import Path

from bot.cli.record_files import print_each
from bot.errors import SetupError
from engine.game import Game
from engine.record import summary
from render.scene import Scene
from render.table import table_png
from render.text.moves import count
from render.text.table import table_text


def main(file: str, png: Path | None, as_json: bool) -> int:
    last: Game | None = None

    def describe(game: Game) -> str:
        nonlocal last
        last = game
        if as_json:
            return json.dumps(summary(game.view))
        return (
            f"{game.variant.name}, seed {game.seed}, "
            f"after {count(game.move_count, 'move')}\n{table_text(game.view)}\n"
        )

    status = print_each(file, describe, as_json=as_json)
    if png and last:
        if file != "-" and png.exists() and png.samefile(file):
            raise SetupError(f"{png} holds the records, so the picture needs another name.")
        try:
            png.write_bytes(table_png(Scene.of(last)))
        except OSError as error:
            raise SetupError(f"Cannot write {png}: {error.strerror}.") from None
    return status
