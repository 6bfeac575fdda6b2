import asyncio
from asyncio.subprocess import PIPE
from typing import NamedTuple

from testkit.standin.process import BATSFORD, environment


class Outcome(NamedTuple):
    status: int
    output: str


async def batsford(discord, folder, *arguments, command=BATSFORD, **settings):
    process = await asyncio.create_subprocess_exec(
        *command, *arguments, cwd=folder, env=environment(discord, **settings), stdout=PIPE, stderr=PIPE
    )
    try:
        output = b"".join(await asyncio.wait_for(process.communicate(), 60)).decode()
    finally:
        if process.returncode is None:
            process.kill()
    assert "Traceback" not in output
    return Outcome(process.returncode, output)


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
