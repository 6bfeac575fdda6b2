"""What stats and leaderboards cost with 100,000 stored games, and with 1,000,000."""

import asyncio
import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.filling import FIRST_PLAYER, GAMES_A_PLAYER, PLAYERS_A_SERVER, fill, seat_players
from bot.db.database import Database
from bot.model.player import Actor
from bot.model.standings import Wanted
from bot.service.services import open_services
from engine.variants import BATSFORD

SIZES = (100_000, 1_000_000)
DAILY_PLAYERS = (500, 5000)
LOOKUPS = 1000


async def main(folder: Path) -> None:
    times: defaultdict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    async with AsyncExitStack() as stack:
        by_games = {}
        for size in SIZES:
            await fill(folder / f"{size}.db", size, ["all"])
            by_games[size] = (
                await stack.enter_async_context(open_services(Database(f"sqlite:///{folder}/{size}.db")))
            ).stats
            print(f"{size:,} games: {(folder / f'{size}.db').stat().st_size / size:.0f} bytes a game")
        for _ in range(LOOKUPS):
            for size, stats in by_games.items():
                player = FIRST_PLAYER + random.randrange(size // GAMES_A_PLAYER)
                lookups = {
                    "stats": stats.stats(player, player ^ 1),
                    "leaderboard": stats.boards(Actor(player, "", player // PLAYERS_A_SERVER), "all", 1),
                }
                for name, lookup in lookups.items():
                    start = time.perf_counter()
                    assert await lookup
                    times[name][size].append(time.perf_counter() - start)
    for name, by_size in times.items():
        small, large = (statistics.median(by_size[size]) * 1000 for size in SIZES)
        print(f"{name}: {small:.2f} ms, then {large:.2f} ms, which is {large / small:.2f} times")


async def compare_dailies(folder: Path) -> None:
    """The daily tab of one server, with the reader in last place."""
    medians = []
    for players in DAILY_PLAYERS:
        await fill(file := folder / f"daily{players}.db", 0, [])
        async with open_services(Database(f"sqlite:///{file}")) as services:
            await services.daily.play(Actor(1, "", 1), BATSFORD)
            await asyncio.to_thread(seat_players, file, players)
            times = []
            for _ in range(LOOKUPS // 5):
                start = time.perf_counter()
                pages = await services.daily.pages(1, services.context.today(), Wanted.page(0, FIRST_PLAYER))
                times.append(time.perf_counter() - start)
                assert pages[BATSFORD].own[0] == players
        medians.append(statistics.median(times) * 1000)
    small, large = medians
    print(f"daily tab: {small:.2f} ms, then {large:.2f} ms, which is {large / small:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
        asyncio.run(compare_dailies(Path(temporary)))
