"""Times in which nobody could play, as plain values."""

from typing import NamedTuple


class Outage(NamedTuple):
    """From the last moment at which the bot was known to serve, to the next."""

    began: int
    ended: int
