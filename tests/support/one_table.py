"""Twenty people press one shared table at random while its bot is killed."""

import asyncio
import random
import re
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from itertools import pairwise
from pathlib import Path

from bot.db.database import Database
from bot.service.services import open_services
from bot.service.shared_tables import authors
from engine.game import Game
from engine.moves import DRAW, parse_move
from engine.rules import legal_moves
from engine.variants import AGAIN
from render.text.table import alt_text
from tests.support.standin.payloads import Json, controls, is_private, pictures, text_of
from tests.support.standin.people import Person, game_shown
from tests.support.standin.process import BotProcess
from tests.support.standin.server import Fault, StandIn

PEOPLE = 20
_PRESSES = ("draw:", "play:", "undo:")


async def crowd_one_table(
    folder: Path, url: str, presses: int, kills: int, processes: int = 1
) -> Counter[str]:
    chance, counts, sent, shown = random.Random(1), Counter[str](), defaultdict(set), {}

    def note(message: Json) -> None:
        if controls(message) and pictures(message) and not is_private(message):
            names = re.findall(r"^\*\*user(\d+)\*\* ·", text_of(message), re.MULTILINE)
            shown[game_shown(message)[1]] = pictures(message)[0]["description"], (*map(int, names),)

    async with StandIn() as discord, AsyncExitStack() as stack:
        shards = [{"SHARD_COUNT": str(processes), "SHARD_IDS": str(each)} for each in range(processes)]
        bots = [
            await stack.enter_async_context(BotProcess(discord, folder, DATABASE_URL=url, **each))
            for each in shards
        ]
        people = [Person(discord, 100 + number, shard=number % processes) for number in range(PEOPLE)]
        discord.on_write = note
        # Some edits are slow, so that later ones overtake them.
        discord.weather = lambda _: Fault("", delay=chance.uniform(0, 0.2)) if chance.random() < 0.1 else None
        table = await people[0].slash("new", variant="again", seed="1", together="anyone")

        async def press(person: Person, until: int) -> None:
            while counts["presses"] < until:
                looked_at = dict(discord.messages[table["id"]])
                await asyncio.sleep(chance.uniform(0, 0.8))
                buttons = [each for each in controls(looked_at) if not each.get("disabled")]
                route = chance.choice(
                    [each["custom_id"] for each in buttons if each["custom_id"].startswith(_PRESSES)]
                )
                sent[game_shown(looked_at)[1]].add((person.id, route))
                counts["presses"] += 1
                interaction = await person.tap(looked_at, route)
                while interaction.answered_after is None:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
                counts["answered"] += 1

        for number in range(1, kills + 2):
            is_last, until = number > kills, presses * number // (kills + 1)
            tasks = [asyncio.create_task(press(person, until)) for person in people]
            await asyncio.wait(
                tasks, timeout=600, return_when=asyncio.ALL_COMPLETED if is_last else asyncio.FIRST_COMPLETED
            )
            if not is_last:
                await (bot := chance.choice(bots)).kill()
                await asyncio.sleep(0.3)
            for task in tasks:
                task.cancel()
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome
            counts["cut off by a kill" if not is_last else "unanswered"] += (
                counts["presses"] - counts["answered"] - counts["cut off by a kill"]
            )
            if not is_last:
                await bot.start()
        await asyncio.sleep(3)
        async with open_services(Database(url)) as services:
            stored = await services.shared_tables.latest(game_shown(table)[0])
        last = discord.messages[table["id"]]
        counts["late"] += len(discord.complaints)
        counts["faults in the log"] += sum(bot.log.count("Traceback") for bot in bots)

    view, players = stored.game.view, {each.id: each.player_id for each in stored.shared.participants}
    made_by = tuple(players[hand] for hand in stored.shared.authors[: len(stored.game.actions)])
    credited = [sum(each[column] for each in authors.shares(stored)) for column in (1, 2)]
    # A start makes revisions leap, so they are known by the presses that were made on them.
    revisions = sorted({*sent, stored.stored.revision})
    counts["changes"] = len(revisions) - 1
    counts["wrong record"] += (stored.game.done, made_by) not in _explanations(sent, shown, revisions)
    counts["wrong credits"] += credited != [45 - view.cards_down, view.cards_home]
    is_current = game_shown(last)[1] == stored.stored.revision
    is_drawn = pictures(last)[0]["description"].startswith(alt_text(view))
    counts["wrong last picture"] += not (is_current and is_drawn)
    return counts


def _explanations(sent: dict, shown: dict, revisions: list[int]) -> set[tuple[str, tuple[int, ...]]]:
    """Each log, with its makers, that follows from one press on each revision and fits all that was shown."""
    states = {(Game(AGAIN, 1), ())}
    for revision, following in pairwise(revisions):
        states = {
            _after(*state, *press)
            for state in states
            for press in sent[revision]
            if _fits(state[0], press[1])
        }
        if following in shown:
            described, named = shown[following]
            states = {
                (game, by)
                for game, by in states
                if described.startswith(alt_text(game.view)) and by[-2:] == named
            }
    return {(game.done, by) for game, by in states}


def _fits(game: Game, route: str) -> bool:

    return bool(game.done) if route.startswith("undo") else _move(route) in legal_moves(game.view)


def _move(route: str) -> object:
    return DRAW if route.startswith("draw") else parse_move(route.rpartition(":")[2])


def _after(game: Game, by: tuple[int, ...], person: int, route: str) -> tuple[Game, tuple[int, ...]]:
    if route.startswith("undo"):
        return Game(AGAIN, 1, game.undo().done), by[:-1]
    return game.act([_move(route)], automatic=True), (*by, person)
