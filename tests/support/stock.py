"""The stock of deals. Tests start with a full one, so that only those about proofs wait for any."""

from itertools import count

from bot.service.deals import KEPT_READY
from bot.store import deals
from bot.store.schema import ready_deals
from engine.variants import VARIANTS


async def fill_stock(services):
    numbers = count(1000)
    async with services.context.database.transaction() as connection:
        for variant in VARIANTS.values():
            for _ in range(3 * KEPT_READY):
                await deals.add(connection, variant, False, next(numbers))
                await deals.add(connection, variant, True, 10**19 + next(numbers))


async def empty_stock(services):
    async with services.context.database.write() as connection:
        await connection.execute(ready_deals.delete())


async def deal_next(services, game):
    """Have the bot choose this game's deal, the next time that it chooses one of its kind."""
    kind = (ready_deals.c.variant == game.variant, ready_deals.c.secret == (game.seed >= 10**19))
    async with services.context.database.write() as connection:
        rows = await connection.execute(ready_deals.select().where(*kind).order_by(ready_deals.c.id))
        first = ready_deals.update().where(ready_deals.c.id == rows.first().id)
        await connection.execute(first.values(seed=game.seed))
