"""Databases as a long-running bot would have them."""

import asyncio
import random
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.db import schema
from bot.db.database import Database
from bot.service.services import open_services
from tests.support.crowd import scripts
from tests.support.stock import fill_stock

GAMES_A_PLAYER = 50
PLAYERS_A_SERVER = 40
FIRST_PLAYER = 10**6


async def fill(file: Path, games: int, periods: list[str]) -> None:
    """More games mean more players and servers. One game in five is a duel with the next player."""
    async with open_services(Database(f"sqlite:///{file}")) as services:
        await fill_stock(services)
    await asyncio.to_thread(_insert, file, games, periods)


def _insert(file: Path, games: int, periods: list[str]) -> None:
    chance, players = random.Random(1), range(FIRST_PLAYER, FIRST_PLAYER + games // GAMES_A_PLAYER)
    logs = [(game.variant.key, game.done) for game in scripts()] if games else []

    def game(number: int) -> tuple[object, ...]:
        turn, place = divmod(number, len(players))
        contest = 1 + number // 2 if turn % 5 == 0 else None
        return (
            players[place],
            *chance.choice(logs),
            chance.randrange(1, 10**7),
            number,
            contest,
            contest and 1 + number % 2,
        )

    with closing(sqlite3.connect(file)) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        database.executemany(
            "INSERT INTO games (player_id, variant, done, seed, played_at, contest_id, place, player_name, "
            "proven, revision, state, peeks, hints, analyses, hinted_revision, best_home, best_down, "
            "best_moves, undone, best_log) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, 'name', 1, 150, 'resigned', 0, 0, 0, -1, 30, 5, 150, '', '')",
            map(game, range(games)),
        )
        database.executemany(
            "INSERT INTO players (id, autoplay, private, display, variant, daily_streak, best_daily_streak) "
            "VALUES (?, 1, 0, 'standard', 'batsford', 0, 0)",
            ([id_] for id_ in players),
        )
        database.executemany(
            "INSERT INTO careers VALUES (?, 'batsford', 50, 5, 2, 0, 2, 104, 240)", ([id_] for id_ in players)
        )
        database.executemany(
            "INSERT INTO tallies VALUES (NULL, ?, ?, ?, 'batsford', 'name', 0, 0, ?, 0, 0, 104)",
            (
                (id_, id_ // PLAYERS_A_SERVER, period, chance.randrange(9))
                for id_ in players
                for period in periods
            ),
        )


def seat_players(file: Path, players: int) -> None:
    """Copies of the one attempt at a daily that is stored, each with a better place than the last."""
    ids = [(id_,) for id_ in range(FIRST_PLAYER, FIRST_PLAYER + players)]
    rest = ", ".join(column.name for column in schema.games.c if column.name not in ("id", "player_id"))
    with closing(sqlite3.connect(file)) as database, database:
        database.executemany(
            f"INSERT INTO games (player_id, {rest}) SELECT ?, {rest} FROM games WHERE id = 1", ids
        )
        database.executemany("INSERT INTO seats VALUES (1, 1, ?1, 'name', ?1, 0)", ids)
