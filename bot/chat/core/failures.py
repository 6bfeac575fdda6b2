"""What the log is told when work fails and nobody is waiting for an answer."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot import metrics
from bot.errors import Refusal, SetupError, StorageError

log = logging.getLogger(__name__)

_TOO_LATE = 10062
# Discord refused a request, or never answered it.
NO_ANSWER = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def log_failure(work: str, error: Exception) -> None:
    """A traceback is for faults in the code. Trouble outside it gets one line."""
    count_failure(error)
    log.error(
        "%s failed: %s",
        work,
        str(error) or type(error).__name__,
        exc_info=error if _cause(error) == "code" else None,
    )


def count_failure(error: Exception) -> None:
    metrics.ERRORS.labels(_cause(error)).inc()
    if isinstance(error, discord.HTTPException) and error.code == _TOO_LATE:
        metrics.LATE_ANSWERS.inc()


def _cause(error: Exception) -> str:
    if isinstance(error, NO_ANSWER):
        return "discord"
    if isinstance(error, StorageError | SetupError):
        return "database"
    return "workers" if isinstance(error, Refusal) else "code"


@contextmanager
def logged(work: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log_failure(work, error)
