"""Kill the bot at random moments under load, and check that no move shown was lost or doubled."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from tests.support.crowd import scripts
from tests.support.kills import PLAYERS, survive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(survive(Path(folder), kills, scripts()))
    print(f"{kills} kills, {PLAYERS} players")
    for name in ("presses shown", "as shown", "saved but not shown", "lost", "doubled", "damaged"):
        print(f"{name}: {counts[name]:,}")
    raise SystemExit(counts["lost"] + counts["doubled"] + counts["damaged"] > 0)


if __name__ == "__main__":
    main()
