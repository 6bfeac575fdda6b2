"""Released functions that the product no longer calls. Only this file may call them."""

from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from bot.chat.features.challenges import challenge
from bot.chat.features.setup import suggest_zones
from bot.chat.messages.daily import daily_post, recap_reply, standings_text
from bot.chat.messages.lookback import leaderboard_reply
from bot.chat.messages.match import progress_lines
from bot.chat.messages.wording import when
from bot.errands import Task
from bot.service.analysis import Analysis
from bot.service.calendar import day_end, day_of, week_of
from bot.service.daily import Recap
from bot.service.league import post_changed, take_part
from bot.standings import LeagueLine, Page, ServerDay, Wanted
from bot.store import contests, dailies, deals, games, league, server_days
from engine.cards import Card
from engine.coach.hints import hint
from engine.coach.solver import Verdict
from engine.effects import effects_of
from engine.game import Game
from engine.moves import parse_move
from engine.variants import AGAIN, BATSFORD
from render.sketch import Sketch
from render.words import action_story, card_text, effects_text
from tests.support.friends import ANN, BOB, SERVER

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def test_words_and_days():
    game = Game(AGAIN, 1).act([parse_move("9-f")])
    assert action_story(game.start.view, game.last_action, game.view) == "A♥ 9→home, turning 4♠"
    effects = effects_of(game.start, game.last_action)
    assert effects_text(game.start.view, game.last_action, effects) == "A♥ 9→home, turning 4♠"
    assert (card_text(Card(1, 2), True), when(5)) == ("Ace of hearts", "<t:5:R>")
    assert day_of(day_end(date(2026, 3, 10))) == date(2026, 3, 11)


async def test_results(services, friends):
    await friends.let_again_score()
    table = await services.daily.play(ANN, AGAIN)
    with pytest.deprecated_call():
        assert (await services.coach.find_hint(ANN, table)).move
    await friends.draw(ANN)
    assert "Ann" in leaderboard_reply("all", 0, await services.lookback.leaders(SERVER, "all", 0, 9)).details
    async with services.context.database.read() as connection:
        [entry] = await dailies.entries(connection, SERVER, table.contest.id)
    assert entry.hints == 1


async def test_messages(services, friends):
    assert [await friends.duel()] == await services.news.stale_cards()
    await services.lobby.place_table((await services.play.table(ANN)).saved.id, 7, 8)
    assert (await services.play.table(ANN)).saved.message_id == 8
    tomorrow = services.context.today() + timedelta(1)
    await services.daily.set_channel(SERVER, 10)
    assert await services.daily.channels_due(tomorrow, 9) == [(SERVER, 10)]
    await services.daily.mark_posted(SERVER, tomorrow)
    assert await services.daily.channels_due(tomorrow, 9) == []


async def test_stock(services):
    assert await services.deals.winnable(AGAIN, secret=True) >= 10**19
    async with services.context.database.write() as connection:
        before = await deals.counts(connection)
        await deals.add(connection, AGAIN, False, 7)
        assert (await deals.counts(connection))[AGAIN, False] == before[AGAIN, False] + 1
        assert await deals.take(connection, AGAIN, False) == 7


def test_an_arrow():
    sketch = Sketch(20, 20, (0, 0, 0))
    sketch.arrow((10, 10), 20, (255, 255, 255))
    assert [sketch.finish().getpixel(spot)[0] for spot in ((12, 7), (4, 7))] == [255, 0]


async def test_a_days_messages(services, friends):
    today = services.context.today()
    await services.daily.play(ANN, AGAIN)
    await friends.lose(ANN)
    pages = await services.daily.pages(SERVER, today, Wanted())
    standings = {AGAIN: [*pages[AGAIN].lines]}
    levels = await services.daily.levels(today)
    assert levels[AGAIN] == (await services.play.table(ANN)).contest.level
    assert "Ann" in standings_text(standings, "Today's")
    assert "Ann" in str(daily_post(today, {}, pages, levels=levels).embed.to_dict())
    assert "Ann" in recap_reply(Recap(today, pages, 1, Page())).embed.description
    champion = recap_reply(Recap(date(2026, 3, 15), {}, 1, Page([(1, LeagueLine("Bob", 9))])))
    assert "Bob" in str(champion.embed.to_dict())
    assert not await services.news.is_posted(SERVER, today)


async def test_a_days_rows(services, friends):
    today, now = services.context.today(), services.context.clock()
    table = await services.daily.play(ANN, BATSFORD)
    await friends.score(ANN)
    await friends.resign(ANN)
    await services.daily.set_channel(SERVER, 10)
    async with services.context.database.write() as connection:
        assert (today, BATSFORD, False) in await deals.dailies_ready(connection, today)
        assert await dailies.podium(connection, SERVER, table.contest.id, 3) == [(1, ANN)]
        assert [day.day for day in await server_days.unsettled(connection, today + timedelta(1), 9)] == [
            today
        ]
        assert await dailies.take_due(connection, today + timedelta(1), 9, 23) == [(SERVER, 10)]
        assert await dailies.take_due(connection, today + timedelta(1), 9, 23) == []

        await league.save(connection, SERVER, week_of(today), ANN.id, [1] * 7, 5)
        assert await league.lock_days(connection, SERVER, week_of(today), ANN.id, "Ann") == [1] * 7
        await take_part(connection, ANN, today)
        assert (await league.lock_days(connection, SERVER, week_of(today), ANN.id, "Ann"))[
            today.weekday()
        ] == 2

        await server_days.change(connection, SERVER, today, channel_id=10, message_id=11)
        await post_changed(connection, SERVER, today, now - 1000)
    assert Task.REFILL in [errand.task for errand in await services.news.due(99)]


async def test_nameless_attempts(services, friends):
    contest_id = await friends.duel()
    saved = (await friends.draw(ANN)).saved
    async with services.context.database.write() as connection:
        await games.make_nameless(connection, saved)
    assert set(await friends.places(contest_id)) == {"", "Bob"}
    async with services.context.database.write() as connection:
        await games.drop_nameless(connection, contest_id)
    assert set(await friends.places(contest_id)) == {"Bob"}


async def test_a_players_past(services, friends):
    contest_id = await friends.duel()
    for actor in (ANN, BOB):
        await friends.lose(actor)
    await services.daily.play(ANN, AGAIN)
    async with services.context.database.write() as connection:
        assert await dailies.servers_of(connection, ANN.id) == {SERVER}
        assert [each.id for each in await contests.ended_since(connection, ANN.id, 0, 9)] == [contest_id]
        await contests.drop_notices(connection, ANN.id)
        assert not await contests.has_notices(connection, ANN.id)


@pytest.mark.slow
async def test_a_stored_day_a_matchs_progress_and_a_hint_in_hindsight(services, friends):
    today = services.context.today()
    async with services.context.database.read() as connection:
        assert await server_days.load(connection, SERVER, today) == ServerDay(SERVER, today)
    contest, entries, _ = await services.challenges.read(await friends.challenge(ANN, deals=2))
    assert progress_lines(contest, entries) == ["▶️ Ann is on deal 1 of 2"]
    game = Game(AGAIN, 1)
    assert await services.coach.hint_in_hindsight(game, Analysis(Verdict.LOST, 0)) == hint(game.view).move


async def test_the_handlers_that_commands_no_longer_call(services, monkeypatch):
    posted = []

    async def post(_, card):
        posted.append(card.contest.rules)

    monkeypatch.setattr("bot.chat.courier.challenges.post", post)
    ask = SimpleNamespace(services=services, actor=ANN)
    await challenge(ask)
    assert posted == ["unlimited"]
    assert (await suggest_zones(ask, "Boston"))[0].value == "America/New_York"
