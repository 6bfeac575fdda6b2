"""The stock of deals. Tests and benchmarks start with a full one, so that they wait for no search."""

from functools import cache
from itertools import count, cycle, islice
from pathlib import Path

from bot.db.schema import ready_deals
from bot.model.game import Deal
from bot.service.deals import queries as deal_queries
from bot.service.deals.generate import DAILY_PAR
from bot.service.deals.queries import DealKind
from bot.service.deals.stock import DEAL_KINDS, KEPT_READY, starters
from engine.coach.levels import DEAL_LEVELS, Level
from engine.coach.puzzles import par_of
from engine.game import Game
from engine.variants import BATSFORD, VARIANTS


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


@cache
def quick_wins(variant=BATSFORD, secret=True):
    """Won quick games, in the order that they are stocked. `.rewind()` gives the start of one."""
    games = []
    for line in Path(__file__).with_name("quick_games.txt").read_text().splitlines():
        start, _, done = line.partition(" | ")
        key, seed, start_log = start.split(" ", 2)
        games.append(Game(VARIANTS[key], int(seed), done, start_log=start_log))
    return [game for game in games if (game.variant, game.seed >= 10**19) == (variant, secret)]


def quick_win(game):
    """A stocked quick game, or its deal, as the hints win it with autoplay on."""
    return next(won for won in quick_wins(game.variant, game.seed >= 10**19) if won.seed == game.seed)


def quick_games_for(deal_kind):
    return [
        Deal(won.variant, won.seed, won.start_log, Level.QUICK)
        for won in quick_wins(deal_kind.variant, deal_kind.secret)
    ]


async def fill_stock(services):
    numbers = count(1000)
    async with services.context.database.transaction() as connection:
        for deal_kind in DEAL_KINDS:
            if deal_kind.level == Level.PUZZLE:
                deals = cycle(puzzles_for(deal_kind))
            elif deal_kind.level == Level.QUICK:
                deals = quick_games_for(deal_kind)
            else:
                deals = (Deal(deal_kind.variant, number + 10**19 * deal_kind.secret) for number in numbers)
            for deal in islice(deals, KEPT_READY + 4):
                await deal_queries.put(connection, deal_kind, deal)


async def empty_stock(services):
    async with services.context.database.write() as connection:
        await connection.execute(ready_deals.delete())


async def deal_next(services, game, levels=(Level.QUICK, *DEAL_LEVELS)):
    """Have the bot choose this game's deal, the next time that it chooses one of each of these levels.

    So even a weekday's daily can be a whole deal, though it is then called quick.
    """
    if game.start_log:
        levels = [Level.QUICK]
    async with services.context.database.write() as connection:
        for level in levels:
            deal_kind = DealKind(game.variant, level, game.seed >= 10**19)
            on_it = ready_deals.select().filter_by(**deal_kind._asdict()).order_by(ready_deals.c.id)
            first = ready_deals.c.id == (await connection.execute(on_it)).first().id
            await connection.execute(
                ready_deals.update().where(first).values(seed=game.seed, start_log=game.start_log)
            )
