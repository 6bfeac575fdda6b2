"""What the demo keeps between starts. It reads no setting, so it cannot come upon a real bot's database."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bot.db.copies import PARTS
from bot.db.shard_lock import serving_alone
from bot.errors import SetupError

FOLDER = Path("batsford-demo")
DATABASE = FOLDER / "demo.db"
_SKIPPED = FOLDER / "skipped-seconds"


@contextmanager
def holding_folder(*, fresh: bool) -> Iterator[None]:
    try:
        FOLDER.mkdir(exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"Cannot keep the demo's games in {FOLDER.absolute()}: {error.strerror}. "
            "Start it from another folder."
        ) from None
    with ExitStack() as alone:
        try:
            alone.enter_context(serving_alone(DATABASE, None))
        except SetupError:
            raise SetupError(
                "The demo is already running in this folder. Stop it, or start this one from another."
            ) from None
        if fresh:
            # The clock goes last, so that no game is ever ahead of it.
            for file in (*(Path(f"{DATABASE}{part}") for part in reversed(PARTS)), _SKIPPED):
                file.unlink(missing_ok=True)
        yield


def read_skipped() -> int:
    """How far /skip has moved the clock, in seconds."""
    try:
        return int(_SKIPPED.read_bytes()) if _SKIPPED.exists() else 0
    except ValueError:
        raise SetupError(f"{_SKIPPED} is damaged. To begin again, run: batsford demo --fresh") from None


def save_skipped(seconds: int) -> None:
    draft = _SKIPPED.with_suffix(".partial")
    draft.write_text(str(seconds))
    draft.replace(_SKIPPED)
