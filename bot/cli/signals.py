"""Turns Ctrl+C and SIGTERM into a request to stop."""

import asyncio
import signal


def stop_requested() -> asyncio.Event:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def request(number: int, _frame: object) -> None:
        # A second signal ends the process at once, which loses nothing that was shown.
        signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, request)
    return stop
