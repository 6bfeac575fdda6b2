"""Tells a first start from one that has lost its database."""

from bot.chat.app.doctor import holds_our_commands
from bot.db.database import Database
from bot.db.migrate import is_new
from bot.errors import SetupError
from bot.settings import Settings


async def refuse_lost_database(settings: Settings, database: Database) -> None:
    """This writes nothing, so the next start is refused too."""
    try:
        # Asked twice, because another process may have begun on this database and synced meanwhile.
        if await is_new(database) and await holds_our_commands(settings) and await is_new(database):
            place = database.file.absolute() if database.file else database
            raise SetupError(
                f"There are no games in {place}, but this bot has run before: Discord holds its commands. "
                "Start it from its usual folder, correct DATABASE_URL, or restore a backup. "
                "To begin again with no games, start it once with: batsford run --fresh"
            )
    finally:
        await database.close()
