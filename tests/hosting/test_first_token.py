"""A first start on a real terminal."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from bot.settings import load_settings
from tests.support.processes import batsford, until
from tests.support.standin.process import BATSFORD, environment
from tests.support.standin.server import PATIENCE_SECONDS, TOKEN

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="it has no pty")]

PROMPT = "Token: "
INVITE = "oauth2/authorize?client_id="
# The terminal must be the process's own, or Ctrl+C is no signal and getpass opens another.
# Tests that run in the background would also hand on their deafness to that signal.
ON_ITS_TERMINAL = """import os, signal, sys
os.login_tty(0)
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])"""


class Terminal:
    def __init__(self, handle, process):
        self.handle, self.process = handle, process
        self._screen = b""
        self._answers = 0

    @property
    def screen(self):
        with suppress(OSError):
            while more := os.read(self.handle, 4096):
                self._screen += more
        return self._screen.decode(errors="replace")

    @property
    def echoes(self):
        import termios

        return bool(termios.tcgetattr(self.handle)[3] & termios.ECHO)

    async def see(self, text, times=1):
        await until(
            lambda: self.screen.count(text) >= times or self.process.returncode is not None, PATIENCE_SECONDS
        )
        assert self.screen.count(text) >= times, self.screen

    async def answer(self, keys):
        self._answers += 1
        await self.see(PROMPT, self._answers)
        os.write(self.handle, keys if isinstance(keys, bytes) else keys.encode())

    async def status(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE_SECONDS)


@asynccontextmanager
async def first_start(discord, folder, **settings):
    ours, its = os.openpty()
    os.set_blocking(ours, False)
    variables = environment(discord, DISCORD_TOKEN="", **settings)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", ON_ITS_TERMINAL, *BATSFORD, cwd=folder, env=variables, stdin=its
    )
    terminal = Terminal(ours, process)
    try:
        yield terminal
        assert "Traceback" not in terminal.screen
        assert TOKEN not in terminal.screen
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        os.close(ours)
        os.close(its)


async def test_it_asks_until_discord_accepts_a_token_and_saves_that_one(discord, tmp_path, stocked_url):
    file = tmp_path / ".env"
    async with first_start(discord, tmp_path) as terminal:
        for slip in ("\n", "two words\n", b"\xff\xfe\n", "not.the.one\n"):
            await terminal.answer(slip)
        await terminal.see(PROMPT, 5)
        assert ("refused that token" in terminal.screen, file.exists()) == (True, False)
        await terminal.answer(f"{TOKEN}\n")
        await terminal.see(INVITE)
        await asyncio.wait_for(discord.gateway.identified.get(), PATIENCE_SECONDS)
        os.write(terminal.handle, b"\x03")
        assert await terminal.status() == 0
        assert "not.the.one" not in terminal.screen
    assert (file.read_text(), file.stat().st_mode & 0o777) == (f"DISCORD_TOKEN={TOKEN}\n", 0o600)

    async with first_start(discord, tmp_path) as terminal:
        await terminal.see(INVITE)
        assert PROMPT not in terminal.screen


async def test_a_pasted_token_joins_the_settings_that_are_there(discord, tmp_path, stocked_url):
    file = tmp_path / ".env"
    file.write_text("# Mine\nDISCORD_TOKEN=\nHOST_CONTACT=me\n")
    file.chmod(0o644)
    async with first_start(discord, tmp_path) as terminal:
        await terminal.answer(f'  "Bot {TOKEN}" \n')
        await terminal.see(INVITE)
    assert file.read_text() == f"# Mine\nDISCORD_TOKEN={TOKEN}\nHOST_CONTACT=me\n"
    assert (file.stat().st_mode & 0o777, load_settings({}, file).token) == (0o600, TOKEN)


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 1)])
async def test_giving_up_leaves_no_file_and_a_terminal_that_echoes(discord, tmp_path, key, status):
    async with first_start(discord, tmp_path) as terminal:
        await terminal.answer(key)
        assert (await terminal.status(), terminal.echoes) == (status, True)
        assert terminal.screen.endswith("\n")
    assert (os.listdir(tmp_path), discord.requests) == ([], [])  # noqa: PTH208


async def test_a_token_that_cannot_be_saved_still_starts_the_bot(discord, tmp_path, stocked_url):
    (tmp_path / ".env").mkdir()
    async with first_start(discord, tmp_path) as terminal:
        await terminal.answer(f"{TOKEN}\n")
        await terminal.see(INVITE)
        assert "Cannot save it" in terminal.screen


async def test_with_no_terminal_nothing_is_asked(discord, tmp_path):
    status, output = await batsford(discord, tmp_path, DISCORD_TOKEN="")
    assert (status, output.startswith("DISCORD_TOKEN is not set"), PROMPT in output) == (1, True, False)


async def test_a_start_in_the_wrong_folder_leaves_no_token_there(discord, tmp_path, bot):
    await bot.kill()
    (elsewhere := tmp_path / "elsewhere").mkdir()
    async with first_start(discord, elsewhere) as terminal:
        await terminal.answer(f"{TOKEN}\n")
        assert (await terminal.status(), "usual folder" in terminal.screen) == (1, True)
    assert not (elsewhere / ".env").exists()
