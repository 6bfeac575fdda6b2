"""`batsford doctor`: finds what would keep the bot from working, and changes nothing."""

import asyncio
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.chat.app.doctor import Application, inspect_application
from bot.cli.first_start import refuse_lost_database
from bot.db import command_sync, schema
from bot.db.database import Database
from bot.db.migrate import check_integrity, check_writable, stored_version
from bot.db.volumes import refuse_wiped_disk
from bot.errors import SetupError, StorageError
from bot.logs import start_logging
from bot.settings import Settings, load_settings

_LOW_DISK_BYTES = 50 * 2**20


class _Report:
    healthy = True

    @contextmanager
    def check(self, subject: str) -> Iterator[list[str]]:
        findings: list[str] = []
        try:
            yield findings
        except (SetupError, StorageError) as error:
            self.healthy = False
            print(
                f"FAIL {subject}: {error}" + (f". {error.remedy}" if isinstance(error, StorageError) else "")
            )
        else:
            print(f"ok   {subject}: {' '.join(findings)}")


def main() -> int:
    report = _Report()
    settings = None
    with report.check("settings") as findings:
        settings = load_settings()
        findings.append(
            f"shards {settings.shard_ids or 'all'} of {settings.shard_count}"
            if settings.shard_count
            else "shards automatic"
        )
    if settings:
        start_logging(settings.token, logging.ERROR)
        asyncio.run(_examine(settings, report))
    return 0 if report.healthy else 1


async def _examine(settings: Settings, report: _Report) -> None:
    application = None
    digests = None
    with report.check("database") as findings:
        finding, digests = await _examine_database(Database(settings.database_url))
        findings.append(finding)
    with report.check("token") as findings:
        application = await inspect_application(settings)
        findings.append(f"it belongs to the application {application.name}")
    if application and application.clock_error is not None:
        with report.check("clock") as findings:
            findings.append(_examine_clock(application.clock_error))
    if application and digests is not None:
        with report.check("commands") as findings:
            await refuse_lost_database(settings, Database(settings.database_url))
            findings.append(_examine_commands(application, digests.get(application.id)))


async def _examine_database(database: Database) -> tuple[str, dict[int, str]]:
    if database.file:
        refuse_wiped_disk(database.file)
        _examine_folder(database.file)
        if not database.file.exists():
            return f"{database} will be created at the first start", {}
    try:
        await check_integrity(database)
        async with database.read() as connection:
            version = await stored_version(connection)
            digests = await command_sync.synced_digests(connection) if version else {}
        if version:
            async with database.transaction() as connection:
                await check_writable(connection)
    finally:
        await database.close()
    return f"{database} is sound" + (
        ", and will be migrated at the next start" if version < schema.VERSION else ""
    ), digests


def _examine_folder(file: Path) -> None:
    folder = file.absolute().parent
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise SetupError(
            f"the folder {folder} is missing or cannot be written. Create it, or change DATABASE_URL."
        )
    if shutil.disk_usage(folder).free < _LOW_DISK_BYTES:
        raise SetupError(f"the disk that holds {folder} is nearly full. Free some space.")


def _examine_clock(error: float) -> str:
    if abs(error) <= 0.5:
        return "it agrees with Discord's"
    direction = "fast" if error > 0 else "slow"
    return f"it is {abs(error):,.1f} s {direction}, which does no harm: the bot goes by Discord's"


def _examine_commands(application: Application, synced: str | None) -> str:
    if application.has_endpoint:
        raise SetupError(
            "Discord sends them to a web address. "
            "Clear the Interactions Endpoint URL in the Developer Portal."
        )
    if synced != application.digest:
        raise SetupError("this release's have not been synced. Start the bot, which syncs them.")
    if application.missing_commands:
        missing = ", ".join(f"/{name}" for name in application.missing_commands)
        raise SetupError(
            f"Discord lacks {missing}. Another program may share the token. Run: batsford run --sync"
        )
    return "in sync"
