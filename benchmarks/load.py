"""The real bot under load, beside a floor and a plain baseline, all against the loopback stand-in."""

import argparse
import asyncio
import gc
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import percentile
from benchmarks.filling import fill
from engine.game import Game
from tests.support.crowd import Player, saturate, scripts
from tests.support.long_games import shuffled_to
from tests.support.standin.payloads import text_of
from tests.support.standin.people import Person
from tests.support.standin.process import BATSFORD, BotProcess
from tests.support.standin.server import StandIn

FIXED_BOT = (sys.executable, "-m", "benchmarks.fixed_bot")
ROUNDS = 5
_SEARCHERS = 2
_HINT_SHARE = 0.05


class Stage(NamedTuple):
    discord: StandIn
    bot: BotProcess
    file: Path
    players: list[Player]

    async def cpu_ms(self, work: Awaitable[object], presses: int) -> float:
        before = sum(self.bot.usage.cpu_times()[:2])
        await work
        self.discord.forget_answered()
        return (sum(self.bot.usage.cpu_times()[:2]) - before) / presses * 1000

    async def cost(self, presses: int) -> float:
        return await self.cpu_ms(saturate(self.players[:16], presses), presses)

    async def seat(self, player: Player, game: Game) -> None:
        """Put a player at this game, however long it is."""
        await player.deal()
        game_id = int(player.ref().partition(".")[0])
        change = "UPDATE games SET variant = ?, seed = ?, done = ? WHERE id = ?"
        _sql(self.file, change, game.variant.key, game.seed, game.done, game_id)


@asynccontextmanager
async def stage(
    command: tuple[str, ...] = BATSFORD, *, players: int = 16, games: int = 1000
) -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "batsford.db")
        await fill(file, games, ["all"])
        path = str(Path(__file__).parents[1])
        async with StandIn() as discord, BotProcess(discord, file.parent, command, PYTHONPATH=path) as bot:
            crowd = [
                Player(Person(discord, 100 + number, 500 + number % 10), random.Random(number))
                for number in range(players)
            ]
            for player in crowd:
                await player.deal(part_way=True)
            await saturate(crowd[:16], 200)
            yield Stage(discord, bot, file, crowd)
            assert "Traceback" not in bot.log, bot.log


async def compare_cpu() -> None:
    contenders = {
        "floor": (FIXED_BOT, 1000),
        "plain baseline": ((*FIXED_BOT, "plain"), 100),
        "this bot": (BATSFORD, 1000),
    }
    async with AsyncExitStack() as stack:
        stages = {
            name: await stack.enter_async_context(stage(command)) for name, (command, _) in contenders.items()
        }
        costs = dict.fromkeys(stages, 0.0)
        for _ in range(ROUNDS):
            for name, (_, presses) in contenders.items():
                costs[name] += await stages[name].cost(presses) / ROUNDS
    for name, cost in costs.items():
        print(f"CPU for a press, {name}: {cost:.2f} ms, {cost / costs['floor']:.1f} times the floor")


async def measure_latency() -> None:
    """Saturation is measured afresh for each round, because a shared machine's speed drifts."""
    async with stage(players=200) as (discord, _, _, players):
        searchers, pressers = players[:_SEARCHERS], players[_SEARCHERS:]
        rates, waits = [], {"alone": [], "beside analyses": []}
        for _ in range(2 * ROUNDS):
            rates.append(await saturate(random.sample(pressers, 48), 600))
            waits["alone"] += await press_at_random(pressers, 0.7 * rates[-1], 8)
            done = asyncio.Event()
            async with asyncio.TaskGroup() as searches:
                for player in searchers:
                    searches.create_task(_keep_searching(player, done))
                waits["beside analyses"] += await press_at_random(pressers, 0.7 * rates[-1], 8)
                done.set()
            discord.forget_answered()
        print(
            f"Saturation: {statistics.median(rates):.0f} presses a second "
            f"({min(rates):.0f} to {max(rates):.0f}); {len(discord.complaints)} late answers in all"
        )
    for how, seconds in waits.items():
        parts = {"median": 0.5, "99%": 0.99, "most": 1}
        figures = ", ".join(f"{name} {percentile(seconds, at) * 1000:.0f} ms" for name, at in parts.items())
        print(f"At 70% of that, {how}, {len(seconds):,} presses: {figures}")


async def press_at_random(players: list[Player], rate: float, seconds: float) -> list[float]:
    """Each wait is counted from when the press was due, so that a backlog cannot hide."""
    idle, waits = asyncio.Queue[Player](), []
    for player in players:
        idle.put_nowait(player)

    async def press(due: float) -> None:
        player = await idle.get()
        if player.played == len(player.moves):
            await player.deal()
        else:
            await player.press(f"hint:{player.ref()}" if player.chance.random() < _HINT_SHARE else "")
        waits.append(time.perf_counter() - due)
        idle.put_nowait(player)

    due = time.perf_counter()
    async with asyncio.TaskGroup() as presses:
        for _ in range(int(rate * seconds)):
            due += random.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            presses.create_task(press(due))
    return waits


async def _keep_searching(player: Player, done: asyncio.Event) -> None:
    while not done.is_set():
        analysis = await player.person.command("analyze")
        while "🔎" in text_of(await analysis.message(600)):
            pass
        await player.deal(part_way=True)


async def compare_growth() -> None:
    async with stage(games=20_000) as small, stage(games=200_000) as large:
        costs = [[await each.cost(600) for each in (small, large)] for _ in range(ROUNDS)]
        _print_pair("with 20,000 and 200,000 stored games", costs)
        costs = [[await _cost_at_move(small, moves) for moves in (250, 2500)] for _ in range(ROUNDS)]
        _print_pair("at move 250 and at move 2,500", costs)


async def _cost_at_move(at: Stage, moves: int, each: int = 30) -> float:
    game = shuffled_to(moves)
    back_and_forth = game.done.split()[-2:] * (each // 2)
    for player in at.players:
        await at.seat(player, game)
        player.moves = back_and_forth

    async def play(player: Player) -> None:
        for move in back_and_forth:
            await player.press(f"play:{player.ref()}:{move}")
        player.played = len(player.moves)

    return await at.cpu_ms(asyncio.gather(*map(play, at.players)), each * len(at.players))


async def measure_memory() -> None:
    async with stage(players=200) as (discord, bot, _, players):
        sizes = []
        for _ in range(10):
            for _ in range(5):
                await saturate(random.sample(players, 48), 1000)
            discord.forget_answered()
            sizes.append(f"{bot.usage.memory_info().rss / 1e6:.0f}")
        print(f"Main process, every 5,000 presses: {', '.join(sizes)} MB")


def _print_pair(what: str, costs: list[list[float]]) -> None:
    first, second = (sum(column) / len(costs) for column in zip(*costs, strict=True))
    print(f"CPU for a press {what}: {first:.2f} and {second:.2f} ms, {second / first:.2f} times")


def _sql(file: Path, statement: str, *values: object) -> list[tuple[int]]:
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement, values).fetchall()


def main() -> None:
    parts = {
        "cpu": compare_cpu,
        "latency": measure_latency,
        "growth": compare_growth,
        "memory": measure_memory,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    scripts()
    # This process must not pause, or its own delay would be blamed on the bot.
    gc.set_threshold(5000, 10, 1000)
    for name, part in parts.items():
        if only in (None, name):
            asyncio.run(part())


if __name__ == "__main__":
    main()
