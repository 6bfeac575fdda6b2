"""A bot process, with every address pointed at the stand-in before it starts."""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from bot.db.volumes import HOSTS
from tests.support.standin.server import PATIENCE_SECONDS, TOKEN, StandIn

BATSFORD = (str(Path(sys.executable).with_name("batsford")),)
_SETTINGS = ("DISCORD_", "DATABASE_URL", "SHARD_", "SEARCH_WORKERS", "METRICS_", *HOSTS)


def environment(discord: StandIn, **settings: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}
    return (
        inherited
        | {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway.url,
        }
        | settings
    )


async def spawn(command: tuple[str, ...], folder: Path, variables: dict[str, str], output: Path):
    """Start a command that appends all that it prints to a file."""
    with output.open("a") as log:
        return await asyncio.create_subprocess_exec(
            *command, cwd=folder, env=variables, stdout=log, stderr=log
        )


class BotProcess:
    def __init__(
        self, discord: StandIn, folder: Path, command: tuple[str, ...] = BATSFORD, **settings: str
    ) -> None:
        self._discord, self._folder, self._command = discord, folder, command
        self._environment = environment(discord, **settings)
        self._log = folder / f"bot{settings.get('SHARD_IDS', '')}.log"

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        # Left alone, a worker would first finish the deal that it is making.
        with suppress(psutil.NoSuchProcess):
            for worker in self.usage.children():
                worker.kill()
        await self.kill()

    @property
    def log(self) -> str:
        return self._log.read_text()

    async def start(self) -> None:
        self.process = await spawn(self._command, self._folder, self._environment, self._log)
        self.usage = psutil.Process(self.process.pid)
        self._discord.pids.append(self.process.pid)
        try:
            await asyncio.wait_for(self._discord.gateway.identified.get(), PATIENCE_SECONDS)
        except TimeoutError:
            await self.kill()
            raise RuntimeError(f"the bot did not connect:\n{self.log}") from None

    async def kill(self) -> None:
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()
