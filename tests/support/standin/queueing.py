"""The time for which a busy machine has kept processes waiting for a core, which is not the bot's fault."""

from contextlib import suppress
from pathlib import Path

Waits = dict[int, float]


def waits_of(pids: list[int]) -> Waits:
    """In seconds, of each that still runs. Only Linux tells, so elsewhere nothing is excused."""
    waits = {}
    for pid in pids:
        with suppress(OSError):
            waits[pid] = int(Path(f"/proc/{pid}/schedstat").read_text().split()[1]) / 1e9
    return waits


def waited_since(earlier: Waits) -> float:
    return sum(wait - earlier[pid] for pid, wait in waits_of([*earlier]).items())
