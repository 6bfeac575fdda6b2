"""Settings, from the environment or from a .env file in the current folder."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bot.env_file import read_env_file, unquote
from bot.errors import SetupError

log = logging.getLogger(__name__)

NAMES = (
    *("DISCORD_TOKEN", "DATABASE_URL", "DISCORD_API_URL", "DISCORD_GATEWAY_URL", "SHARD_COUNT", "SHARD_IDS"),
    *("SEARCH_WORKERS", "METRICS_PORT", "METRICS_ADDRESS", "HOST_CONTACT"),
)
ENV_FILE = Path(".env")
PORTAL_STEPS = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token."""
TOKEN_STEPS = f"""\
{PORTAL_STEPS}
  3. Put DISCORD_TOKEN=the-token in a file named .env in this folder, or in the environment.
To play now with no account, run: batsford demo"""
_CONTACT_LENGTH = 200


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
        if not could_be_token(self.token):
            raise SetupError(f"DISCORD_TOKEN holds characters that no token has. To get one:\n{TOKEN_STEPS}")
        return self.token


def load_settings(environment: Mapping[str, str] = os.environ, file: Path = ENV_FILE) -> Settings:
    """The environment outranks the file, and an empty value is no value."""
    values = _values(environment, file)
    shard_count = _number(values, "SHARD_COUNT")
    return Settings(
        token=clean_token(values.get("DISCORD_TOKEN", "")),
        database_url=values.get("DATABASE_URL", Settings.database_url),
        api_url=_url(values, "DISCORD_API_URL", "http"),
        gateway_url=_url(values, "DISCORD_GATEWAY_URL", "ws"),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS", ""), shard_count),
        search_workers=_number(values, "SEARCH_WORKERS") or Settings.search_workers,
        metrics_port=_number(values, "METRICS_PORT", 65535),
        metrics_address=values.get("METRICS_ADDRESS", Settings.metrics_address),
        host_contact=_contact(values.get("HOST_CONTACT", "")),
    )


def clean_token(pasted: str) -> str:
    """Without the spaces, quotes and "Bot " that may have been copied with it."""
    return unquote(re.sub(r"^bot\s+", "", unquote(pasted), flags=re.IGNORECASE))


def could_be_token(text: str) -> bool:
    return bool(re.fullmatch(r"[\w.-]+", text, re.ASCII))


def _values(environment: Mapping[str, str], file: Path) -> dict[str, str]:
    values = {name.upper(): value for name, raw in environment.items() if (value := unquote(raw))}
    lines = read_env_file(file, NAMES)
    for name, line in lines.items():
        if values.setdefault(name, line.value) != line.value:
            log.warning(
                "Line %d of %s is not used, because the environment sets %s.", line.number, file, name
            )
    # Notepad adds .txt unless it is told not to. To go on without that file could open another database.
    misnamed = file.with_name(f"{file.name}.txt")
    if misnamed.is_file():
        advice = f"{misnamed} is not read. Rename it to {file.name}, or move its lines there and delete it."
        if "DISCORD_TOKEN" not in values:
            raise SetupError(f"DISCORD_TOKEN is not set. {advice}")
        if not lines:
            raise SetupError(advice)
        log.warning(advice)
    return values


def _contact(text: str) -> str:
    if len(text) > _CONTACT_LENGTH:
        raise SetupError(f"HOST_CONTACT can hold at most {_CONTACT_LENGTH} characters.")
    return text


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
