"""Safe copies of a SQLite file that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.db.database import named_failures
from bot.db.wal import refuse_foreign_log
from bot.errors import DamagedDatabase, SetupError


def copy_sqlite(source: Path, target: Path) -> None:
    """The target appears only once it is whole and checked."""
    if not source.is_file():
        raise SetupError(f"There is no database at {source}. Check DATABASE_URL and the current folder.")
    if target.exists():
        raise SetupError(f"{target} exists already, and a backup never overwrites. Choose another name.")
    with named_failures():
        refuse_foreign_log(source)
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.touch(0o600)
    except OSError as error:
        raise SetupError(f"Cannot write {target}: {error.strerror}.") from None
    try:
        with (
            named_failures(),
            closing(sqlite3.connect(source)) as live,
            closing(sqlite3.connect(partial)) as copy,
        ):
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            # No log of the live database belongs to this copy.
            copy.execute("PRAGMA user_version = 0")
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise DamagedDatabase
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
