"""The stock of deals: a few of each kind, made ahead of need."""

import random
from collections import Counter
from datetime import date, timedelta
from functools import cache
from importlib.resources import files
from itertools import product

from typing_extensions import deprecated

from bot.errors import Refusal
from bot.records import Deal
from bot.service.context import Context
from bot.service.making import PROOF_SECONDS, make_deal
from bot.service.making import random_seed as random_seed
from bot.service.workers import Priority
from bot.store import deals, games
from bot.store.deals import Shelf
from engine.coach.levels import DEAL_LEVELS, Level
from engine.coach.solver import Verdict
from engine.deal import deal
from engine.phrases import phrase
from engine.variants import BATSFORD, VARIANTS, Variant

KEPT_READY = 8
# A puzzle hides nothing, so one shelf of them serves for games and contests alike.
SHELVES = [
    *(Shelf(*kind) for kind in product(VARIANTS.values(), DEAL_LEVELS, (False, True))),
    *(Shelf(variant, Level.PUZZLE, True) for variant in VARIANTS.values()),
]
DAILY_PUZZLE = Shelf(BATSFORD, Level.PUZZLE, True)
_WEEK = (*[Level.EASY] * 2, *[Level.MEDIUM] * 3, *[Level.HARD] * 2)
# None is a deal that is proven winnable and has no grade.
_NEXT_BEST = {
    Level.EASY: (Level.MEDIUM, None, Level.HARD),
    Level.MEDIUM: (None, Level.EASY, Level.HARD),
    Level.HARD: (None, Level.MEDIUM, Level.EASY),
    Level.PUZZLE: (),
}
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

    async def for_player(self, player_id: int, variant: Variant, level: Level) -> Deal:
        """This never waits for a search. With nothing better, the deal is any shuffle."""
        shelf = Shelf(variant, level, level == Level.PUZZLE)
        found = (
            await self._take(shelf) or await self._starter(shelf, player_id) or await self._next_best(shelf)
        )
        return found or Deal(random_seed(), proven=False)

    async def for_contest(self, shelf: Shelf, day: date | None = None) -> Deal:
        """A deal that nobody can have seen, and so never a starter unless it is a puzzle."""
        found = (await self._take(shelf, day) if day else None) or await self._take(shelf)
        if not found and shelf.level == Level.PUZZLE:
            found = random.choice(starters()[shelf.variant, shelf.level])
        return found or await self._next_best(shelf) or Deal(await self._prove(shelf.variant, shelf.secret))

    @deprecated("Use Deals.for_contest.")
    async def winnable(self, variant: Variant, *, secret: bool) -> int:
        return (await self.for_contest(Shelf(variant, Level.MEDIUM, secret))).seed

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
        database, today = self._context.database, self._context.today()
        async with database.read() as connection:
            counts, ready = await deals.on_shelves(connection), await deals.dailies_ready(connection, today)
        for day in (today, today + timedelta(1)):
            for shelf in (*(daily_shelf(day, variant) for variant in VARIANTS.values()), DAILY_PUZZLE):
                if (day, shelf.variant, shelf.level == Level.PUZZLE) not in ready:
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
        """One that the player has not had; or, since no shuffle can stand in for a puzzle, any puzzle."""
        shipped = starters().get((shelf.variant, shelf.level), [])
        async with self._context.database.read() as connection:
            played = await games.seeds_among(connection, player_id, [each.seed for each in shipped])
        fresh = [each for each in shipped if each.seed not in played]
        return random.choice(fresh or shipped) if fresh or shelf.level == Level.PUZZLE else None

    async def _prove(self, variant: Variant, secret: bool) -> int:
        for _ in range(_TRIES):
            seed = random_seed(secret)
            if (
                await self._context.solve(deal(variant, seed), PROOF_SECONDS, Priority.DEAL)
            ).verdict == Verdict.WINNABLE:
                return seed
        raise Refusal(phrase("I couldn't prove a deal winnable just now. Please try again in a minute."))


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
