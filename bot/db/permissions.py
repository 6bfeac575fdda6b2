"""Keeps a SQLite database, with its names and secret seeds, from the machine's other users."""

import glob
import logging
import stat
from pathlib import Path

from bot.db import copies

log = logging.getLogger(__name__)

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_private(file: Path) -> None:
    """SQLite gives any later log the mode of its database."""
    parts = [Path(f"{file.resolve()}{part}") for part in copies.PARTS]
    locks = file.parent.glob(f"{glob.escape(file.name)}.shard-*.lock")
    for each in (*parts, *locks, *copies.files_of(file)):
        try:
            if (mode := each.stat().st_mode) & _OTHERS:
                each.chmod(mode & ~_OTHERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            # Some shared folders have no modes, and only a file's owner may change one.
            log.warning("Other users may be able to read %s. Its mode stays: %s", each, error.strerror)
