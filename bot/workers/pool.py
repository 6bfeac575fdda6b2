"""Worker processes behind a bounded queue with priorities.

The standard pools cannot kill one worker that overruns, and lose them all when one dies.
"""

import asyncio
import itertools
import logging
import pickle
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from enum import IntEnum, auto
from heapq import heappop, heappush
from typing import Any, TypeVar, TypeVarTuple

from bot.errors import Refusal
from bot.workers import process as worker
from engine.phrases import phrase

log = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_NICEST = 19


class Priority(IntEnum):
    """Who gets the next free worker. Among equals, it is whoever asked first."""

    DEAL = auto()  # a table waits for it
    SEARCH = auto()
    EXTRA = auto()  # a replay, or the bot's own score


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
        self._free = size
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._tickets = itertools.count()
        self._shared: dict[object, asyncio.Task[Any]] = {}
        self._max_jobs = max_jobs
        self._niceness = niceness
        self._jobs = 0
        self._idle: list[Process] = []

    @property
    def jobs(self) -> int:
        return self._jobs

    async def run(
        self,
        seconds: float,
        function: Callable[[*Arguments], T],
        *arguments: *Arguments,
        priority: Priority = Priority.SEARCH,
        shared: bool = False,
    ) -> T:
        """Call a function in a worker, which is killed if it takes longer than this.

        If it is `shared`, all who ask for the same call meanwhile get the one answer.
        """
        call = (function, arguments)
        if not shared:
            return await self._run(seconds, *call, priority)
        if call not in self._shared:
            self._shared[call] = asyncio.create_task(self._run(seconds, *call, priority))
            self._shared[call].add_done_callback(lambda _: self._shared.pop(call))
        answer: T = await asyncio.shield(self._shared[call])
        return answer

    async def _run(
        self, seconds: float, function: Callable[..., T], arguments: object, priority: Priority
    ) -> T:
        if self._jobs >= self._max_jobs * (2 if priority == Priority.DEAL else 1):
            raise Busy
        self._jobs += 1
        try:
            async with self._slot(priority):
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

    @asynccontextmanager
    async def _slot(self, priority: Priority) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        heappush(self._waiting, (priority, next(self._tickets), turn))
        self._hand_out()
        try:
            await turn
            yield
        finally:
            self._free += not turn.cancelled()
            self._hand_out()

    def _hand_out(self) -> None:
        while self._free and self._waiting:
            *_, turn = heappop(self._waiting)
            if not turn.cancelled():
                self._free -= 1
                turn.set_result(None)

    async def close(self) -> None:
        for task in (running := [*self._shared.values()]):
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        while self._idle:
            await _kill(self._idle.pop())

    async def _take(self) -> Process:
        while self._idle:
            if (process := self._idle.pop()).returncode is None:
                return process
        # -P keeps a folder named bot or engine in the current one from being imported.
        command = (sys.executable, "-P", "-m", worker.__name__, str(self._niceness))
        flags = _priority_class(self._niceness)
        # In a group of its own, it gets no Ctrl+C while it is still starting.
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, creationflags=flags, process_group=0
        )


def _priority_class(niceness: int) -> int:
    """Windows has no nice, and only two classes below the normal one. Elsewhere a worker lowers itself."""
    if sys.platform == "win32":
        if niceness == _NICEST:
            return subprocess.IDLE_PRIORITY_CLASS
        return subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return 0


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
