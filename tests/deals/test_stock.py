import asyncio
from collections import Counter
from datetime import date, timedelta

import pytest

from bot.cli import main
from bot.errors import Refusal
from bot.model.player import Actor
from bot.model.shared import Together
from bot.service.deals import queries as deal_queries
from bot.service.deals.stock import DAILY_PUZZLE, DEAL_KINDS, daily_kind, own_kind, starters
from engine.coach.levels import Level
from engine.game import Game
from engine.record import read_record
from engine.variants import AGAIN, VARIANTS
from tests.support.friends import ANN, BOB
from tests.support.processes import until
from tests.support.stock import empty_stock, quick_wins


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


def test_the_daily_is_quick_on_weekdays_easy_on_saturday_and_medium_on_sunday():
    week = [daily_kind(date(2026, 3, 9) + timedelta(ahead), AGAIN) for ahead in range(7)]
    assert [deal_kind.level for deal_kind in week] == [*["quick"] * 5, "easy", "medium"]
    assert set(week) <= set(DEAL_KINDS)


async def test_a_quick_game_set_aside_keeps_its_start_and_is_given_no_par(services, monkeypatch):
    today = services.context.today()
    deal_kind = daily_kind(today, AGAIN)
    await services.deals.restock(0)
    monkeypatch.delattr(services.context, "hint_workers")
    deal = await services.deals.set_aside_for(deal_kind, today)
    assert (deal.is_quick, deal.par) == (True, 0)
    assert deal.game.position == quick_wins(AGAIN)[0].start


async def test_a_deal_set_aside_for_a_day_that_now_has_another_level_goes_at_the_next_start(services):
    today = services.context.today()
    async with services.context.database.write() as connection:
        assert await deal_queries.set_aside(connection, deal_queries.DealKind(AGAIN, Level.HARD, True), today)
    await services.begin_serving("token")
    async with services.context.database.read() as connection:
        assert not await deal_queries.set_aside_counts(connection)


async def test_a_refusal_puts_a_quick_game_back_with_its_start(services):
    deal = await services.deals.for_player(ANN.id, AGAIN, Level.QUICK)
    await empty_stock(services)
    with pytest.raises(Refusal):
        async with services.deals.returned_if_refused(own_kind(AGAIN, Level.QUICK), [deal]):
            raise Refusal("No.")
    assert deal.start_log
    assert await services.deals.for_player(ANN.id, AGAIN, Level.QUICK) == deal


async def test_with_its_shelf_bare_a_quick_game_is_a_starter_then_a_new_one_then_an_easy_deal(
    services, monkeypatch
):
    while await services.deals._take(own_kind(AGAIN, Level.QUICK)):
        pass
    starter = starters()[AGAIN, Level.QUICK][0]
    monkeypatch.setitem(starters(), (AGAIN, Level.QUICK), [starter])
    new = quick_wins(AGAIN, secret=False)[0].rewind()
    to_make = [new, None]

    async def make(patience, *_, priority):
        assert patience <= 10
        return to_make.pop(0)

    monkeypatch.setattr(services.context.slow_workers, "run", make)
    assert (await services.lobby.new(ANN, AGAIN, level=Level.QUICK)).stored.deal.seed == starter.seed
    made = await services.deals.for_player(ANN.id, AGAIN, Level.QUICK)
    assert (made.is_quick, made.game.position) == (True, new.position)
    assert (await services.deals.for_player(ANN.id, AGAIN, Level.QUICK)).level == Level.EASY


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_the_command_line_prints_quick_games_as_records(variant, capsys):
    assert main(["deals", "--variant", variant, "--level", "quick"]) == 0
    view = read_record(capsys.readouterr().out).view
    assert (view.variant.key, view.cards_down >= 6, 0 < view.cards_unseen <= 18) == (variant, True, True)
