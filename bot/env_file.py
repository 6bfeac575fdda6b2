"""The .env file. A line is taken as typed or refused by its number, since it may hold a secret."""

import codecs
import logging
import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from tempfile import mkstemp
from typing import NamedTuple

from bot.decoding import decode
from bot.errors import SetupError

log = logging.getLogger(__name__)

_MAX_BYTES = 2**16
# How like a setting's name another must be to be taken for a slip.
_MISSPELT = 0.8
_INVISIBLE = re.compile("[\u200b\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08]")
_QUOTES = "\"'`“”‘’"
_COMMENT = r"(?:\s+#.*)?"
_QUOTED = re.compile(rf"""(?:"(.*?)"|'(.*?)'|`(.*?)`|[“”](.*?)[“”]|[‘’](.*?)[‘’]){_COMMENT}""")
_ASSIGNMENT = re.compile(r"(?:export\s+)?(\w+)\s*=(.*)")
_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Line(NamedTuple):
    """Where a setting was given, and as what."""

    number: int
    value: str


class _BadLine(Exception):
    """Says what is wrong with a line, and repeats none of it."""


def read_env_file(file: Path, names: Collection[str]) -> dict[str, Line]:
    """The lines that give a value, by the setting's name."""
    lines: dict[str, Line] = {}
    for number, text in enumerate(re.split(r"\r\n?|\n", _text_of(file)), 1):
        try:
            name, value = _read_line(text, names)
        except _BadLine as fault:
            raise SetupError(f"Line {number} of {file} {fault}") from None
        if name and name not in names:
            log.warning("Line %d of %s is not used, because it names no setting of this bot.", number, file)
        if value and lines.setdefault(name, Line(number, value)).value != value:
            raise SetupError(
                f"Lines {lines[name].number} and {number} of {file} give {name} different values. "
                "Remove one of them."
            )
    return lines


def save_setting(file: Path, name: str, value: str) -> None:
    """Give an ASCII value to a setting that has none. Every other byte stays; only the owner may read."""
    file = file.resolve()
    old = file.read_bytes() if file.exists() else b""
    # Any narrow encoding comes back from this as it was.
    encoding = _WIDE.get(old[:2], "utf-8")
    text = _with_setting(old.decode(encoding, "surrogateescape"), name, value)
    # It is made with mode 600, and takes the file's place only once it is whole.
    handle, draft = mkstemp(prefix=f"{file.name}.", dir=file.parent)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(text.encode(encoding, "surrogateescape"))
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)


def _with_setting(text: str, name: str, value: str) -> str:
    """On its empty line, as .env.example has one, or else on a new last line."""
    if empty := re.search(rf"^\ufeff?{name}=(?=\r|$)", text, re.MULTILINE):
        return text[: empty.end()] + value + text[empty.end() :]
    newline = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith("\n"):
        text += newline
    return f"{text}{name}={value}{newline}"


def unquote(value: str) -> str:
    """A value without the quotes and spaces that came with it when it was pasted."""
    value = _INVISIBLE.sub("", value).strip()
    quoted = _QUOTED.fullmatch(value)
    return quoted[quoted.lastindex or 0].strip() if quoted else value


def _text_of(file: Path) -> str:
    # Some people give the name .env to their virtual environment.
    if file.is_dir() or not (file.exists() or file.is_symlink()):
        return ""
    try:
        with file.open("rb") as stream:
            data = stream.read(_MAX_BYTES + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > _MAX_BYTES:
        raise SetupError(f"{file} is too large to be a file of settings. Compare it with .env.example.")
    if (text := decode(data)) is None:
        raise SetupError(f"{file} cannot be read as text. Save it as UTF-8.")
    return text


def _read_line(text: str, names: Collection[str]) -> tuple[str, str]:
    """A setting's name and value. Both are empty for a blank line or a comment."""
    if _CONTROL.search(text):
        raise _BadLine(
            "is not plain text. PowerShell's >> does this, by writing UTF-16. "
            "Type the line again in an editor, and save the file as UTF-8."
        )
    # The echo of Windows' cmd keeps the quotes around a whole line.
    text = unquote(text)
    if not text or text.startswith("#"):
        return "", ""
    if not (assignment := _ASSIGNMENT.fullmatch(text)):
        raise _BadLine("is not of the form NAME=value. Mend it, or put # before it.")
    name = assignment[1].upper()
    if name not in names:
        _refuse_if_ours(name, names)
        return name, ""
    value = _read_value(assignment[2])
    if second := next((each for each in names if f"{each}=" in value), None):
        raise _BadLine(f"holds two settings. Give {second} a line of its own.")
    return name, value


def _refuse_if_ours(name: str, names: Collection[str]) -> None:
    """Other programs may share the file. But to go on without a line that was meant for the bot is unsafe."""
    if guess := get_close_matches(name, names, n=1, cutoff=_MISSPELT):
        raise _BadLine(f"names no setting of this bot. Is it {guess[0]}? Mend it, or put # before it.")
    if name.startswith(("PGSSL", "PGCHANNEL")):
        raise _BadLine("names no setting of this bot. Give it as an option in DATABASE_URL.")


def _read_value(text: str) -> str:
    if _QUOTED.fullmatch(text.strip()):
        return unquote(text)
    if text.strip().startswith(tuple(_QUOTES)):
        raise _BadLine("opens a quote that does not close at the end of the value.")
    value = re.split(r"\s#+(?:\s|$)", text)[0]
    if re.search(r"\s#", value):
        raise _BadLine(
            "has a # that may or may not start a comment. "
            "Put the value in quotes, or put a space after the # of a comment."
        )
    return value.strip()
