"""A crowd that plays on while its bot is killed, and compares what it saw with what was stored."""

import asyncio
import random
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from engine.game import Game
from tests.support.crowd import Player
from tests.support.standin.people import Person, game_shown
from tests.support.standin.process import BotProcess
from tests.support.standin.server import StandIn

PLAYERS = 12


async def survive(folder: Path, kills: int, games: Sequence[Game]) -> Counter[str]:
    counts: Counter[str] = Counter()
    chance = random.Random(1)
    async with StandIn() as discord, BotProcess(discord, folder) as bot:
        players = [
            Player(Person(discord, 100 + number), random.Random(number), games) for number in range(PLAYERS)
        ]
        for player in players:
            await player.deal(part_way=True)
        for _ in range(kills):
            before = {player.person.id: player.played for player in players}
            tasks = [asyncio.create_task(_play(player, before, counts)) for player in players]
            await asyncio.sleep(chance.uniform(0.05, 1))
            await bot.kill()
            # Answers that had left the bot still arrive.
            await asyncio.sleep(0.1)
            for task in tasks:
                task.cancel()
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome
            await bot.start()
            for player in players:
                counts[await _check(folder, player, before[player.person.id])] += 1
            discord.forget_answered()
    with closing(sqlite3.connect(folder / "batsford.db")) as database:
        counts["damaged"] += database.execute("PRAGMA integrity_check").fetchone() != ("ok",)
    return counts


async def _play(player: Player, shown: dict[int, int], counts: Counter[str]) -> None:
    while player.played < len(player.moves):
        await player.press()
        shown[player.person.id] = player.played
        counts["presses shown"] += 1


async def _check(folder: Path, player: Player, played_when_shown: int) -> str:
    """The game is as last shown, or one press on if that was saved but never answered."""
    game_id, shown = game_shown(player.table)
    with closing(sqlite3.connect(folder / "batsford.db")) as database:
        revision, done = database.execute(
            "SELECT revision, done FROM games WHERE id = ?", [game_id]
        ).fetchone()
    if revision == shown:
        player.played = played_when_shown
    right = [action.partition(",")[0] for action in done.split()] == player.moves[: player.played]
    # A press on the table from before the kill must show the true one, and repeat nothing.
    await player.press(f"table:{game_id}" if revision == shown else f"draw:{player.ref()}")
    right &= game_shown(player.table) == (game_id, revision)
    if player.played == len(player.moves):
        await player.deal()
    if revision < shown:
        return "lost"
    if not right:
        return "doubled"
    return "as shown" if revision == shown else "saved but not shown"
