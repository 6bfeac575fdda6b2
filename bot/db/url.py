"""Reads DATABASE_URL as hosts and providers write it."""

import os
import re
import ssl
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode

from bot.errors import SetupError

_ADVICE = "Use sqlite:///batsford.db for a file, or postgresql://user:password@host/name."
_CONNECT_SECONDS = 10
_SQLITE = re.compile(r"sqlite(?:\+\w+)?:///([^?]+)(?:\?.*)?")
# The driver reads these as libpq does.
_PASSED_ON = {
    *("host", "port", "user", "password", "passfile", "application_name", "options", "target_session_attrs"),
    *("sslmode", "sslrootcert", "sslcert", "sslkey", "sslcrl", "sslpassword", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version"),
}
_SSL_FLAGS = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_BINDINGS = ("disable", "prefer", "require")
# Hints to other drivers and pools, which this bot has no need of.
_IGNORED = {
    *("pgbouncer", "supa", "connection_limit", "pool_timeout", "pool_mode", "prepared_statement_cache_size"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "sslsni", "sslcompression"),
}

_KNOWN = "|".join(sorted({*_PASSED_ON, *_IGNORED, "ssl", "channel_binding", "connect_timeout", "schema"}))
# People paste a password without escaping it, so it runs to the last @ before the first known option.
_NO_OPTION = rf"(?!\?(?:{_KNOWN})=)"
_POSTGRES = re.compile(
    rf"postgres(?:ql)?(?:\+\w+)?://(?:(?P<user>(?:{_NO_OPTION}[^:/])*)(?::(?P<password>(?:{_NO_OPTION}.)*))?@)?"
    r"(?P<hosts>(?:(?:\[[^\]]+\]|[^:/?,@]*)(?::[0-9]{1,5})?,?)+?)(?:/(?P<name>[^?]*))?(?:\?(?P<options>.*))?"
)


class Postgres(NamedTuple):
    """A server's address in the form that the driver takes."""

    dsn: str
    connect_seconds: int
    shown: str  # with no secret in it
    tls: ssl.SSLContext | None = None  # where the driver cannot make its own


def read_address(text: str) -> Path | Postgres:
    if (file := _SQLITE.fullmatch(text)) and file[1] != ":memory:":
        return Path(file[1]).expanduser()
    if not text.startswith("postgres"):
        raise SetupError(f"DATABASE_URL names neither a SQLite file nor a PostgreSQL database. {_ADVICE}")
    if not (parts := _POSTGRES.fullmatch(text)):
        raise SetupError(f"DATABASE_URL cannot be read. {_ADVICE}")
    if not find_spec("asyncpg"):
        raise SetupError(
            "PostgreSQL needs the postgres extra. Install again with it, as in: pip install '.[postgres]'"
        )
    user, password, hosts, name, query = (part or "" for part in parts.groups())
    options, seconds = _options(query)
    login = ":".join(quote(unquote(part), safe="") for part in (user, password) if part)
    dsn = f"postgresql://{login and f'{login}@'}{hosts}/{name}?{urlencode(options)}"
    return Postgres(dsn, seconds, f"{name} on {hosts or 'the local server'}", _system_tls(options))


def _options(query: str) -> tuple[dict[str, str], int]:
    given = dict(parse_qsl(query, keep_blank_values=True))
    options = {
        name: value for name, value in given.items() if value and name not in ("ssl", "channel_binding")
    }
    if mode := _ssl_mode(given):
        options["sslmode"] = mode
    seconds = options.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise SetupError("In DATABASE_URL, connect_timeout must be a whole number of seconds.")
    if options.get("schema") == "public":
        del options["schema"]
    if unknown := sorted(options.keys() - _PASSED_ON - _IGNORED):
        raise SetupError(f"DATABASE_URL has an option that this bot does not know: {unknown[0]}. Remove it.")
    if (authority := options.get("sslrootcert", "system")) != "system" and not Path(authority).is_file():
        raise SetupError("In DATABASE_URL, sslrootcert must be the path of a certificate file, or system.")
    passed_on = {name: value for name, value in options.items() if name in _PASSED_ON}
    return passed_on, int(seconds) or _CONNECT_SECONDS


def _ssl_mode(options: dict[str, str]) -> str | None:
    if "ssl" in options:
        flag = options["ssl"].lower()
        options = {"sslmode": _SSL_FLAGS.get(flag, flag)} | options
    mode = _choice(options, "sslmode", "PGSSLMODE", _SSL_MODES)
    # The driver cannot bind a channel. A verified certificate keeps the password from an impostor too.
    if _choice(options, "channel_binding", "PGCHANNELBINDING", _BINDINGS) == "require":
        return "verify-full"
    return mode


def _choice(options: dict[str, str], name: str, variable: str, choices: tuple[str, ...]) -> str | None:
    """As in libpq, the address outranks the environment, and an empty value is a mistake."""
    value = options.get(name, os.environ.get(variable))
    if value is not None and value not in choices:
        subject = f"In DATABASE_URL, {name}" if name in options else variable
        raise SetupError(f"{subject} must be one of: {', '.join(choices)}.")
    return value


def _system_tls(options: dict[str, str]) -> ssl.SSLContext | None:
    """Trust the system's authorities if that is asked for, or if verify-full is and no other is given."""
    authority = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    has_own = authority or os.path.isfile(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111, PTH113
    if authority != "system" and (has_own or options.get("sslmode") != "verify-full"):
        return None
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    try:
        if "sslcert" in options:
            context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword", ""))
        for end, name in (("minimum", "ssl_min_protocol_version"), ("maximum", "ssl_max_protocol_version")):
            if name in options:
                setattr(context, f"{end}_version", ssl.TLSVersion[options[name].replace(".", "_")])
    except (OSError, KeyError) as error:
        raise SetupError(f"In DATABASE_URL, an ssl option cannot be used: {error}.") from None
    return context
