import logging
import re
from pathlib import Path

import pytest

from bot.errors import SetupError
from bot.logs import RedactingFormatter
from bot.settings import NAMES, Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("value", ["a.b-c", '"a.b-c"', " 'Bot a.b-c' ", "“a.b-c”", 'Bot "a.b-c"'])
def test_a_token_is_read_however_it_was_pasted_and_saved(tmp_path, encoding, value):
    (tmp_path / ".env").write_bytes(f"DISCORD_TOKEN={value}\r\n# café\r\n".encode(encoding))
    assert load_settings({}, tmp_path / ".env").require_token() == "a.b-c"


def test_the_environment_outranks_the_file(tmp_path, caplog):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=file\nSHARD_COUNT=8\nSHARD_IDS=0-2, 5")
    settings = load_settings({"DISCORD_TOKEN": "environment"}, tmp_path / ".env")
    assert (settings.token, settings.shard_ids) == ("environment", (0, 1, 2, 5))
    assert "environment" not in repr(settings)
    assert caplog.messages == [
        f"Line 1 of {tmp_path / '.env'} is not used, because the environment sets DISCORD_TOKEN."
    ]


@pytest.mark.parametrize(
    "given",
    [
        {"SHARD_COUNT": "0"},
        {"SHARD_COUNT": "2", "SHARD_IDS": "2"},
        {"DISCORD_API_URL": "localhost"},
        {"SEARCH_WORKERS": "many"},
        {"METRICS_PORT": "70000"},
        {"HOST_CONTACT": "x" * 201},
    ],
)
def test_a_bad_setting_is_named(tmp_path, given):
    with pytest.raises(SetupError, match=[*given][-1]):
        load_settings(given, tmp_path / ".env")


def test_the_example_lists_every_setting_with_its_default():
    assert load_settings({}, EXAMPLE) == Settings()
    assert re.findall(r"^#?([A-Z_]+)=", EXAMPLE.read_text(), re.MULTILINE) == list(NAMES)
    assert len(NAMES) == len(vars(Settings()))


def test_a_copy_of_the_example_chooses_nothing_for_the_host(tmp_path):
    assert not re.search(r"^\w+=.", EXAMPLE.read_text(), re.MULTILINE)
    (tmp_path / ".env").write_text(f"DATABASE_URL=sqlite:///mine.db\n{EXAMPLE.read_text()}")
    assert load_settings({}, tmp_path / ".env").database_url == "sqlite:///mine.db"


def test_the_docker_image_serves_metrics_only_to_itself():
    [variables] = re.findall(r"^ENV (.*)", EXAMPLE.with_name("Dockerfile").read_text(), re.MULTILINE)
    settings = load_settings(dict(each.split("=") for each in variables.split()), EXAMPLE)
    assert (settings.metrics_port, settings.metrics_address) == (9100, "127.0.0.1")


def test_logs_hold_no_secret():
    line = f"a.b-c /webhooks/1/xyz postgresql://me:hunter@2@db {10**19} but game 12"
    text = RedactingFormatter("a.b-c").format(logging.makeLogRecord({"msg": line}))
    assert text.endswith("[token] /webhooks/1/[token] postgresql://me:[password]@db [seed] but game 12")
