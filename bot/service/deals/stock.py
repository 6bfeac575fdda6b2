"""The stock of deals: a few of each kind, made ahead of need."""

import random
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import date, timedelta
from functools import cache
from importlib.resources import files
from itertools import product

from bot.errors import Refusal
from bot.model.calendar import Calendar
from bot.model.game import Deal
from bot.model.server import UTC
from bot.service.context import Context
from bot.service.deals import queries as deal_queries
from bot.service.deals.generate import DAILY_PAR, make_deal, random_seed
from bot.service.deals.queries import Shelf
from bot.service.games import queries as game_queries
from bot.workers.pool import Priority, Workers
from engine.coach.levels import DEAL_LEVELS, Level
from engine.coach.puzzles import par_of
from engine.game import Game
from engine.phrases import phrase
from engine.variants import BATSFORD, VARIANTS, Variant

KEPT_READY = 8
DAILY_PUZZLE = Shelf(BATSFORD, Level.PUZZLE, True, short=True)
# A puzzle hides nothing, so one shelf of them serves for games and challenges alike.
SHELVES = [
    *(Shelf(*kind) for kind in product(VARIANTS.values(), DEAL_LEVELS, (False, True))),
    *(Shelf(variant, Level.PUZZLE, True) for variant in VARIANTS.values()),
    DAILY_PUZZLE,
]
_WEEK = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.EASY, Level.MEDIUM)
# None is a deal that is proven winnable and has no grade.
_NEXT_BEST = {
    Level.EASY: (Level.MEDIUM, None, Level.HARD),
    Level.MEDIUM: (None, Level.EASY, Level.HARD),
    Level.HARD: (None, Level.MEDIUM, Level.EASY),
}
_PAR_SECONDS = 30
# For a player who waits: so much processor time, in so many seconds. Most deals take under one.
_WAITED_SECONDS = 30
_WAITED_PATIENCE = 120
_MAKING_SECONDS = 10
# The idle worker gets only the time that nothing else wants.
_MAKING_PATIENCE = 1800


def daily_shelf(day: date, variant: Variant) -> Shelf:
    return Shelf(variant, _WEEK[day.weekday()], True)


def own_shelf(variant: Variant, level: Level) -> Shelf:
    """For a game that is no contest."""
    return Shelf(variant, level, level == Level.PUZZLE)


class Deals:
    """Hands out the nearest thing to what is asked for, and restocks in idle time."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def for_player(self, player_id: int, variant: Variant, level: Level) -> Deal:
        """A deal for a game that is no contest. Only a puzzle waits for a search."""
        shelf = own_shelf(variant, level)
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
        """A deal of this kind that nobody can have seen. `players` are all who may enter, if known."""
        if day and (ready := await self.set_aside_for(shelf, day)):
            return ready
        found = await self._take(shelf)
        if shelf.level == Level.PUZZLE:
            return await self._puzzle(shelf, found, players, besides)
        found = found or await self._make_now(shelf)
        if not found:
            raise Refusal(phrase("I couldn't prove a deal winnable just now. Please try again in a minute."))
        return found

    @asynccontextmanager
    async def returned_if_refused(self, shelf: Shelf, taken: Sequence[Deal]) -> AsyncIterator[None]:
        """A refusal spends nothing. `taken` may still grow."""
        try:
            yield
        except Refusal:
            shipped = {each.seed for kind in starters().values() for each in kind}
            async with self._context.database.write() as connection:
                for deal in taken:
                    if deal.proven and deal.seed not in shipped:
                        await deal_queries.put(connection, shelf._replace(level=deal.level), deal)
            raise

    async def set_aside_for(self, shelf: Shelf, day: date) -> Deal | None:
        found = await self._take(shelf, day)
        if found and found.setup:
            return await self._with_par(shelf, found)
        return found

    async def in_stock(self) -> Counter[Shelf]:
        async with self._context.database.read() as connection:
            return await deal_queries.on_shelves(connection)

    async def restock(self, level: int = KEPT_READY) -> None:
        """Bring every shelf up to this many deals, and set the coming dailies aside."""
        workers = self._context.idle_workers
        while wanted := await self._most_wanted(level):
            shelf, day = wanted
            if deal := await _made(workers, shelf, _MAKING_SECONDS, _MAKING_PATIENCE, Priority.SEARCH):
                async with self._context.database.write() as connection:
                    await deal_queries.put(connection, shelf, deal, day)

    async def _most_wanted(self, level: int) -> tuple[Shelf, date | None] | None:
        """Players come first: while any shelf is under half full, nothing is made or taken for a daily."""
        database = self._context.database
        async with database.read() as connection:
            counts = await deal_queries.on_shelves(connection)
            aside = await deal_queries.set_aside_counts(connection)
            dealt = await deal_queries.dailies_since(connection, self._context.today() - timedelta(2))
        barest = min(SHELVES, key=lambda shelf: counts[shelf])
        if counts[barest] < level / 2:
            return barest, None
        for shelf, day in _coming_dailies(dealt, self._context.clock()):
            aside[shelf, day] -= 1
            if aside[shelf, day] >= 0:
                continue
            if counts[shelf] - 1 < level / 2:
                return shelf, day
            async with database.write() as connection:
                await deal_queries.set_aside(connection, shelf, day)
            counts[shelf] -= 1
        barest = min(SHELVES, key=lambda shelf: counts[shelf])
        return (barest, None) if counts[barest] < level else None

    async def _make_now(self, shelf: Shelf) -> Deal | None:
        """For a player who is waiting."""
        with suppress(Refusal):
            return await _made(
                self._context.slow_workers, shelf, _WAITED_SECONDS, _WAITED_PATIENCE, Priority.DEAL
            )
        return None

    async def _take(self, shelf: Shelf, day: date | None = None) -> Deal | None:
        async with self._context.database.write() as connection:
            return await deal_queries.take_from(connection, shelf, day)

    async def _next_best(self, shelf: Shelf) -> Deal | None:
        for level in _NEXT_BEST[shelf.level or Level.MEDIUM]:
            if found := await self._take(shelf._replace(level=level)):
                return found
        return None

    async def _starter(self, shelf: Shelf, player_id: int) -> Deal | None:
        """One that the player has not had."""
        shipped = starters().get((shelf.variant, shelf.level), [])
        async with self._context.database.read() as connection:
            played = await game_queries.seeds_among(connection, player_id, [each.seed for each in shipped])
        fresh = [each for each in shipped if each.seed not in played]
        return random.choice(fresh) if fresh else None

    async def _puzzle(
        self, shelf: Shelf, stocked: Deal | None, players: Sequence[int], besides: Sequence[Deal] = ()
    ) -> Deal:
        found = stocked or await self._new_puzzle(shelf, players, {each.seed for each in besides})
        return await self._with_par(shelf, found)

    async def _with_par(self, shelf: Shelf, puzzle: Deal) -> Deal:
        if not puzzle.par:
            game = Game(shelf.variant, puzzle.seed, setup=puzzle.setup)
            with suppress(Refusal):
                return puzzle._replace(par=await self._context.quick_workers.run(_PAR_SECONDS, par_of, game))
        return puzzle

    async def _new_puzzle(self, shelf: Shelf, players: Sequence[int], taken: set[int]) -> Deal:
        """A shipped one, or else a new one. Only if none can be made is it one that they have had."""
        shipped = [each for each in starters()[shelf.variant, Level.PUZZLE] if each.seed not in taken]
        if shelf.short:
            with_pars = [await self._with_par(shelf, each) for each in shipped]
            shipped = [each for each in with_pars if each.par <= DAILY_PAR]
        async with self._context.database.read() as connection:
            had = await game_queries.seeds_in_use(connection, [each.seed for each in shipped], players)
        if fresh := [each for each in shipped if each.seed not in had]:
            return random.choice(fresh)
        return await self._make_now(shelf) or random.choice(shipped)


async def _made(
    workers: Workers, shelf: Shelf, seconds: int, patience: int, priority: Priority
) -> Deal | None:
    level = shelf.level or Level.MEDIUM
    game = await workers.run(
        patience, make_deal, shelf.variant, level, shelf.secret, seconds, shelf.short, priority=priority
    )
    if not game:
        return None
    return Deal(game.seed, shelf.level, game.setup)


def _coming_dailies(dealt: set[tuple[date, str, Variant, bool]], now: float) -> list[tuple[Shelf, date]]:
    """Today's and tomorrow's that have yet to be dealt, of each kind that a zone has had of late."""
    wanted = {(zone, variant, is_puzzle) for _, zone, variant, is_puzzle in dealt}
    wanted |= {(UTC, BATSFORD, True), *((UTC, variant, False) for variant in VARIANTS.values())}
    coming = []
    for zone, variant, is_puzzle in wanted:
        today = Calendar(zone).day_of(now)
        for day in (today, today + timedelta(1)):
            if (day, zone, variant, is_puzzle) not in dealt:
                coming.append((DAILY_PUZZLE if is_puzzle else daily_shelf(day, variant), day))
    return sorted(coming, key=lambda each: each[1])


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
