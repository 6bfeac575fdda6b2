"""`batsford restore`."""

from pathlib import Path

from bot.db.database import Database
from bot.db.restore import restore_sqlite
from bot.db.shard_lock import bot_stopped
from bot.db.wal import is_empty
from bot.errors import SetupError
from bot.settings import load_settings


def main(file: Path) -> int:
    target = Database(load_settings().database_url).file
    if not target:
        raise SetupError(
            "This command restores SQLite files. Restore PostgreSQL with its own pg_restore or psql."
        )
    with bot_stopped(target, "restore"):
        replaced = restore_sqlite(file, target)
    print(f"Restored {target} from {file}.")
    if replaced:
        print(f"What it replaced is kept as {replaced}.")
        if not is_empty(log := Path(f"{replaced}-wal")):
            print(f"Its log could not safely be merged into it, and is kept as {log}.")
    return 0
