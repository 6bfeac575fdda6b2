import asyncio
from datetime import timedelta

import pytest

from bot.records import Actor
from bot.service import deals
from bot.service.deals import DAILY_PUZZLE, SHELVES, daily_shelf
from bot.service.setup import Manager
from bot.store import deals as stock
from engine.coach.levels import Level
from engine.game import Game
from engine.variants import AGAIN, VARIANTS
from testkit.stock import empty_stock
from tests.support.friends import ANN, BOB


@pytest.fixture
def made(services, monkeypatch):
    """What the idle worker is asked for. The making itself has tests of its own."""
    asked = []

    async def make(_seconds, function, variant, level, secret, _budget):
        asked.append(stock.Shelf(variant, level, secret))
        return Game(variant, 10**19 * secret + len(asked))

    monkeypatch.setattr(services.context.idle_workers, "run", make)
    return asked


async def test_the_coming_dailies_are_made_first_and_then_every_shelf_is_filled(services, made, clock):
    await empty_stock(services)
    await services.deals.restock(2)
    days = [services.context.today() + timedelta(ahead) for ahead in (0, 1)]
    assert made[:6] == [
        shelf
        for day in days
        for shelf in (*(daily_shelf(day, each) for each in VARIANTS.values()), DAILY_PUZZLE)
    ]
    assert sorted(made[6:]) == sorted(SHELVES * 2)

    while await services.deals._take(daily_shelf(days[1], AGAIN)):
        pass
    clock.now += 86_400
    assert (await services.daily.play(ANN, AGAIN)).saved.seed == 10**19 + 5


async def test_each_deal_is_dealt_once(services):
    tables = await asyncio.gather(*(services.lobby.new(Actor(number, ""), AGAIN) for number in range(1, 7)))
    assert len({table.saved.seed for table in tables}) == 6


async def test_a_rush_for_the_daily_makes_one_deal(services, monkeypatch):
    await empty_stock(services)
    proofs = []

    async def prove(*_):
        proofs.append(await asyncio.sleep(0.05))
        return 10**19

    monkeypatch.setattr(services.deals, "_prove", prove)
    await asyncio.gather(*(services.daily.play(Actor(number, ""), AGAIN) for number in range(1, 21)))
    assert len(proofs) == 1


async def test_a_contest_never_gets_a_deal_that_ships_with_the_bot(services):
    await empty_stock(services)
    deal = await services.deals.for_contest(stock.Shelf(AGAIN, Level.EASY, True))
    assert (deal.seed >= 10**19, deal.level, deal.proven) == (True, None, True)
    assert deal not in deals.starters()[AGAIN, Level.EASY]


async def test_each_zone_in_use_has_tomorrows_deals_set_aside(services, made, clock):
    await services.setup.choose_zone(Manager(ANN, True), "Tokyo")
    await services.daily.play(ANN, AGAIN)
    await empty_stock(services)
    await services.deals.restock(0)
    assert len(made) == 11


@pytest.mark.slow
async def test_nobody_gets_a_puzzle_twice_while_a_new_one_can_be_made(services, friends):
    await empty_stock(services)
    seeds = [(await services.lobby.puzzle(ANN, AGAIN)).saved.seed for _ in range(18)]
    for terms in ({"friend": BOB}, {}, {}, {}):
        seeds.append(
            (
                await services.challenges.read(await friends.challenge(level=Level.PUZZLE, **terms))
            ).contest.seed
        )
    seeds.append((await services.lobby.puzzle(ANN, AGAIN)).saved.seed)
    assert len(set(seeds)) == 23
