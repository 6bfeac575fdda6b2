"""`batsford copy-db`."""

import asyncio
import sys

from bot.db.database import Database
from bot.db.shard_lock import bot_stopped
from bot.db.transfer import transfer
from bot.errors import SetupError
from bot.settings import load_settings


def main(urls: list[str]) -> int:
    if len(urls) > 2:
        raise SetupError("Give the target's address, or the source's and then the target's.")
    source, target = map(Database, urls if urls[1:] else [load_settings().database_url, *urls])
    if not source.file or target.file:
        raise SetupError(
            "This copies from SQLite to PostgreSQL: batsford copy-db sqlite:///batsford.db "
            "postgresql://user:password@host/name"
        )
    if not source.file.is_file():
        raise SetupError(f"There is no database at {source}. Check DATABASE_URL and the current folder.")
    with bot_stopped(source.file, "copy"):
        rows = asyncio.run(_copy(source, target))
    print(f"Copied and verified {rows:,} rows. Set DATABASE_URL to the new database, and start the bot.")
    return 0


async def _copy(source: Database, target: Database) -> int:
    try:
        return await transfer(
            source,
            target,
            lambda table, done, total: print(f"{table}: {done:,} of {total:,}", file=sys.stderr),
        )
    finally:
        await source.close()
        await target.close()
