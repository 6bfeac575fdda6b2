"""The stock of deals. Tests and benchmarks start with a full one, so that they wait for no search."""

from functools import cache
from itertools import count, cycle

from bot.db.schema import ready_deals
from bot.model.game import Deal
from bot.service.deals import queries as deal_queries
from bot.service.deals.generate import DAILY_PAR
from bot.service.deals.queries import DealKind
from bot.service.deals.stock import DEAL_KINDS, KEPT_READY, starters
from engine.coach.levels import DEAL_LEVELS, Level
from engine.coach.puzzles import par_of
from engine.game import Game


@cache
def puzzles_for(deal_kind):
    """Those that ship with the bot and will do for this shelf."""
    shipped = starters()[deal_kind.variant, Level.PUZZLE]
    if not deal_kind.short:
        return shipped
    return [
        each
        for each in shipped
        if par_of(Game(deal_kind.variant, each.seed, start_log=each.start_log)) <= DAILY_PAR
    ]


async def fill_stock(services):
    numbers = count(1000)
    async with services.context.database.transaction() as connection:
        for deal_kind in DEAL_KINDS:
            puzzles = cycle(puzzles_for(deal_kind))
            for _ in range(KEPT_READY + 4):
                seed = next(numbers) + 10**19 * deal_kind.secret
                await deal_queries.put(
                    connection,
                    deal_kind,
                    next(puzzles)
                    if deal_kind.level == Level.PUZZLE
                    else Deal(deal_kind.variant, seed, level=deal_kind.level),
                )


async def empty_stock(services):
    async with services.context.database.write() as connection:
        await connection.execute(ready_deals.delete())


async def deal_next(services, game, levels=DEAL_LEVELS):
    """Have the bot choose this game's deal, the next time that it chooses one of its kind."""
    async with services.context.database.write() as connection:
        for level in levels:
            deal_kind = DealKind(game.variant, level, game.seed >= 10**19)
            on_it = ready_deals.select().filter_by(**deal_kind._asdict()).order_by(ready_deals.c.id)
            first = ready_deals.c.id == (await connection.execute(on_it)).first().id
            await connection.execute(ready_deals.update().where(first).values(seed=game.seed))
