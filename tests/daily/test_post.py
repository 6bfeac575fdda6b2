"""What the daily post and the champion's message show."""

import asyncio
from dataclasses import replace
from datetime import date
from io import BytesIO
from unittest.mock import patch

import pytest
from PIL import Image

from bot.chat.daily import post as post_module
from bot.chat.daily.champion import champion_reply
from bot.chat.daily.post import post_reply
from bot.i18n import CODES, in_language
from bot.model.contest import Contest, ContestKind, DailyDay, Rules
from bot.model.daily import MOST_REMINDED, LeagueLine, ServerDay
from bot.model.game import Assists, Best, Deal, GameState, StoredGame
from bot.model.parties import Person
from bot.model.player import Actor
from bot.model.server import Server
from bot.model.standings import PAGE_LENGTH, Page, ranked
from bot.service.daily.post_content import DailyPost, Listing
from bot.service.deals.stock import DAILY_PUZZLE
from engine.coach.levels import Level
from engine.variants import AGAIN, BATSFORD
from render.cover import cover_png
from render.scene import Scene
from render.table import table_png
from tests.support.clock import DAY, HOUR
from tests.support.dailies import attempt, exclude
from tests.support.stock import puzzles_for, quick_wins

TODAY = date(2026, 3, 11)
NAMES = ["Ann", "Bob", "Cyrus", "Dee", "Emeka", "Fatima", "Gus", "Hannelore"]


def page_of(entrants, key):
    lines = [(place, each) for place, _, each in ranked(entrants, key)]
    return Page(lines[:PAGE_LENGTH], beyond=len(lines[PAGE_LENGTH:]))


def listing(deal, names, day=TODAY, scores=True):
    """The first two win alike and the third in more moves. The others fall short, two by two."""
    games = []
    for number, name in enumerate(names):
        is_won = number < 3 or deal.is_puzzle
        best = (
            Best(104, 0, 90 + number // 2, "d " * 12)
            if is_won
            else Best(max(95 - number // 2 * 8, 50), 4, 60)
        )
        game = StoredGame(number, Person(number + 1, name), deal, 0, state=GameState.RESIGNED, best=best)
        games.append(replace(game, assists=Assists(hints=int(number == 5))))
    kind = ContestKind.PUZZLE if deal.is_puzzle else ContestKind.DAILY
    contest = Contest(1, DailyDay(day, "UTC"), deal, kind, True, 0, Rules.LIMITED)
    return Listing(contest, page_of(games, lambda game: game.ranking), scores)


def full_post(names, reminded=()):
    won = quick_wins()[0]
    deal = Deal(BATSFORD, won.seed, won.start_log, Level.QUICK)
    puzzle = puzzles_for(DAILY_PUZZLE)[0]._replace(par=12)
    other = Deal(AGAIN, 1, level=Level.EASY)
    today = [listing(deal, names), listing(other, names, scores=False), listing(puzzle, names)]
    yesterday = [listing(each, names, date(2026, 3, 10)) for each in (deal, puzzle)]
    week = [LeagueLine(name, max(14 - number, 1)) for number, name in enumerate(names)]
    league = page_of(week, lambda line: -line.stars)
    return DailyPost(Server(1, role_id=2**62), ServerDay(1, TODAY), today, yesterday, 9, league, reminded)


def words(reply):
    return f"{reply.text}\n{reply.footer}".replace("\u00a0", " ")


@pytest.mark.parametrize("code", CODES)
def test_all_of_eight_are_named_in_every_list_however_long_their_names(code):
    names = [name.ljust(32, "x") for name in NAMES]
    with in_language(code):
        text = words(post_reply(full_post(names, range(2**62, 2**62 + 8))))
    assert [text.count(name) for name in names] == [6] * 8


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("sign", ["x", "@", "🃏", "♠"])
def test_a_crowd_fits_with_every_mention(code, sign):
    reminded = range(2**62, 2**62 + MOST_REMINDED)
    with in_language(code):
        text = words(post_reply(full_post([sign * 32] * 200, reminded)))
    assert len(text.replace("♠", "♠\ufe0e").encode("utf-16-le")) <= 2 * 4000
    assert all(f"<@{each}>" in text for each in reminded)


def test_a_list_counts_those_whom_it_leaves_out():
    for name in ("Zed", "Zed" + "@" * 29):
        for part in words(post_reply(full_post([name] * 200))).split("\n\n"):
            assert f"…and {200 - part.partition('…')[0].count('Zed')} more" in part


def test_a_tie_shares_its_place_and_a_figure_shows_only_where_it_decides():
    assert (
        "**1.** Ann ⭐⭐⭐⭐⭐ won · 90 moves\n"
        "**1.** Bob ⭐⭐⭐⭐⭐ won · 90 moves\n"
        "**3.** Cyrus ⭐⭐⭐⭐⭐ won · 91 moves\n"
        "**4.** Dee ⭐⭐ 49 of 66 home\n"
        "**5.** Emeka ⭐⭐ 41 of 66 home\n"
        "**6.** Fatima ⭐⭐ 41 of 66 home · 1 hint\n"
    ) in words(post_reply(full_post(NAMES)))


def test_a_deal_is_drawn_once_for_each_language_whatever_the_server():
    post_module._drawn_once.cache_clear()
    with patch.object(post_module, "table_png", wraps=table_png) as draw:
        pictures = []
        for code, names in (("en", NAMES), ("en", ["Zed"]), ("de", NAMES)):
            with in_language(code):
                pictures.append(post_reply(full_post(names)).file.data())
    assert (draw.call_count, pictures[0] == pictures[1], pictures[0] == pictures[2]) == (2, True, False)


async def test_a_post_has_cards_face_down_until_its_deal_is_made_and_then_always_its_start(world, ann):
    with patch.object(world.services.deals, "for_post", return_value=None):
        await world.manager().slash("daily-channel", channel=world.channel)
    assert await world.public[0].file.read() == cover_png()
    await ann.press("Play", on=world.public[0])
    start = (await ann.stored()).game
    await ann.slash("draw")
    for wait, label in ((HOUR, "Play"), (DAY, "Practise this deal")):
        await world.skip(wait)
        post = world.public[0]
        assert await post.file.read() == table_png(Scene.still(start))
        assert f"bring the last {104 - start.view.cards_home} cards home" in post.text
        assert str(start.seed) not in post.text + post.file.description
        assert (next(iter(post.buttons)), "Start before" in post.text) == (label, label == "Play")


async def test_a_servers_first_post_shows_a_deal_that_was_set_aside(world):
    await world.services.deals.restock(level=0)
    await world.manager().slash("daily-channel", channel=world.channel)
    assert "Columns." in world.public[0].file.description


async def test_a_post_does_not_wait_for_the_deal_that_a_player_is_waiting_for(world, posts):
    world.clock.now += DAY
    searching = asyncio.Event()

    async def search(*_):
        searching.set()
        await asyncio.Event().wait()

    with patch.object(world.services.deals, "for_contest", search):
        player = asyncio.create_task(world.services.daily.play(Actor(1, "Ann"), BATSFORD))
        await searching.wait()
        async with asyncio.timeout(180):
            await world.do_chores()
        player.cancel()
    assert len(world.public) == 2


def champion(*lines):
    return champion_reply(
        date(2026, 3, 9), page_of([LeagueLine(*each) for each in lines], lambda each: -each.stars)
    )


@pytest.mark.parametrize(
    ("lines", "described"),
    [
        ([("Ann", 1)], "1. Ann: 1 star."),
        ([("", 9), ("Bob", 2)], "1. Someone: 9 stars. 2. Bob: 2 stars."),
        ([("Ann", 9), ("Bob", 9), ("Cy", 3), ("Dee", 2)], "1. Ann, Bob: 9 stars. 3. Cy: 3 stars."),
        ([(name, 2) for name in NAMES], "1. Ann, Bob and others: 2 stars."),
    ],
)
def test_a_podium_has_the_first_three_places_and_the_text_has_everyone(lines, described):
    reply = champion(*lines)
    assert reply.file.alt_text == f"A podium. {described}"
    assert Image.open(BytesIO(reply.file.data())).size == (800, 500)
    assert all((name or "Someone") in words(reply) for name, _ in lines)


def test_a_podium_draws_the_accounts_name_for_one_that_it_cannot():
    drawn = champion(("さくら", 5, 0, "sakura")).file.data()
    assert drawn == champion(("sakura", 5)).file.data() != champion(("", 5)).file.data()


async def test_a_crowned_week_knows_an_accounts_name_only_while_it_shows_the_name(world, posts, ann):
    await attempt(ann)
    await world.skip(6 * DAY)
    [crown] = [each for each in world.public if "👑" in each.text]
    assert crown.file.description == "A podium. 1. Ann: 2 stars."
    for handle in (ann.member.user.name, ""):
        [(_, line)] = (await world.services.daily.recap(world.server.id, date(2026, 3, 15))).league.lines
        assert line.handle == handle
        await exclude(posts, "Ann")
