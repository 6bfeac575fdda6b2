"""A .env file as editors and shells leave it, read by the real process."""

from pathlib import Path

import pytest

from tests.support.processes import batsford
from tests.support.standin.server import TOKEN

pytestmark = pytest.mark.slow

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"DISCORD_TOKEN={TOKEN}\n{EXAMPLE}", "ok   token"),
        (f'"DISCORD_TOKEN={TOKEN}" \r\n', "ok   token"),
        ('DATABASE_URL="sqlite:///data\\batsford.db"', "data\\batsford.db will be created"),
    ],
    ids=["token above the example", "line in quotes", "backslash"],
)
async def test_the_process_uses_the_line(discord, tmp_path, text, words):
    (tmp_path / "data").mkdir()
    (tmp_path / ".env").write_bytes(text.encode())
    assert words in (await batsford(discord, tmp_path, "doctor", DISCORD_TOKEN="")).output


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
async def test_a_line_appended_in_utf_16_stops_the_start(discord, tmp_path, encoding):
    appended = "DATABASE_URL=sqlite:///mine.db\r\n".encode(encoding)
    (tmp_path / ".env").write_bytes(f"DISCORD_TOKEN={TOKEN}\r\n".encode() + appended)
    status, output = await batsford(discord, tmp_path)
    assert (status, "Line 2 of .env is not plain text" in output) == (1, True)
    assert not list(tmp_path.glob("*.db"))


@pytest.mark.parametrize(("token", "has_env"), [("", False), ("", True), (TOKEN, False)])
async def test_settings_saved_as_env_txt_stop_the_start(discord, tmp_path, token, has_env):
    (tmp_path / ".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=sqlite:///mine.db\n")
    if has_env:
        (tmp_path / ".env").write_text("SEARCH_WORKERS=2")
    status, output = await batsford(discord, tmp_path, DISCORD_TOKEN=token)
    assert (status, ".env.txt is not read. Rename it to .env" in output) == (1, True)
    assert ("DISCORD_TOKEN is not set" in output) == (not token)
    assert not list(tmp_path.glob("*.db"))
