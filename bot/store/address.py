"""Reads DATABASE_URL as hosts and providers write it."""

import logging
import re
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode

from bot.errors import SetupError

log = logging.getLogger(__name__)

_ADVICE = "Use sqlite:///batsford.db for a file, or postgresql://user:password@host/name."
_CONNECT_SECONDS = 10
_SQLITE = re.compile(r"sqlite(?:\+\w+)?:///([^?]+)(?:\?.*)?")
# The password runs to the last @, since people paste theirs without escaping it.
_POSTGRES = re.compile(
    r"postgres(?:ql)?(?:\+\w+)?://(?:(?P<user>[^:/]*)(?::(?P<password>.*))?@)?"
    r"(?P<hosts>(?:(?:\[[^\]]+\]|[^:/?,@]*)(?::[0-9]{1,5})?,?)+?)(?:/(?P<name>[^?]*))?(?:\?(?P<options>.*))?"
)
# The driver reads these as libpq does.
_PASSED_ON = {
    *("host", "port", "user", "password", "passfile", "application_name", "options", "target_session_attrs"),
    *("sslmode", "sslrootcert", "sslcert", "sslkey", "sslcrl", "sslpassword", "sslnegotiation"),
}
# Hints to other drivers and pools, which this bot has no need of.
_IGNORED = {
    *("pgbouncer", "supa", "connection_limit", "pool_timeout", "pool_mode", "prepared_statement_cache_size"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
}


class Postgres(NamedTuple):
    """A server's address in the form that the driver takes."""

    dsn: str
    connect_seconds: int
    shown: str  # with no secret in it


def read_address(text: str) -> Path | Postgres:
    if (file := _SQLITE.fullmatch(text)) and file[1] != ":memory:":
        return Path(file[1]).expanduser()
    if not text.startswith("postgres"):
        raise SetupError(f"DATABASE_URL names neither a SQLite file nor a PostgreSQL database. {_ADVICE}")
    if not (parts := _POSTGRES.fullmatch(text)):
        raise SetupError(f"DATABASE_URL cannot be read. {_ADVICE}")
    if not find_spec("asyncpg"):
        raise SetupError(
            "PostgreSQL needs the postgres extra: pip install '.[postgres]' in the project's folder."
        )
    user, password, hosts, name, query = (part or "" for part in parts.groups())
    options, seconds = _options(query)
    login = ":".join(quote(unquote(part), safe="") for part in (user, password) if part)
    dsn = f"postgresql://{login and f'{login}@'}{hosts}/{name}?{urlencode(options)}"
    return Postgres(dsn, seconds, f"{name} on {hosts or 'the local server'}")


def _options(query: str) -> tuple[dict[str, str], int]:
    options = {"sslmode" if name == "ssl" else name: value for name, value in parse_qsl(query)}
    if options.pop("channel_binding", "") == "require":
        log.warning("The driver cannot do channel_binding. Use sslmode=verify-full to be sure of the server.")
    seconds = options.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise SetupError("In DATABASE_URL, connect_timeout must be a whole number of seconds.")
    if options.get("schema") == "public":
        del options["schema"]
    if unknown := sorted(options.keys() - _PASSED_ON - _IGNORED):
        raise SetupError(f"DATABASE_URL has an option that this bot does not know: {unknown[0]}. Remove it.")
    if (authority := options.get("sslrootcert")) and not Path(authority).is_file():
        raise SetupError("In DATABASE_URL, sslrootcert must be the path of a certificate file.")
    return {name: value for name, value in options.items() if name in _PASSED_ON}, int(
        seconds
    ) or _CONNECT_SECONDS
