"""Twenty people press one shared table at random, while the bot is killed."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from tests.support.one_table import crowd_one_table

PRESSES, KILLS = 2000, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="run two processes on this empty database")
    url = parser.parse_args().postgres
    with tempfile.TemporaryDirectory() as folder:
        where = url or f"sqlite:///{folder}/batsford.db"
        counts = asyncio.run(crowd_one_table(Path(folder), where, PRESSES, KILLS, 2 if url else 1))
    for name, count in counts.items():
        print(f"{name}: {count:,}")


if __name__ == "__main__":
    main()
