"""The stock of deals: a few of each kind, made ahead of need."""

import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from importlib.resources import files
from itertools import product

from typing_extensions import deprecated

from bot.errors import Refusal
from bot.records import Deal
from bot.servers import UTC
from bot.service.calendar import Calendar
from bot.service.context import Context
from bot.service.making import PROOF_SECONDS, make_deal
from bot.service.making import random_seed as random_seed
from bot.service.workers import Priority
from bot.store import dailies, deals, games
from bot.store.deals import Shelf
from engine.coach.levels import DEAL_LEVELS, Level
from engine.coach.puzzles import par_of
from engine.coach.solver import Verdict
from engine.deal import deal
from engine.game import Game
from engine.phrases import phrase
from engine.variants import BATSFORD, VARIANTS, Variant

KEPT_READY = 8
# A puzzle hides nothing, so one shelf of them serves for games and contests alike.
SHELVES = [
    *(Shelf(*kind) for kind in product(VARIANTS.values(), DEAL_LEVELS, (False, True))),
    *(Shelf(variant, Level.PUZZLE, True) for variant in VARIANTS.values()),
]
DAILY_PUZZLE = Shelf(BATSFORD, Level.PUZZLE, True)
_WEEK = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.EASY, Level.MEDIUM)
# None is a deal that is proven winnable and has no grade.
_NEXT_BEST = {
    Level.EASY: (Level.MEDIUM, None, Level.HARD),
    Level.MEDIUM: (None, Level.EASY, Level.HARD),
    Level.HARD: (None, Level.MEDIUM, Level.EASY),
}
_PUZZLE_SECONDS = 30
_PUZZLE_PATIENCE = 120
_MAKING_SECONDS = 10
# The idle worker gets only the time that nothing else wants.
_MAKING_PATIENCE = 1800
_TRIES = 8


def daily_shelf(day: date, variant: Variant) -> Shelf:
    return Shelf(variant, _WEEK[day.weekday()], True)


class Deals:
    """Hands out the nearest thing to what is asked for, and restocks in idle time."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def for_player(
        self, player_id: int, variant: Variant, level: Level, *, secret: bool = False
    ) -> Deal:
        """A deal for a game that is no contest. Only a puzzle waits for a search."""
        shelf = Shelf(variant, level, secret or level == Level.PUZZLE)
        if level == Level.PUZZLE:
            return await self._puzzle(shelf, await self._take(shelf), [player_id])
        found = (
            await self._take(shelf) or await self._starter(shelf, player_id) or await self._next_best(shelf)
        )
        return found or Deal(random_seed(), proven=False)

    async def for_contest(
        self,
        shelf: Shelf,
        day: date | None = None,
        *,
        players: Sequence[int] = (),
        besides: Sequence[Deal] = (),
    ) -> Deal:
        """A deal that nobody can have seen. `players` are all who may enter, if that is known."""
        found = (await self._take(shelf, day) if day else None) or await self._take(shelf)
        if shelf.level == Level.PUZZLE:
            return await self._puzzle(shelf, found, players, besides)
        return found or await self._next_best(shelf) or Deal(await self._prove(shelf.variant, shelf.secret))

    async def in_stock(self) -> Counter[Shelf]:
        async with self._context.database.read() as connection:
            return await deals.on_shelves(connection)

    async def restock(self, level: int = KEPT_READY) -> None:
        """Set the coming dailies aside, and bring every shelf up to this many deals, the barest first."""
        while wanted := await self._most_wanted(level):
            shelf, day = wanted
            workers = self._context.idle_workers or self._context.slow_workers
            if game := await workers.run(
                _MAKING_PATIENCE,
                make_deal,
                shelf.variant,
                shelf.level or Level.MEDIUM,
                shelf.secret,
                _MAKING_SECONDS,
            ):
                async with self._context.database.write() as connection:
                    await deals.put(connection, shelf, Deal(game.seed, shelf.level, game.setup), day)

    async def _most_wanted(self, level: int) -> tuple[Shelf, date | None] | None:
        database = self._context.database
        async with database.read() as connection:
            counts = await deals.on_shelves(connection)
            aside = await deals.set_aside_counts(connection)
            dealt = await dailies.since(connection, self._context.today() - timedelta(2))
        for shelf, day in _coming_dailies(dealt, self._context.clock()):
            aside[shelf, day] -= 1
            if aside[shelf, day] < 0:
                async with database.write() as connection:
                    if not await deals.set_aside(connection, shelf, day):
                        return shelf, day
                counts[shelf] -= 1
        barest = min(SHELVES, key=lambda shelf: counts[shelf])
        return (barest, None) if counts[barest] < level else None

    async def _take(self, shelf: Shelf, day: date | None = None) -> Deal | None:
        async with self._context.database.write() as connection:
            return await deals.take_from(connection, shelf, day)

    async def _next_best(self, shelf: Shelf) -> Deal | None:
        for level in _NEXT_BEST[shelf.level or Level.MEDIUM]:
            if found := await self._take(shelf._replace(level=level)):
                return found
        return None

    async def _starter(self, shelf: Shelf, player_id: int) -> Deal | None:
        """One that the player has not had."""
        shipped = starters().get((shelf.variant, shelf.level), [])
        async with self._context.database.read() as connection:
            played = await games.seeds_among(connection, player_id, [each.seed for each in shipped])
        fresh = [each for each in shipped if each.seed not in played]
        return random.choice(fresh) if fresh else None

    async def _puzzle(
        self, shelf: Shelf, stocked: Deal | None, players: Sequence[int], besides: Sequence[Deal] = ()
    ) -> Deal:
        """With its par. Only if none can be made is it one that the players have had."""
        found = stocked or await self._new_puzzle(shelf, players, {each.seed for each in besides})
        game = Game(shelf.variant, found.seed, setup=found.setup)
        with suppress(Refusal):
            return found._replace(par=await self._context.quick_workers.run(_PUZZLE_SECONDS, par_of, game))
        return found

    async def _new_puzzle(self, shelf: Shelf, players: Sequence[int], taken: set[int]) -> Deal:
        shipped = [each for each in starters()[shelf.variant, Level.PUZZLE] if each.seed not in taken]
        async with self._context.database.read() as connection:
            had = await games.seeds_in_use(connection, [each.seed for each in shipped], players)
        if fresh := [each for each in shipped if each.seed not in had]:
            return random.choice(fresh)
        with suppress(Refusal):
            if game := await self._context.slow_workers.run(
                _PUZZLE_PATIENCE,
                make_deal,
                shelf.variant,
                Level.PUZZLE,
                True,
                _PUZZLE_SECONDS,
                priority=Priority.DEAL,
            ):
                return Deal(game.seed, Level.PUZZLE, game.setup)
        return random.choice(shipped)

    async def _prove(self, variant: Variant, secret: bool) -> int:
        for _ in range(_TRIES):
            seed = random_seed(secret)
            if (
                await self._context.solve(deal(variant, seed), PROOF_SECONDS, Priority.DEAL)
            ).verdict == Verdict.WINNABLE:
                return seed
        raise Refusal(phrase("I couldn't prove a deal winnable just now. Please try again in a minute."))

    @deprecated("Use Deals.for_contest.")
    async def winnable(self, variant: Variant, *, secret: bool) -> int:
        return (await self.for_contest(Shelf(variant, Level.MEDIUM, secret))).seed


def _coming_dailies(dealt: set[tuple[date, str, Variant, bool]], now: float) -> list[tuple[Shelf, date]]:
    """Today's and tomorrow's that have yet to be dealt, once for each zone that has had a daily of late."""
    coming = []
    for zone in {UTC, *(zone for _, zone, _, _ in dealt)}:
        today = Calendar(zone).day_of(now)
        for day in (today, today + timedelta(1)):
            shelves = (*(daily_shelf(day, variant) for variant in VARIANTS.values()), DAILY_PUZZLE)
            coming += [
                (each, day)
                for each in shelves
                if (day, zone, each.variant, each == DAILY_PUZZLE) not in dealt
            ]
    return sorted(coming, key=lambda wanted: wanted[1])


@cache
def starters() -> dict[tuple[Variant, Level | None], list[Deal]]:
    """For a fresh install or a rush. Each line is a level, then what `batsford deals` printed."""
    shipped: dict[tuple[Variant, Level | None], list[Deal]] = {}
    for line in (files(__package__) / "starters.txt").read_text().splitlines():
        level, variant, seed, *setup = line.split()
        shipped.setdefault((VARIANTS[variant], Level(level)), []).append(
            Deal(int(seed), Level(level), " ".join(setup))
        )
    return shipped
