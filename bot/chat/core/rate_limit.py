"""Discord's global rate limit, which holds back every request made as the bot."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

import aiohttp
import discord

_HELD_UP_SECONDS = 60


class RateLimit:
    """Shuts for as long as Discord asks. discord.py's own makes each request wait, and so its caller too."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._opens = 0.0
        self._last_round = clock()
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._note_answer)

    @property
    def is_active(self) -> bool:
        return self._clock() < self._opens

    @property
    def is_held_up(self) -> bool:
        """Whether the outbox's worker has been kept from starting jobs."""
        return self.is_active or self._clock() - self._last_round > _HELD_UP_SECONDS

    def note_round(self) -> None:
        self._last_round = self._clock()

    def require_open(self) -> None:
        if self.is_active:
            raise discord.RateLimited(self._opens - self._clock())

    async def _note_answer(self, _session: object, _context: object, end: Any) -> None:
        status = end.response.status
        headers = end.response.headers
        if status == HTTPStatus.TOO_MANY_REQUESTS and "X-RateLimit-Global" in headers:
            self._opens = max(self._opens, self._clock() + float(headers.get("Retry-After", 1)))


def rate_limit_of(client: Any) -> RateLimit:
    rate_limit: RateLimit = client.rate_limit
    return rate_limit
