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
from bot.service.deals.queries import DealKind
from bot.service.games import queries as game_queries
from bot.workers.pool import Priority, Workers
from engine.coach.levels import DEAL_LEVELS, Level
from engine.coach.puzzles import par_of
from engine.phrases import phrase
from engine.variants import BATSFORD, VARIANTS, Variant

KEPT_READY = 8
DAILY_PUZZLE = DealKind(BATSFORD, Level.PUZZLE, True, short=True)
# A puzzle hides nothing, so one stock of them serves for games and challenges alike.
# Other deals have an open stock and a secret one, so that a rush on /new leaves contests theirs.
DEAL_KINDS = [
    *(DealKind(*kind) for kind in product(VARIANTS.values(), (Level.QUICK, *DEAL_LEVELS), (False, True))),
    *(DealKind(variant, Level.PUZZLE, True) for variant in VARIANTS.values()),
    DAILY_PUZZLE,
]
_WEEK = (*[Level.QUICK] * 5, Level.EASY, Level.MEDIUM)
# None is a deal that is proven winnable and has no grade.
_NEXT_BEST = {
    Level.QUICK: (Level.EASY, Level.MEDIUM, None),
    Level.EASY: (Level.MEDIUM, None, Level.HARD),
    Level.MEDIUM: (None, Level.EASY, Level.HARD),
    Level.HARD: (None, Level.MEDIUM, Level.EASY),
}
_PAR_SECONDS = 30
# For a player who waits: so much processor time, in so many seconds. Most deals take under one.
_WAITED_SECONDS = 30
_WAITED_PATIENCE = 120
# For one who could be given a whole deal instead, and for a daily post.
_BRIEF_SECONDS = 5
_BRIEF_PATIENCE = 10
_MAKING_SECONDS = 10
# The idle worker gets only the time that nothing else wants.
_MAKING_PATIENCE = 1800


def daily_kind(day: date, variant: Variant) -> DealKind:
    return DealKind(variant, _WEEK[day.weekday()], True)


def own_kind(variant: Variant, level: Level) -> DealKind:
    """For a game that is no contest."""
    return DealKind(variant, level, level == Level.PUZZLE)


class Deals:
    """Hands out the nearest thing to what is asked for, and restocks in idle time."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def for_player(self, player_id: int, variant: Variant, level: Level) -> Deal:
        """A deal for a game that is no contest. Nobody waits for a whole one to be made."""
        deal_kind = own_kind(variant, level)
        if level == Level.PUZZLE:
            return await self._puzzle(deal_kind, await self._take(deal_kind), [player_id])
        found = await self._take(deal_kind) or await self._starter(deal_kind, player_id)
        if not found and level == Level.QUICK:
            found = await self._make_now(deal_kind, _BRIEF_SECONDS, _BRIEF_PATIENCE)
        return found or await self._next_best(deal_kind) or Deal(variant, random_seed())

    async def for_contest(
        self,
        deal_kind: DealKind,
        day: date | None = None,
        *,
        players: Sequence[int] = (),
        besides: Sequence[Deal] = (),
    ) -> Deal:
        """A deal of this kind that nobody can have seen. `players` are all who may enter, if known."""
        if day and (ready := await self.set_aside_for(deal_kind, day)):
            return ready
        found = await self._take(deal_kind)
        if deal_kind.level == Level.PUZZLE:
            return await self._puzzle(deal_kind, found, players, besides)
        found = found or await self._make_now(deal_kind, _WAITED_SECONDS, _WAITED_PATIENCE)
        if not found:
            raise Refusal(phrase("I have no winnable deal ready just now. Please try again in a minute."))
        return found

    async def for_post(self, deal_kind: DealKind, day: date) -> Deal | None:
        """A post would rather go out with no deal than wait long for one."""
        return (
            await self.set_aside_for(deal_kind, day)
            or await self._take(deal_kind)
            or await self._make_now(deal_kind, _BRIEF_SECONDS, _BRIEF_PATIENCE)
        )

    @asynccontextmanager
    async def returned_if_refused(self, deal_kind: DealKind, taken: Sequence[Deal]) -> AsyncIterator[None]:
        """A refusal spends nothing. `taken` may still grow."""
        try:
            yield
        except Refusal:
            shipped = {each.seed for kind in starters().values() for each in kind}
            async with self._context.database.write() as connection:
                for deal in taken:
                    if deal.proven and deal.seed not in shipped:
                        await deal_queries.put(connection, deal_kind._replace(level=deal.level), deal)
            raise

    async def set_aside_for(self, deal_kind: DealKind, day: date) -> Deal | None:
        found = await self._take(deal_kind, day)
        if found and deal_kind.level == Level.PUZZLE:
            return await self._with_par(found)
        return found

    async def in_stock(self) -> Counter[DealKind]:
        async with self._context.database.read() as connection:
            return await deal_queries.in_stock(connection)

    async def restock(self, level: int = KEPT_READY) -> None:
        """Bring every kind up to this many deals, and set the coming dailies aside."""
        workers = self._context.idle_workers
        while wanted := await self._most_wanted(level):
            deal_kind, day = wanted
            if deal := await _made(workers, deal_kind, _MAKING_SECONDS, _MAKING_PATIENCE, Priority.SEARCH):
                async with self._context.database.write() as connection:
                    await deal_queries.put(connection, deal_kind, deal, day)

    async def _most_wanted(self, level: int) -> tuple[DealKind, date | None] | None:
        """Players come first: while any kind is under half stocked, nothing is made or taken for a daily."""
        database = self._context.database
        async with database.read() as connection:
            counts = await deal_queries.in_stock(connection)
            aside = await deal_queries.set_aside_counts(connection)
            dealt = await deal_queries.dailies_since(connection, self._context.today() - timedelta(2))
        barest = min(DEAL_KINDS, key=lambda deal_kind: counts[deal_kind])
        if counts[barest] < level / 2:
            return barest, None
        for deal_kind, day in _coming_dailies(dealt, self._context.clock()):
            aside[deal_kind, day] -= 1
            if aside[deal_kind, day] >= 0:
                continue
            if counts[deal_kind] - 1 < level / 2:
                return deal_kind, day
            async with database.write() as connection:
                await deal_queries.set_aside(connection, deal_kind, day)
            counts[deal_kind] -= 1
        barest = min(DEAL_KINDS, key=lambda deal_kind: counts[deal_kind])
        return (barest, None) if counts[barest] < level else None

    async def _make_now(self, deal_kind: DealKind, seconds: int, patience: int) -> Deal | None:
        """For a player who is waiting."""
        with suppress(Refusal):
            return await _made(self._context.slow_workers, deal_kind, seconds, patience, Priority.DEAL)
        return None

    async def _take(self, deal_kind: DealKind, day: date | None = None) -> Deal | None:
        async with self._context.database.write() as connection:
            return await deal_queries.take_from(connection, deal_kind, day)

    async def _next_best(self, deal_kind: DealKind) -> Deal | None:
        for level in _NEXT_BEST[deal_kind.level or Level.MEDIUM]:
            if found := await self._take(deal_kind._replace(level=level)):
                return found
        return None

    async def _starter(self, deal_kind: DealKind, player_id: int) -> Deal | None:
        """One that the player has not had."""
        shipped = starters().get((deal_kind.variant, deal_kind.level), [])
        async with self._context.database.read() as connection:
            played = await game_queries.seeds_among(connection, player_id, [each.seed for each in shipped])
        fresh = [each for each in shipped if each.seed not in played]
        return random.choice(fresh) if fresh else None

    async def _puzzle(
        self, deal_kind: DealKind, stocked: Deal | None, players: Sequence[int], besides: Sequence[Deal] = ()
    ) -> Deal:
        found = stocked or await self._new_puzzle(deal_kind, players, {each.seed for each in besides})
        return await self._with_par(found)

    async def _with_par(self, puzzle: Deal) -> Deal:
        if not puzzle.par:
            with suppress(Refusal):
                return puzzle._replace(
                    par=await self._context.hint_workers.run(_PAR_SECONDS, par_of, puzzle.game)
                )
        return puzzle

    async def _new_puzzle(self, deal_kind: DealKind, players: Sequence[int], taken: set[int]) -> Deal:
        """A shipped one, or else a new one. Only if none can be made is it one that they have had."""
        shipped = [each for each in starters()[deal_kind.variant, Level.PUZZLE] if each.seed not in taken]
        if deal_kind.short:
            with_pars = [await self._with_par(each) for each in shipped]
            shipped = [each for each in with_pars if each.par <= DAILY_PAR]
        async with self._context.database.read() as connection:
            had = await game_queries.seeds_in_use(connection, [each.seed for each in shipped], players)
        if fresh := [each for each in shipped if each.seed not in had]:
            return random.choice(fresh)
        return await self._make_now(deal_kind, _WAITED_SECONDS, _WAITED_PATIENCE) or random.choice(shipped)


async def _made(
    workers: Workers, deal_kind: DealKind, seconds: int, patience: int, priority: Priority
) -> Deal | None:
    level = deal_kind.level or Level.MEDIUM
    game = await workers.run(
        patience,
        make_deal,
        deal_kind.variant,
        level,
        deal_kind.secret,
        seconds,
        deal_kind.short,
        priority=priority,
    )
    if not game:
        return None
    return Deal(game.variant, game.seed, game.start_log, deal_kind.level, proven=True)


def _coming_dailies(dealt: set[tuple[date, str, Variant, bool]], now: float) -> list[tuple[DealKind, date]]:
    """Today's and tomorrow's that have yet to be dealt, of each kind that a zone has had of late."""
    wanted = {(zone, variant, is_puzzle) for _, zone, variant, is_puzzle in dealt}
    wanted |= {(UTC, BATSFORD, True), *((UTC, variant, False) for variant in VARIANTS.values())}
    coming = []
    for zone, variant, is_puzzle in wanted:
        today = Calendar(zone).day_of(now)
        for day in (today, today + timedelta(1)):
            if (day, zone, variant, is_puzzle) not in dealt:
                coming.append((DAILY_PUZZLE if is_puzzle else daily_kind(day, variant), day))
    return sorted(coming, key=lambda each: each[1])


@cache
def starters() -> dict[tuple[Variant, Level | None], list[Deal]]:
    """For a fresh install or a rush. Each line is a level, then what `batsford deals` printed."""
    shipped: dict[tuple[Variant, Level | None], list[Deal]] = {}
    for line in (files(__package__) / "starters.txt").read_text().splitlines():
        level, variant, seed, *start_log = line.split()
        shipped.setdefault((VARIANTS[variant], Level(level)), []).append(
            Deal(VARIANTS[variant], int(seed), " ".join(start_log), Level(level), proven=True)
        )
    return shipped
