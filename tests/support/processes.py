import asyncio
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from tests.support.standin import process
from tests.support.standin.process import BATSFORD, environment
from tests.support.standin.server import PATIENCE_SECONDS


class Outcome(NamedTuple):
    status: int
    output: str


async def batsford(discord, folder, *arguments, command=BATSFORD, **settings):
    with NamedTemporaryFile("r", encoding="utf-8") as printed:
        running = await process.spawn(
            (*command, *arguments), folder, environment(discord, **settings), Path(printed.name)
        )
        try:
            await asyncio.wait_for(running.wait(), PATIENCE_SECONDS)
        finally:
            if running.returncode is None:
                running.kill()
        output = printed.read()
    assert "Traceback" not in output
    return Outcome(running.returncode, output)


async def until(condition, seconds=PATIENCE_SECONDS):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
