"""What the bot owes, against a Discord that fails. The client runs in this process, on the tests' clock."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

import aiohttp
import discord as library
import pytest

from bot.chat.app import scheduler
from bot.chat.app.client import Client
from bot.chat.app.connection import redirect
from bot.chat.app.health import serving_health
from bot.chat.core import outbox
from bot.db.database import Database
from bot.model.player import Actor
from bot.service.services import open_services
from bot.settings import Settings
from tests.support.clock import DAY, HOUR
from tests.support.friends import bring_home
from tests.support.processes import until
from tests.support.relay import free_port
from tests.support.standin import payloads
from tests.support.standin.payloads import is_private, text_of
from tests.support.standin.people import Person, game_shown, route_of
from tests.support.standin.server import TOKEN, Fault
from tests.support.thrifty_sqlite import thrifty_sqlite

pytestmark = pytest.mark.slow

MANAGER = Actor(1, "Max", 500)._replace(is_manager=True)
REFUSALS = [
    (403, 50001),
    (403, 50013),
    (400, 50035),
    (413, 40005),
    (400, 50045),
    (403, 160005),
    (400, 200000),
]
PASSING = [
    (404, 0),
    (403, 0),
    (401, 0),
    (408, 0),
    (503, 0),
    (400, 50083),
    (400, 30046),
    (429, 30046),
    (429, 0),
]
OF_ANSWERS = [(404, 10062), (400, 40060), (404, 10008), (401, 50027), (404, 10015), (400, 30046), *REFUSALS]
OF_DIRECT_MESSAGES = [(403, 50007), (403, 50278), (400, 40003)]


class Stage:
    def __init__(self, discord, client, clock):
        self.discord, self.client, self.services, self.clock = discord, client, client.services, clock

    async def skip(self, seconds):
        self.clock.now += seconds
        await scheduler.settle_contests(self.client, self.services)
        await scheduler.turn_the_day(self.client, self.services)

    async def rest(self):
        await asyncio.sleep(0.02)
        await until(lambda: not self.client.dispatcher.locks.in_hand)

    async def post_in(self, guild_id, channel_id=None):
        manager = Person(self.discord, 1, guild_id)
        return await manager.slash("daily-channel", channel=payloads.channel(channel_id or guild_id))

    async def duel(self, guild_id, first=11):
        people = [Person(self.discord, id_, guild_id) for id_ in (first, first + 1)]
        card = await people[0].slash("challenge", level="puzzle", days=1)
        for person in people:
            await person.press(card, "Play")
            await person.slash("hint")
            await person.press(await person.slash("hint"), "Play hint")
        await self.rest()
        return card

    async def inbox(self, player_id):
        async with self.services.inbox.take(player_id, 9) as (challenge_ids, _):
            return challenge_ids

    def said(self, channel_id, words):
        here = (each for each in self.discord.messages.values() if each["channel_id"] == str(channel_id))
        return [each for each in here if not is_private(each) and words in text_of(each)]


@pytest.fixture
async def stage(discord, stocked_url, clock, monkeypatch):
    for owner, name in ((library.http.Route, "BASE"), (library.gateway.DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    discord.clock = clock
    redirect(settings := Settings(api_url=discord.api_url, gateway_url=discord.gateway.url))
    with thrifty_sqlite():
        async with (
            open_services(Database(stocked_url), clock=clock) as services,
            Client(services, settings) as client,
        ):
            await client.login(TOKEN)
            connected = asyncio.create_task(client.connect())
            await discord.gateway.identified.get()
            yield Stage(discord, client, clock)
            connected.cancel()


async def test_a_long_global_limit_is_obeyed_shows_in_health_and_then_everything_resumes(stage, discord):
    for guild_id in (500, 501):
        await stage.post_in(guild_id)
    discord.faults.append(Fault("/channels/", 429, retry_after=600, is_global=True))
    await stage.skip(DAY)
    asked, port = len(discord.requests), free_port()
    await stage.skip(300)
    assert len(discord.requests) == asked
    assert game_shown(await Person(discord, 11).slash("new", seed="2"))
    async with serving_health(stage.client, Settings(metrics_port=port)), aiohttp.ClientSession() as session:
        answer = await session.get(f"http://127.0.0.1:{port}/healthz")
        assert (answer.status, await answer.text()) == (503, "held up; overdue errands: 4\n")
    await stage.skip(300)
    assert [len(stage.said(each, "11 March")) for each in (500, 501)] == [1, 1]


@pytest.mark.parametrize(("status", "code"), [(404, 0), (404, 10008), (401, 0), (408, 0), (403, 50013)])
async def test_what_may_pass_is_tried_again_and_turns_nothing_off(stage, discord, status, code):
    await stage.post_in(500)
    discord.faults += [Fault("POST /channels/", status, code) for _ in range(2)]
    for seconds in (DAY, 60, 120):
        await stage.skip(seconds)
    assert (len(stage.said(500, "11 March")), await stage.services.daily.channel(500)) == (1, 500)


@pytest.mark.parametrize("status", [401, 408])
async def test_a_passing_status_outlasts_the_tries_of_a_refusal_whatever_its_code(stage, discord, status):
    await stage.post_in(500)
    discord.faults += [Fault("POST /channels/", status, 40001) for _ in range(7)]
    for seconds in (DAY, *[HOUR] * 7):
        await stage.skip(seconds)
    assert len(stage.said(500, "11 March")) == 1


async def test_a_limit_on_one_channel_holds_back_no_other(stage, discord):
    for guild_id in (500, 501):
        await stage.post_in(guild_id)
    discord.faults.append(Fault("POST /channels/500/", 429, retry_after=600))
    await stage.skip(DAY)
    assert not stage.client.rate_limit.is_active
    assert [len(stage.said(each, "11 March")) for each in (500, 501)] == [0, 1]


async def test_in_an_archived_thread_the_result_arrives_and_the_card_follows_with_a_chart_that_stays(
    stage, discord
):
    card = await stage.duel(500)
    discord.archived_threads.add(500)
    await stage.skip(DAY)
    result = discord.messages[card["id"]]
    assert (len(stage.said(500, "A tie")), discord.files[card["id"]]) == (2, {"race.png"})
    await Person(discord, 11).press(result, "1. user12")
    assert discord.files[card["id"]] == {"race.png"}


async def test_a_day_has_one_live_post_and_one_ping_however_often_its_channel_is_set(stage, discord):
    discord.roles = [{"id": "7", "mentionable": True}]
    await stage.services.admin.change(MANAGER, role_id=7)
    for channel_id in (500, 500, 600):
        await stage.post_in(500, channel_id)
    del discord.messages[stage.said(600, "daily deal")[0]["id"]]
    await stage.post_in(500, 600)
    await Person(discord, 11).press(await Person(discord, 11).slash("daily"), "Draw")
    await stage.skip(HOUR)
    assert (len(discord.pings), stage.said(500, "daily deal"), len(stage.said(600, "user11"))) == (1, [], 1)


async def test_setup_says_what_has_been_deleted_and_which_role_gets_no_ping(stage, discord):
    boss = Person(discord, 1)
    await stage.post_in(500, 600)
    await stage.services.admin.change(MANAGER, role_id=7, public_channels=(601, 602))
    discord.roles = [{"id": "7", "mentionable": False}]
    assert "gets no ping" in text_of(await boss.slash("setup"))
    discord.faults += [Fault("GET /guilds", 404), Fault("GET /guilds", 404)]
    assert "⚠️" not in text_of(await boss.slash("setup"))
    discord.roles, discord.deleted_channels = [], {600, 601}
    page = text_of(await boss.slash("setup"))
    assert (page.count("has been deleted"), "<#602>" in page) == (2, True)
    assert [id_ for id_ in ("<#600>", "<#601>", "<@&7>") if id_ in page] == []
    discord.deleted_channels.add(602)
    page = text_of(await boss.slash("setup"))
    assert ("all tables are private" in page, "<#602>" in page) == (True, False)


async def test_a_file_that_discord_will_not_serve_is_refused_and_help_links_the_policy(stage, discord):
    url, ann = f"{discord.api_url}/attachments/1", Person(discord, 11)
    file = {"id": "1", "filename": "game.txt", "size": 9, "url": url, "proxy_url": url}
    assert "Attach it again" in text_of(await ann.slash("new", file=file))
    assert "<https://example.org/privacy>" in text_of(await ann.press(await ann.slash("help"), "Privacy"))


@pytest.mark.parametrize(("presses", "most"), [(0, 24), (50, 4)])
async def test_jobs_in_flight_have_a_bound_which_presses_lower(stage, discord, clock, presses, most):
    for guild_id in range(1, 36):
        await stage.services.daily.set_channel(guild_id, guild_id, posted=False)
    await stage.services.posts.queue_posts()
    await stage.services.daily.daily_post(1, stage.services.context.today())
    discord.latency = 60
    courier = asyncio.create_task(outbox.keep_running(stage.client, stage.services, presses=lambda: presses))
    await until(lambda: discord.most_at_once >= most)
    await asyncio.sleep(0.5)
    courier.cancel()
    with suppress(asyncio.CancelledError):
        await courier
    assert discord.most_at_once == most


@pytest.mark.usefixtures("never_deferring")
async def test_after_a_week_of_every_error_all_that_was_owed_has_arrived_once(stage, discord, clock):
    chance, servers, calm, thrown = random.Random(1), (500, 501, 502), [0], Counter()
    lost = {"lands": True, "status": 503}

    def weather(request):
        if "/channels/" not in request or clock.now < calm[0] or chance.random() > 0.4:
            return None
        faults = [Fault("", *each, retry_after=45) for each in (*REFUSALS, *PASSING, *OF_DIRECT_MESSAGES)]
        faults += [Fault("", 429, retry_after=90, is_global=True), Fault("", **lost)]
        fault = min(
            faults + [Fault("", 404, 10008)] * request.startswith("POST"),
            key=lambda each: (thrown[repr(each)], chance.random()),
        )
        thrown[repr(fault)] += 1
        # Discord drops a repeat for a few minutes only.
        calm[0] = clock.now + 180 * fault.lands
        return fault

    clock.set("2026-03-09 06:00")
    for guild_id in (*servers, 503):
        await stage.post_in(guild_id)
    discord.deleted_channels.add(503)
    discord.weather, cards, answers = weather, [], [*OF_ANSWERS]
    for day in range(7):
        cards.append(await stage.duel(servers[day % 3], 20 + 2 * day))
        for person in (Person(discord, 11, guild_id) for guild_id in servers):
            table = await person.slash("daily")
            await bring_home(stage.services, await stage.services.play.session(Actor(11, "")), 40)
            if answers:
                discord.faults.append(Fault("callback", *answers.pop()))
            await person.tap(table, route_of(table, "Draw"))
            await stage.rest()
            assert game_shown(await person.slash("table"))[1] == game_shown(table)[1] + 1
        end = clock.now + DAY
        while clock.now < end:
            await stage.skip(min(60 if await stage.services.outbox.undelivered() else HOUR, end - clock.now))
    while await stage.services.outbox.undelivered():
        await stage.skip(60)

    assert (len(thrown), answers) == (len(REFUSALS + PASSING + OF_DIRECT_MESSAGES) + 3, [])
    for guild_id in servers:
        assert [len(stage.said(guild_id, f"deal for {day} March")) for day in range(9, 17)] == [1] * 8
        assert len(stage.said(guild_id, "👑")) == 1
        assert all(
            "user11" in str(each) and "playing" not in str(each) for each in stage.said(guild_id, "deal for")
        )
    assert [await stage.services.daily.channel(each) for each in (*servers, 503)] == [*servers, None]
    for day, card in enumerate(cards):
        assert discord.files[card["id"]] == {"race.png"}
        posted = [each for each in stage.said(card["channel_id"], card["id"]) if "A tie" in text_of(each)]
        waiting = await stage.inbox(20 + 2 * day)
        assert len(posted) == 1 or (not posted and waiting)


async def test_a_notice_that_never_gets_through_is_given_up_after_a_week_and_told_privately(stage, discord):
    await stage.duel(500)
    discord.weather = lambda request: Fault("", 503, hangs_up=True) if "POST /channels/" in request else None
    await stage.skip(DAY)
    hours = 0
    while await stage.services.outbox.undelivered() and hours < 10 * 24:
        stage.clock.now += HOUR
        await outbox.run_all(stage.client, stage.services)
        hours += 1
    assert hours // 24 == 7
    assert await stage.inbox(11) == [1]


@pytest.mark.parametrize(
    ("allowed", "words", "edits"), [(0, "I can't see", False), (1 << 10, "I may not send", True)]
)
async def test_where_the_bot_is_shut_out_the_challenger_is_told_and_no_request_is_wasted(
    stage, discord, monkeypatch, allowed, words, edits
):
    monkeypatch.setattr(payloads, "APP_PERMISSIONS", allowed)
    await stage.duel(500)
    await stage.skip(2 * DAY)
    assert str(discord.messages).count(words) == 1
    methods = {each.split()[0] for each in discord.requests if " /channels" in each}
    assert methods == ({"PATCH"} if edits else set())
    assert await stage.inbox(11)


@pytest.mark.usefixtures("never_deferring")
async def test_an_invitation_that_may_not_be_posted_waits_in_the_inbox(stage, discord):
    discord.faults.append(Fault("callback", 400, 200000))
    card = await Person(discord, 11).slash("challenge", friend=payloads.user(12))
    await stage.rest()
    assert is_private(card)
    assert await stage.inbox(12) == [1]


@pytest.mark.parametrize(
    ("code", "words"), [(160005, "is locked"), (200000, "AutoMod"), (50013, "I need View")]
)
async def test_a_refused_channel_is_reported_by_its_own_cause(stage, discord, code, words):
    discord.faults.append(Fault("POST /channels/", 403, code))
    assert words in text_of(await stage.post_in(500))


async def test_a_check_that_meets_a_rate_limit_does_not_stop_the_others(stage, discord):
    await stage.post_in(500)
    await stage.services.admin.choose_role(MANAGER, 77)
    discord.faults.append(Fault("/guilds/500/channels", 429, retry_after=45))
    assert "role that the daily post pinged has been deleted" in text_of(
        await Person(discord, 1).slash("setup")
    )


async def test_a_busy_table_that_is_over_an_hour_old_moves_and_a_lost_race_uploads_nothing(
    stage, discord, monkeypatch
):
    ann, bob = Person(discord, 11), Person(discord, 12)
    table = await ann.slash("new", seed="2", together="anyone")

    async def draw():
        await stage.rest()
        [message] = [each for each in discord.messages.values() if not is_private(each)]
        await ann.tap(message, route_of(message, "Draw"))
        await stage.rest()
        return [id_ for id_, each in discord.messages.items() if not is_private(each)] == [table["id"]]

    first_draw = route_of(table, "Draw")
    assert [await draw() for _ in range(4)] == [True] * 4
    uploads = discord.uploads[table["id"]]
    await bob.tap(table, first_draw)
    await stage.rest()
    assert (discord.uploads[table["id"]], "was quicker" in str(discord.messages)) == (uploads, True)

    snowflake = payloads.snowflake
    monkeypatch.setattr(payloads, "snowflake", lambda: snowflake() + (2 * HOUR * 1000 << 22))
    stage.clock.now += 60
    assert [await draw() for _ in range(4)] == [True, True, True, False]
