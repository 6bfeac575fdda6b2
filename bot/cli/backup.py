"""`batsford backup`."""

from pathlib import Path

from bot.db.backup import copy_sqlite
from bot.db.database import Database
from bot.errors import SetupError
from bot.settings import load_settings


def main(file: Path) -> int:
    source = Database(load_settings().database_url).file
    if not source:
        raise SetupError("This command copies SQLite files. Back up PostgreSQL with its own pg_dump.")
    copy_sqlite(source, file)
    print(f"Copied {source} to {file}, and checked the copy.")
    return 0
