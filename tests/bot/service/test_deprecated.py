"""Released functions that the product no longer calls. Only this file may call them."""

from datetime import date, timedelta

import pytest

from bot.chat.messages.lookback import leaderboard_reply
from bot.chat.messages.wording import when
from bot.service.calendar import day_end, day_of
from bot.store import dailies, deals
from engine.cards import Card
from engine.game import Game
from engine.moves import parse_move
from engine.variants import AGAIN
from render.words import action_story, card_text
from tests.support.friends import ANN, SERVER

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def test_words_and_days():
    game = Game(AGAIN, 1).act([parse_move("9-f")])
    assert action_story(game.start.view, game.last_action, game.view) == "A♥ 9→home, turning 4♠"
    assert (card_text(Card(1, 2), True), when(5)) == ("Ace of hearts", "<t:5:R>")
    assert day_of(day_end(date(2026, 3, 10))) == date(2026, 3, 11)


async def test_results(services, friends):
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
