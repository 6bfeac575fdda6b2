"""Random seeds, and a few of each kind proven winnable ahead of need."""

import secrets
from itertools import product

from bot.errors import Refusal
from bot.service.context import Context
from bot.store import deals
from engine.coach.solver import Verdict
from engine.deal import MAX_SEED, SEED_DIGITS, deal
from engine.phrases import phrase
from engine.variants import VARIANTS, Variant

KEPT_READY = 8
_SHORT_SEEDS = 10**7 - 1
_PROOF_SECONDS = 1.5
_TRIES = 8


def random_seed(secret: bool = False) -> int:
    lowest, highest = (10 ** (SEED_DIGITS - 1), MAX_SEED) if secret else (1, _SHORT_SEEDS)
    return lowest + secrets.randbelow(highest - lowest + 1)


class Deals:
    """The stock of deals that are proven winnable."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def winnable(self, variant: Variant, *, secret: bool) -> int:
        async with self._context.database.write() as connection:
            seed = await deals.take(connection, variant, secret)
        return seed or await self._prove(variant, secret)

    async def restock(self, level: int = KEPT_READY) -> None:
        """Bring every kind up to this level, the scarcest first."""
        while True:
            async with self._context.database.read() as connection:
                counts = await deals.counts(connection)
            variant, secret = min(
                product(VARIANTS.values(), (False, True)), key=lambda kind: counts.get(kind, 0)
            )
            if counts.get((variant, secret), 0) >= level:
                return
            seed = await self._prove(variant, secret)
            async with self._context.database.write() as connection:
                await deals.add(connection, variant, secret, seed)

    async def _prove(self, variant: Variant, secret: bool) -> int:
        for _ in range(_TRIES):
            seed = random_seed(secret)
            if (await self._context.solve(deal(variant, seed), _PROOF_SECONDS)).verdict == Verdict.WINNABLE:
                return seed
        raise Refusal(phrase("I couldn't prove a deal winnable just now. Please try again in a minute."))
