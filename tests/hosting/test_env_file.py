"""No line of .env is dropped or changed in silence."""

import random
import string
from pathlib import Path

import pytest

from bot.cli.ask_token import token_in
from bot.decoding import decode
from bot.env_file import save_setting
from bot.errors import SetupError
from bot.settings import load_settings


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text):
        Path(".env").write_bytes(text.encode())
        return load_settings({})

    return load


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("HOST_CONTACT=p#ss", "p#ss"),
        ("HOST_CONTACT=#help", "#help"),
        ('HOST_CONTACT="ask in #help" # a "comment"', "ask in #help"),
        ("HOST_CONTACT=me # a comment", "me"),
        ("HOST_CONTACT= # a comment", ""),
        ('HOST_CONTACT=ask for "Bob"', 'ask for "Bob"'),
        (r'HOST_CONTACT="a\b\n\\${HOME}"', r"a\b\n\\${HOME}"),
        ("export host_contact = 'me'", "me"),
        ("\ufeffHOST_CONTACT=me\rHOST_CONTACT=me\rHOST_CONTACT=", "me"),
    ],
)
def test_a_value_is_taken_as_typed(load, line, value):
    assert load(f"# mine\n{line}\n").host_contact == value


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("DATABSE_URL=hunter", "Is it DATABASE_URL"),
        ("PGSSLMODE=hunter", "names no setting"),
        ("DATABASE_URL: hunter", "NAME=value"),
        ("hunter", "NAME=value"),
        ('DATABASE_URL="hunter', "opens a quote"),
        ('DATABASE_URL="hunter"#2', "opens a quote"),
        ("DATABASE_URL=postgresql://me:hunter #2@db/games", "has a #"),
        ("HOST_CONTACT=meDATABASE_URL=hunter", "two settings"),
        ("# a comment" + "\0".join("DATABASE_URL=hunter"), "UTF-16"),
        ("DISCORD_TOKEN=hunter", "Lines 1 and 3 of .env give DISCORD_TOKEN different values"),
    ],
)
def test_a_doubtful_line_is_named_by_number_and_never_shown(load, line, words):
    with pytest.raises(SetupError, match=r"3 of \.env") as refusal:
        load(f"DISCORD_TOKEN=a.b-c\r\n\r\n{line}\r\n")
    assert words in str(refusal.value)
    assert "hunter" not in str(refusal.value).lower()


def test_a_link_to_a_missing_file_is_named_and_a_folder_is_no_file(tmp_path):
    (tmp_path / ".env").symlink_to(tmp_path / "gone")
    with pytest.raises(SetupError, match="Cannot read"):
        load_settings({}, tmp_path / ".env")
    (tmp_path / "gone").mkdir()
    assert load_settings({"DISCORD_TOKEN": "a"}, tmp_path / ".env").token == "a"


def test_a_misnamed_file_beside_a_working_one_is_mentioned(load, caplog):
    Path(".env.txt").write_text("DISCORD_TOKEN=old")
    assert load("DISCORD_TOKEN=new").token == "new"
    assert ".env.txt is not read" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_password_survives_decoding(encoding):
    dice = random.Random(1)
    letters = string.ascii_letters + string.punctuation + "äöéñ§£€" * 3
    for _ in range(100):
        text = f"DATABASE_URL=postgresql://me:{''.join(dice.choices(letters, k=12))}@db/games\n"
        assert decode(text.encode(encoding)) == text


def test_another_programs_line_is_named_and_stops_nothing(load, caplog):
    assert load("POSTGRES_PASSWORD=hunter\nHOST_CONTACT=me").host_contact == "me"
    assert "Line 1 of .env is not used" in caplog.text
    assert "hunter" not in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("HOST_CONTACT=Zoë", "HOST_CONTACT=Zoë\nDISCORD_TOKEN=abc\n"),
        ("HOST_CONTACT=Zoë\r\n", "HOST_CONTACT=Zoë\r\nDISCORD_TOKEN=abc\r\n"),
        ("DISCORD_TOKEN=\r\nHOST_CONTACT=Zoë\r\n", "DISCORD_TOKEN=abc\r\nHOST_CONTACT=Zoë\r\n"),
        ('HOST_CONTACT=Zoë\nDISCORD_TOKEN=""\n', 'HOST_CONTACT=Zoë\nDISCORD_TOKEN=""\nDISCORD_TOKEN=abc\n'),
    ],
)
def test_saving_a_setting_keeps_every_other_byte(tmp_path, encoding, before, after):
    file = tmp_path / ".env"
    file.write_bytes(before.encode(encoding))
    save_setting(file, "DISCORD_TOKEN", "abc")
    settings = load_settings({}, file)
    assert (settings.token, settings.host_contact) == ("abc", "Zoë")
    assert (file.read_bytes(), [*tmp_path.iterdir()]) == (after.encode(encoding), [file])


@pytest.mark.parametrize(
    "pasted",
    [
        *(" a.b-c ", "'a.b-c'", "“Bot a.b-c”", 'bot "a.b-c"', "\u200ba.b-c"),
        *("DISCORD_TOKEN=a.b-c", 'export DISCORD_TOKEN="a.b-c"', "\x1b[200~a.b-c\x1b[201~"),
    ],
)
def test_a_token_is_found_in_what_was_pasted(pasted):
    assert token_in(pasted) == "a.b-c"
