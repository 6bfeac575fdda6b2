"""What stats and leaderboards cost with 100,000 stored games, and with 1,000,000."""

import asyncio
import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.filling import FIRST_PLAYER, GAMES_A_PLAYER, PLAYERS_A_SERVER, fill
from bot.records import Actor
from bot.service.services import open_services
from bot.store.database import Database

SIZES = (100_000, 1_000_000)
LOOKUPS = 1000


async def main(folder: Path) -> None:
    times: defaultdict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    async with AsyncExitStack() as stack:
        lookbacks = {}
        for size in SIZES:
            await fill(folder / f"{size}.db", size, ["all:batsford"])
            lookbacks[size] = (
                await stack.enter_async_context(open_services(Database(f"sqlite:///{folder}/{size}.db")))
            ).lookback
            print(f"{size:,} games: {(folder / f'{size}.db').stat().st_size / size:.0f} bytes a game")
        for _ in range(LOOKUPS):
            for size, lookback in lookbacks.items():
                player = FIRST_PLAYER + random.randrange(size // GAMES_A_PLAYER)
                lookups = {
                    "stats": lookback.stats(player, player ^ 1),
                    "leaderboard": lookback.boards(Actor(player, "", player // PLAYERS_A_SERVER), "all", 1),
                }
                for name, lookup in lookups.items():
                    start = time.perf_counter()
                    assert await lookup
                    times[name][size].append(time.perf_counter() - start)
    for name, by_size in times.items():
        small, large = (statistics.median(by_size[size]) * 1000 for size in SIZES)
        print(f"{name}: {small:.2f} ms, then {large:.2f} ms, which is {large / small:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
