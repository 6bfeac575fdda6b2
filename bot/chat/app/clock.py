"""The time as Discord tells it, so that a machine whose own clock is wrong decides nothing."""

import time
from email.utils import parsedate_to_datetime
from typing import Any

import aiohttp


class DiscordClock:
    """Runs on the monotonic clock, and is put right by each response and interaction that disagrees."""

    def __init__(self) -> None:
        # The machine's time serves only until the login is answered.
        self._offset = time.time() - time.monotonic()

    def __call__(self) -> float:
        return time.monotonic() + self._offset

    def follow(self, trace: aiohttp.TraceConfig) -> None:
        trace.on_request_start.append(self._note_request)
        trace.on_request_end.append(self._note_response)

    def age_of(self, created_at: float) -> float:
        """How long ago Discord made something. Nothing comes from the future."""
        self._keep_within(created_at, float("inf"))
        return self() - created_at

    async def _note_request(self, _session: object, request: Any, _start: object) -> None:
        request.sent_at = time.monotonic()

    async def _note_response(self, _session: object, request: Any, end: Any) -> None:
        if stamp := end.response.headers.get("Date"):
            # It is cut to a whole second, and was written at some point of the round trip.
            earliest = parsedate_to_datetime(stamp).timestamp()
            round_trip = time.monotonic() - request.sent_at
            self._keep_within(earliest, earliest + 1 + round_trip)

    def _keep_within(self, earliest: float, latest: float) -> None:
        now = self()
        self._offset += min(max(now, earliest), latest) - now
