"""Many at once, against the real process: a midnight's posts, and a rush on a fresh install."""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.filling import fill
from testkit.standin.payloads import controls
from testkit.standin.people import Person
from testkit.standin.process import BotProcess
from testkit.standin.server import Fault, StandIn

SERVERS, RUSH = 1000, 50
LATENCY_SECONDS = 0.15


async def post_dailies(folder: Path) -> None:
    await fill(folder / "batsford.db", 0, [])
    async with StandIn() as discord, BotProcess(discord, folder):
        discord.latency = LATENCY_SECONDS
        discord.faults += [Fault("POST /channels/1/", 500) for _ in range(9)]
        with closing(sqlite3.connect(folder / "batsford.db")) as database, database:
            rows = zip(range(1, SERVERS + 2))
            database.executemany("INSERT INTO daily_channels VALUES (?1, ?1, '2000-01-01')", rows)
        start = time.perf_counter()
        async with asyncio.timeout(300):
            while len(discord.messages) < SERVERS:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        seconds = time.perf_counter() - start
    in_turn = SERVERS * LATENCY_SECONDS
    print(
        f"{SERVERS:,} posts beside a failing channel: {seconds:.0f} s, {seconds / in_turn:.2f} of one by one"
    )


async def rush(folder: Path, command: str) -> None:
    async def wait_for_table(person: Person) -> float:
        asked = await person.command(command)
        while not controls(message := await asked.message(60)):
            assert message["content"] == "Ready.", message["content"]
        return time.perf_counter() - asked.sent_at

    async with StandIn() as discord, BotProcess(discord, folder):
        waits = await asyncio.gather(
            *(wait_for_table(Person(discord, 100 + number)) for number in range(RUSH))
        )
    print(f"{RUSH} /{command} at once with no stock: answered in {min(waits):.1f} to {max(waits):.1f} s")


def main() -> None:
    for part in (post_dailies, lambda folder: rush(folder, "daily"), lambda folder: rush(folder, "new")):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(part(Path(folder)))


if __name__ == "__main__":
    main()
