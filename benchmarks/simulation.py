"""Long runs of the simulation. It prints each failure as a short story, and the routes never reached."""

import argparse
import asyncio
import logging
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bot.cli.arguments import seed_range
from tests.support.postgres import new_postgres
from tests.support.simulation.runs import never_reached, new_sqlite, run, shrunk, story


def trial(steps: int, postgres: str | None, tries: int, seed: int) -> tuple[Counter[str], str]:
    # The judge reads the log's errors, and nobody else need.
    logging.lastResort = None
    new_database = partial(new_postgres, postgres) if postgres else new_sqlite
    outcome = asyncio.run(run(seed, steps, new_database))
    if not outcome.broken:
        return outcome.reached, ""
    return outcome.reached, story(seed, asyncio.run(shrunk(seed, outcome, new_database, tries)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default="1-125", metavar="A-B")
    parser.add_argument("--steps", type=int, default=400, help="in each run")
    parser.add_argument("--postgres", metavar="URL", help="a server where databases may be created")
    parser.add_argument("--tries", type=int, default=150, help="at shrinking a failure")
    options = parser.parse_args()
    reached = Counter[str]()
    failures = 0
    with ProcessPoolExecutor() as pool:
        for more, failure in pool.map(
            partial(trial, options.steps, options.postgres, options.tries), options.seeds
        ):
            reached += more
            if failure:
                failures += 1
                print(failure, flush=True)
    print(f"{reached.total():,} steps, and {failures} runs that broke a promise")
    print("Never reached:", ", ".join(never_reached(reached)) or "none")
    return failures


if __name__ == "__main__":
    sys.exit(main())
