"""Logging that cannot hold a token or a secret seed, whichever library wrote the line."""

import logging
import re

from engine.deal import SEED_DIGITS

# Secret seeds have the full number of digits, which is one more than Discord's ids have.
_SEED = re.compile(rf"\b\d{{{SEED_DIGITS}}}\b")
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")
_PASSWORD = re.compile(r"(://[^:/\s]*:)\S+(?=@)")
_RETRIES = ("Failed to connect", "Attempting a reconnect")
# The bot's own failures are caught before this, so it is Discord's refusal of the suggestions.
_REFUSED_SUGGESTIONS = "Ignoring exception in autocomplete"


class RedactingFormatter(logging.Formatter):
    """Blanks tokens, passwords and secret seeds in the finished line."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if self._token:
            text = text.replace(self._token, "[token]")
        return _SEED.sub("[seed]", _PASSWORD.sub(r"\1[password]", _INTERACTION_TOKEN.sub(r"\1[token]", text)))


def start_logging(token: str = "", level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    handler.addFilter(_is_useful)
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.getLogger("alembic").setLevel(logging.WARNING)


def _is_useful(record: logging.LogRecord) -> bool:
    """Quiets discord.py about what this bot does on purpose, and cuts a network failure to one line."""
    error = record.exc_info[1] if record.exc_info else None
    is_outage = isinstance(error, OSError) or (
        error and str(record.msg).startswith((*_RETRIES, _REFUSED_SUGGESTIONS))
    )
    if record.name.startswith("discord") and is_outage:
        record.msg = f"{record.getMessage()} ({str(error) or type(error).__name__})"
        record.args = ()
        record.exc_info = None
    return not any(words in str(record.msg) for words in ("voice will NOT", "Guilds intent seems"))
