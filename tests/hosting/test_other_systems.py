"""The branches for macOS and Windows, with the system's name put in by hand. Neither is really run."""

import asyncio
import ssl
import subprocess
from types import SimpleNamespace

import aiohttp
import pytest

from bot.chat.app.connection import named_failures
from bot.errors import SetupError
from bot.workers import pool


@pytest.mark.parametrize("system", ["Darwin", "Linux"])
def test_only_macos_is_told_to_install_its_certificates(monkeypatch, system):
    monkeypatch.setattr("platform.system", lambda: system)
    place = SimpleNamespace(host="stand-in", port=443, is_ssl=True)
    with pytest.raises(SetupError) as refusal, named_failures():
        raise aiohttp.ClientConnectorCertificateError(place, ssl.SSLCertVerificationError("no issuer"))
    assert ("Install Certificates.command" in str(refusal.value)) == (system == "Darwin")


@pytest.mark.parametrize(("niceness", "expected"), [(5, 0x4000), (19, 0x40)])
async def test_on_windows_a_worker_is_started_at_low_priority(monkeypatch, niceness, expected):
    monkeypatch.setattr(pool, "sys", SimpleNamespace(platform="win32", executable=pool.sys.executable))
    monkeypatch.setattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0x4000, raising=False)
    monkeypatch.setattr(subprocess, "IDLE_PRIORITY_CLASS", 0x40, raising=False)
    start, asked = asyncio.create_subprocess_exec, []

    async def noting(*command, creationflags, **pipes):
        asked.append(creationflags)
        return await start(*command, **pipes)

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noting)
    workers = pool.Workers(1, max_jobs=1, niceness=niceness)
    assert (await workers.run(60, abs, -1), asked) == (1, [expected])
    await workers.close()
