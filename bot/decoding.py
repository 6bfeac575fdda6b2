"""The one place where a file's bytes become text."""

import math

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str | None:
    """The text of a file as an editor or a shell saved it, or None if it is not text."""
    # Passwords and records look like noise, so no reading is dropped or ranked by how it looks.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    reading = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    return None if reading is None else str(reading)
