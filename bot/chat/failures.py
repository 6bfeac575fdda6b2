"""What the log is told when work fails and nobody is waiting for an answer."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.errors import Refusal, StorageError

log = logging.getLogger(__name__)


def log_failure(work: str, error: Exception) -> None:
    """A traceback is for faults in the code. Trouble outside it gets one line."""
    outside = discord.HTTPException | aiohttp.ClientError | OSError | StorageError | Refusal
    log.error("%s failed: %s", work, error, exc_info=None if isinstance(error, outside) else error)


@contextmanager
def logged(work: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log_failure(work, error)
