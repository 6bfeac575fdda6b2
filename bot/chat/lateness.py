"""How long an interaction took to reach us, on a machine whose clock may be off."""

import time

_WINDOW_SECONDS = 120


class Lateness:
    """The quickest recent arrival is taken as instant, so whatever it shows is the clock's error."""

    def __init__(self) -> None:
        self._least = self._least_before = float("inf")
        self._window = 0.0

    def of(self, created_at: float) -> float:
        apparent = time.time() - created_at
        window = time.monotonic() // _WINDOW_SECONDS
        if window != self._window:
            self._least_before = self._least if window == self._window + 1 else float("inf")
            self._least = apparent
            self._window = window
        self._least = min(self._least, apparent)
        return apparent - min(self._least, self._least_before)
