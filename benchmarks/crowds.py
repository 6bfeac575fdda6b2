"""Many at once, against the real process: a midnight's posts, and a rush on a fresh install."""

import argparse
import asyncio
import random
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.figures import percentile
from benchmarks.filling import fill
from benchmarks.load import press_at_random
from bot.db import schema
from bot.db.database import Database
from bot.service.services import open_services
from tests.support.crowd import Player, saturate
from tests.support.relay import Relay
from tests.support.servers import owing_posts
from tests.support.standin.payloads import controls, text_of
from tests.support.standin.people import Person
from tests.support.standin.process import BotProcess
from tests.support.standin.server import Fault, StandIn
from tests.support.stock import fill_stock

SERVERS, RUSH = 1000, 50
FAR_SERVERS, ENTRANTS, PRESSES_A_SECOND = 3000, 5000, 20
LATENCY_SECONDS, DATABASE_SECONDS = 0.15, 0.005


async def turn_the_day(folder: Path) -> None:
    await fill(folder / "batsford.db", 0, [])
    async with StandIn() as discord, BotProcess(discord, folder):
        discord.latency = LATENCY_SECONDS
        discord.faults += [Fault("POST /channels/1/", 500) for _ in range(9)]
        with closing(sqlite3.connect(folder / "batsford.db")) as database, database:
            database.execute(owing_posts(1, SERVERS + 1))
        start = time.perf_counter()
        async with asyncio.timeout(300):
            while len(discord.messages) < SERVERS:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        seconds = time.perf_counter() - start
    in_order = SERVERS * LATENCY_SECONDS
    print(
        f"{SERVERS:,} posts beside a failing channel: {seconds:.0f} s, {seconds / in_order:.2f} of one by one"
    )


async def rush(folder: Path, command: str) -> None:
    async def wait_for_table(person: Person) -> float:
        asked = await person.command(command)
        assert controls(message := await asked.message(60)), text_of(message)
        return time.perf_counter() - asked.sent_at

    async with StandIn() as discord, BotProcess(discord, folder):
        waits = await asyncio.gather(
            *(wait_for_table(Person(discord, 100 + number)) for number in range(RUSH))
        )
    print(f"{RUSH} /{command} at once with no stock: answered in {min(waits):.1f} to {max(waits):.1f} s")


async def far_database(folder: Path, url: str) -> None:
    """Presses alone, and then beside a midnight's posts and the close of a huge challenge."""
    near = Database(url)
    async with open_services(near) as services:
        await fill_stock(services)
    port = urlsplit(url).port
    async with (
        Relay(port, DATABASE_SECONDS) as relay,
        StandIn() as discord,
        BotProcess(discord, folder, DATABASE_URL=url.replace(f":{port}/", f":{relay.port}/")),
    ):
        players = [Player(Person(discord, 100 + n, 10**6), random.Random(n)) for n in range(RUSH)]
        for player in players:
            await player.deal(part_way=True)
        await saturate(players, 500)
        before = relay.round_trips
        await saturate(players[:1], 300)
        print(f"Round trips for a press: {(relay.round_trips - before) / 300:.1f}")
        discord.latency = LATENCY_SECONDS

        async def sql(statement: str) -> object:
            async with near.write(patient=True) as connection:
                result = await connection.exec_driver_sql(statement)
                return result.scalar() if result.returns_rows else None

        async def press_until(is_done: Callable[[], Awaitable[object]], what: str) -> None:
            start, waits = time.perf_counter(), []
            while not await is_done():
                waits += await press_at_random(players, PRESSES_A_SECOND, 3)
            seconds = time.perf_counter() - start
            most, all_ = percentile(waits, 0.99), max(waits)
            print(
                f"{what} in {seconds:.0f} s; 99% of {len(waits):,} presses in {most:.2f} s, all {all_:.2f} s"
            )

        alone = await press_at_random(players, PRESSES_A_SECOND, 20)
        print(f"With nothing else to do, 99% of presses within {percentile(alone, 0.99):.2f} s")
        await sql(owing_posts(1, FAR_SERVERS))
        await press_until(
            lambda: sql(f"SELECT count(message_id) = {FAR_SERVERS} FROM server_days"),
            f"{FAR_SERVERS:,} posts",
        )
        host = Person(discord, 99)
        await host.press(await host.press(await host.slash("challenge"), "Play"), "Draw")
        rest = ", ".join(each.name for each in schema.games.c if each.name not in ("id", "player_id"))
        await sql(
            f"INSERT INTO games (player_id, {rest}) SELECT 1000 + n, {rest} "
            f"FROM games, generate_series(2, {ENTRANTS}) n WHERE player_id = 99"
        )
        await sql("UPDATE contests SET deadline = 0 WHERE day IS NULL")
        for what, done in (("placed", "state = 'closed'"), ("counted", "counted_to IS NULL")):
            query = f"SELECT {done} FROM contests WHERE day IS NULL"
            await press_until(partial(sql, query), f"{ENTRANTS:,} entrants {what}")
    await near.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--postgres", metavar="URL", help="run only the far database's part, on this empty one"
    )
    if url := parser.parse_args().postgres:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(far_database(Path(folder), url))
        return
    for part in (turn_the_day, lambda folder: rush(folder, "daily"), lambda folder: rush(folder, "new")):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(part(Path(folder)))


if __name__ == "__main__":
    main()
