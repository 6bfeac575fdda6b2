import asyncio
from collections import Counter
from datetime import timedelta

import pytest

from bot.model.player import Actor
from bot.model.shared import Together
from bot.service.deals import queries as deal_queries
from bot.service.deals.stock import DAILY_PUZZLE, DEAL_KINDS, daily_kind
from engine.coach.levels import Level
from engine.game import Game
from engine.variants import AGAIN, VARIANTS
from tests.support.friends import ANN, BOB
from tests.support.processes import until
from tests.support.stock import empty_stock


@pytest.fixture
def made(services, monkeypatch):
    """What the idle worker is asked for. The making itself has tests of its own."""
    asked = []

    async def make(_seconds, function, variant, level, secret, _budget, short, priority):
        asked.append(deal_queries.DealKind(variant, level, secret, short))
        return Game(variant, 10**19 * secret + len(asked))

    monkeypatch.setattr(services.context.idle_workers, "run", make)
    return asked


async def test_the_shelves_are_half_filled_before_the_coming_dailies_are_made(services, made, clock):
    await empty_stock(services)
    await services.deals.restock(2)
    days = [services.context.today() + timedelta(ahead) for ahead in (0, 1)]
    dailies = [
        deal_kind
        for day in days
        for deal_kind in (*(daily_kind(day, each) for each in VARIANTS.values()), DAILY_PUZZLE)
    ]
    deal_kinds = len(DEAL_KINDS)
    assert made[:deal_kinds] == made[-deal_kinds:] == DEAL_KINDS
    assert Counter(made[deal_kinds:-deal_kinds]) == Counter(dailies)
    while await services.deals._take(daily_kind(days[1], AGAIN)):
        pass
    clock.now += 86_400
    assert (
        deal_kinds
        < (await services.daily.play(ANN, AGAIN)).stored.deal.seed - 10**19
        <= deal_kinds + len(dailies)
    )


async def test_each_deal_is_dealt_once(services):
    tables = await asyncio.gather(*(services.lobby.new(Actor(number, ""), AGAIN) for number in range(1, 7)))
    assert len({table.stored.deal.seed for table in tables}) == 6


async def test_a_rush_makes_one_daily_of_its_level_and_waits_for_no_other_zone(services, monkeypatch):
    await empty_stock(services)
    abroad = Actor(99, "", 6)
    await services.admin.choose_zone(abroad._replace(is_manager=True), "Berlin")
    asked = []
    slow_one = asyncio.Event()

    async def make(_seconds, _function, variant, level, *_, priority):
        asked.append(level)
        if len(asked) == 1:
            await slow_one.wait()
        return Game(variant, 10**19 + len(asked))

    monkeypatch.setattr(services.context.slow_workers, "run", make)
    waiting = asyncio.create_task(services.daily.play(abroad, AGAIN))
    await until(lambda: asked)
    tables = await asyncio.gather(*(services.daily.play(Actor(number, ""), AGAIN) for number in range(1, 21)))
    slow_one.set()
    await waiting
    assert asked == [Level.QUICK] * 2
    assert {table.stored.deal.level for table in tables} == {Level.QUICK}


async def test_with_its_shelf_bare_a_contest_waits_for_a_secret_deal_of_its_own_level(services):
    while await services.deals._take(deal_queries.DealKind(AGAIN, Level.EASY, True)):
        pass
    deal = await services.deals.for_contest(deal_queries.DealKind(AGAIN, Level.EASY, True))
    assert (deal.seed >= 10**19, deal.level, deal.proven) == (True, Level.EASY, True)


async def test_each_zone_in_use_has_tomorrows_deals_set_aside(services, made, clock):
    await services.admin.choose_zone(ANN._replace(is_manager=True), "Tokyo")
    await services.daily.play(ANN, AGAIN)
    await empty_stock(services)
    await services.deals.restock(0)
    # All three for two days by UTC, and for Tokyo the one that it plays.
    assert len(made) == 7


@pytest.mark.slow
async def test_nobody_gets_a_puzzle_twice_while_a_new_one_can_be_made(services, friends):
    await empty_stock(services)
    seeds = [(await services.lobby.puzzle(ANN, AGAIN)).stored.deal.seed for _ in range(18)]
    for terms in ({"friend": BOB}, {}, {}, {}):
        challenge = await services.challenges.load(await friends.challenge(level=Level.PUZZLE, **terms))
        seeds.append(challenge.contest.deal.seed)
    seeds.append((await services.lobby.puzzle(ANN, AGAIN)).stored.deal.seed)
    assert len(set(seeds)) == 23


async def test_with_bare_shelves_a_daily_puzzle_is_still_short(services):
    await empty_stock(services)
    assert 0 < (await services.daily.puzzle(ANN)).stored.deal.par <= 14


@pytest.mark.parametrize("any_shuffle", [False, True])
async def test_with_bare_shelves_a_shared_table_is_still_secret(services, any_shuffle):
    await empty_stock(services)
    dealer = ANN._replace(channel_id=77, bot_can_edit=True)
    game_id = await services.shared_tables.deal(dealer, Together.ANYONE, AGAIN, any_shuffle=any_shuffle)
    table = await services.shared_tables.latest(game_id)
    assert table.is_secret
    assert table.stored.deal.seed >= 10**19
