"""Worker processes behind a bounded queue.

The standard pools cannot kill one worker that overruns, and lose them all when one dies.
"""

import asyncio
import logging
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from bot.errors import Refusal
from bot.service import worker
from engine.phrases import phrase

log = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Busy(Refusal):
    """The queue of searches is full."""

    def __init__(self) -> None:
        super().__init__(phrase("I'm thinking about a lot of games right now. Please try again in a minute."))


class WorkerFailed(Refusal):
    """A worker died or overran."""

    def __init__(self) -> None:
        super().__init__(
            phrase("I couldn't work that out this time. Your game is untouched; please try again.")
        )


class Workers:
    """A fixed number of processes, each started when it is first needed."""

    def __init__(self, size: int, max_jobs: int, niceness: int) -> None:
        self._slots = asyncio.Semaphore(size)
        self._max_jobs, self._niceness = max_jobs, niceness
        self._jobs = 0
        self._idle: list[Process] = []

    async def run(self, seconds: float, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Call a function in a worker, which is killed if it takes longer than this."""
        if self._jobs >= self._max_jobs:
            raise Busy
        self._jobs += 1
        try:
            async with self._slots:
                process = await self._take()
                try:
                    async with asyncio.timeout(seconds):
                        answer: T = pickle.loads(await _call(process, worker.framed((function, arguments))))
                except BaseException:
                    await _kill(process)
                    raise
                self._idle.append(process)
                return answer
        except (OSError, EOFError) as error:
            log.warning(
                "A worker %s in %s",
                "overran" if isinstance(error, TimeoutError) else "died",
                function.__name__,
            )
            raise WorkerFailed from error
        finally:
            self._jobs -= 1

    async def close(self) -> None:
        while self._idle:
            await _kill(self._idle.pop())

    async def _take(self) -> Process:
        while self._idle:
            if (process := self._idle.pop()).returncode is None:
                return process
        # -P keeps a folder named bot or engine in the current one from being imported.
        command = (sys.executable, "-P", "-m", worker.__name__, str(self._niceness))
        return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)


async def _call(process: Process, request: bytes) -> bytes:
    assert process.stdin
    assert process.stdout
    process.stdin.write(request)
    await process.stdin.drain()
    size = int.from_bytes(await process.stdout.readexactly(worker.HEADER_BYTES))
    return await process.stdout.readexactly(size)


async def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()
