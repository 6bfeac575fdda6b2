"""`batsford restore`."""

from pathlib import Path

from bot.errors import SetupError
from bot.settings import load_settings
from bot.store.database import Database
from bot.store.restoring import restore_sqlite
from bot.store.serving import bot_stopped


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
    return 0
