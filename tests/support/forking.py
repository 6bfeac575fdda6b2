"""Starts `batsford` as a real process, forked from one that has done the seconds of importing."""

import asyncio
import multiprocessing
import os
import sys

import bot.cli.doctor
import bot.cli.run
from bot.chat.core import context
from bot.i18n import CODES, language_for
from tests.support.standin import process

DEFER_VARIABLE = "BATSFORD_TEST_DEFER_SECONDS"

for code in CODES:
    language_for(code)


def _run(arguments, folder, variables, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    context.DEFER_SECONDS = float(variables.get(DEFER_VARIABLE, context.DEFER_SECONDS))
    with output.open("a") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    sys.exit(bot.cli.main(arguments))


class _Forked:
    """As much of asyncio's process as the tests use."""

    def __init__(self, child):
        child.start()
        self._child = child
        self.pid = child.pid
        self.kill = child.kill
        self.terminate = child.terminate

    @property
    def returncode(self):
        return self._child.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode


def fork_batsford():
    """Any other command is still started afresh, and so is the demo."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([__name__])
    spawn = process.spawn

    async def forking(command, *setting):
        if command[:1] != process.BATSFORD:
            return await spawn(command, *setting)
        return _Forked(forks.Process(target=_run, args=(command[1:], *setting)))

    process.spawn = forking
