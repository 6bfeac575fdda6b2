"""`batsford`: the bot itself."""

import asyncio
import gc
import logging
import os
import sys

from bot.chat.app.clock import DiscordClock
from bot.chat.app.connection import serve
from bot.cli.ask_token import ask_for_token, is_on_a_terminal, save_token
from bot.cli.first_start import refuse_lost_database
from bot.cli.signals import stop_requested
from bot.db.database import Database
from bot.db.shard_lock import serving_alone
from bot.db.volumes import refuse_wiped_disk
from bot.logs import start_logging
from bot.service.services import open_services
from bot.settings import Settings, load_settings

log = logging.getLogger(__name__)


def main(sync: bool = False, fresh: bool = False) -> int:
    settings = load_settings()
    must_ask = not settings.token and is_on_a_terminal()
    if must_ask:
        settings = ask_for_token(settings)
    start_logging(settings.require_token())
    database = Database(settings.database_url)
    if database.file:
        refuse_wiped_disk(database.file)
    with serving_alone(database.file, settings.shard_ids):
        if not fresh:
            asyncio.run(refuse_lost_database(settings, Database(settings.database_url)))
        # Only now, so that a start in the wrong folder leaves no token there.
        if must_ask:
            save_token(settings.token)
        asyncio.run(_run(settings, database, sync))
    return 0


async def _run(settings: Settings, database: Database, sync: bool) -> None:
    stop = stop_requested()
    clock = DiscordClock()
    async with open_services(database, settings.search_workers, clock) as services:
        # A full collection stops every press for tens of milliseconds. These make it shorter and rarer.
        gc.freeze()
        gc.set_threshold(5000, 10, 20)
        # A write waits for the interpreter several times, and others queue behind it. The default is 5 ms.
        sys.setswitchinterval(0.001)
        if sync:
            await services.forget_syncs()
        watching = asyncio.create_task(_exit_if_replaced(database))
        await serve(
            settings, services, clock, stop, lambda link: print(f"Invite the bot to a server: {link}")
        )
        watching.cancel()


async def _exit_if_replaced(database: Database) -> None:
    await database.replaced.wait()
    log.error(
        "%s was deleted or replaced while the bot ran, so no move can be saved. Stopping. "
        "Put a backup in its place with batsford restore, and start the bot again.",
        database,
    )
    # A gentle stop would show moves that are not saved, and play the old log over the new file.
    os._exit(1)
