"""Settings, from the environment or from a .env file in the current folder."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import SetupError

TOKEN_STEPS = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put DISCORD_TOKEN=the-token in a file named .env in this folder, or in the environment.
To play now with no account, run: batsford demo"""
_MAX_FILE_BYTES = 2**16
_CONTACT_LENGTH = 200
_QUOTES = "\"'`“”‘’"


@dataclass(frozen=True)
class Settings:
    """What the host has chosen."""

    token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///batsford.db", repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    search_workers: int = 1
    metrics_port: int | None = None
    metrics_address: str = "127.0.0.1"
    host_contact: str = ""

    def require_token(self) -> str:
        if not self.token:
            raise SetupError(f"DISCORD_TOKEN is not set. To get a token:\n{TOKEN_STEPS}")
        if not re.fullmatch(r"[\w.-]+", self.token, re.ASCII):
            raise SetupError(f"DISCORD_TOKEN holds characters that no token has. To get one:\n{TOKEN_STEPS}")
        return self.token


def load_settings(environment: Mapping[str, str] = os.environ, file: Path = Path(".env")) -> Settings:
    """The environment outranks the file, and an empty value is no value."""
    given = [*_read(file).items(), *environment.items()]
    unquoted = [(name.upper(), _unquote(raw or "")) for name, raw in given]
    values = {name: value for name, value in unquoted if value}
    shard_count = _number(values, "SHARD_COUNT")
    return Settings(
        token=_unquote(re.sub(r"^bot\s+", "", values.get("DISCORD_TOKEN", ""), flags=re.IGNORECASE)),
        database_url=values.get("DATABASE_URL", Settings.database_url),
        api_url=_url(values, "DISCORD_API_URL", "http"),
        gateway_url=_url(values, "DISCORD_GATEWAY_URL", "ws"),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS", ""), shard_count),
        search_workers=_number(values, "SEARCH_WORKERS") or Settings.search_workers,
        metrics_port=_number(values, "METRICS_PORT", 65535),
        metrics_address=values.get("METRICS_ADDRESS", Settings.metrics_address),
        host_contact=values.get("HOST_CONTACT", "")[:_CONTACT_LENGTH],
    )


def _read(file: Path) -> Mapping[str, str | None]:
    # Notepad adds .txt unless it is told not to.
    path = next((path for path in (file, file.with_name(f"{file.name}.txt")) if path.is_file()), None)
    try:
        if path and path.stat().st_size > _MAX_FILE_BYTES:
            raise SetupError(f"{path} is too large to be a file of settings. Compare it with .env.example.")
        data = path.read_bytes() if path else b""
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    return dotenv_values(stream=StringIO(_decode(data), newline=None), interpolate=False)


def encoding_of(start: bytes) -> str:
    """How an editor saved a file that starts so: UTF-8 or UTF-16, with or without a byte order mark."""
    return json.detect_encoding(start)


def _decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        # Old Notepad's "ANSI". Libraries that guess at it misread UTF-8 files as short as these.
        return data.decode("cp1252", "replace")


def _unquote(value: str) -> str:
    return value.replace("\u200b", "").strip().strip(_QUOTES).strip()


def _number(values: Mapping[str, str], name: str, most: int = 99999) -> int | None:
    if name not in values:
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,4}", values[name]) or int(values[name]) > most:
        raise SetupError(f"{name} must be a whole number from 1 to {most}, or be left empty.")
    return int(values[name])


def _url(values: Mapping[str, str], name: str, scheme: str) -> str | None:
    if name in values and not re.fullmatch(rf"{scheme}s?://[^\s/]\S*", values[name]):
        raise SetupError(
            f"{name} must be an address that starts with {scheme}:// or {scheme}s://, or be left empty."
        )
    return values[name].rstrip("/") if name in values else None


def _shard_ids(text: str, count: int | None) -> tuple[int, ...] | None:
    if not text:
        return None
    if not count:
        raise SetupError("SHARD_IDS needs SHARD_COUNT, the number of shards over all machines.")
    ids: set[int] = set()
    for part in text.replace(",", " ").split() or [text]:
        match = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or span[-1] >= count:
            raise SetupError(f"SHARD_IDS must list shards from 0 to {count - 1}, such as 0,1 or 0-3.")
        ids.update(span)
    return tuple(sorted(ids))
