"""What the players of saved/v4_rich.sql had at version 4 is still theirs, as they see it in Discord."""

import logging
from unittest.mock import patch

import discord
import pytest

from bot.chat.app.client import Client
from bot.db import uptime
from bot.db.database import Database
from bot.model.player import Actor
from bot.service.services import open_services
from bot.settings import Settings
from tests.db.test_migrations import restore
from tests.support.dailies import solve_puzzle, stars
from tests.support.friends import bring_home
from tests.support.stock import fill_stock
from tests.support.world import Message, World

TOKEN = "not-a-real-token-" * 4 + "0000"
SAVED_AT = "2026-03-10 12:00"
SIX_HOURS_BEFORE_THE_DEADLINES = "2026-03-13 05:00"
NEXT_MONDAY = "2026-03-16 12:00"

SERVER, CHANNEL = 800000000000000100, 800000000000000101
PEOPLE = {
    "Ann": 800000000000000001,  # last week's champion, in the middle of today's daily
    "Bob": 800000000000000002,  # leads this week
    "Cy": 800000000000000003,  # has pings off, and has not heard that Ann won their match
    "Dee": 800000000000000004,  # off the boards
    "Eve": 800000000000000005,  # blocked by Bob
    "Fay": 800000000000000006,  # forgotten, and blocked by Ann; played today's daily and the open challenge
    "Gus": 800000000000000007,  # forgotten, and off the boards; played today's daily
    "Max": 800000000000000008,  # the manager
}
# Each old message's id, and the route of a button on it.
ENDED_TABLE = 1456074444018548808, "replay:1149120004"
SCORE_TO_BEAT = 1456074444018548872, "join:1149120005"
OPEN_CHALLENGE = 1456074444018548874, "join:1149120006"
OPEN_MATCH = 1456074444018548910, "join:1149120008"
ANNS_MATCH_TABLE = 1456074444018548923, "draw:1149120013.1"
OPEN_DUEL = 1456074444018548939, "join:1149120010"
DEES_DUEL_TABLE = 1456074444018548953, "draw:1149120016.1"
LIVE_TABLE = 1456074444018548960, "draw:1149120017.3"
CLOSED_MATCH = 1456074444018548969, "leg:1149120012"
ANNS_DAILY = 1149120022
ANNS_DAILY_TABLE = 1456074444018549036, "draw:1149120022.2"
TODAYS_POST = 1456074444018548818, "day:again:2026-03-10"


class SavedWorld(World):
    """The dump's server and people, with a bot that starts as the real process does."""

    async def _boot(self):
        self.services = await self._services.enter_async_context(
            open_services(Database(self._url), clock=self.clock)
        )
        await self.services.begin_serving(TOKEN)
        self.client = Client(self.services, Settings(shard_count=1))
        return self.client

    async def __aenter__(self):
        await super().__aenter__()
        await self.client.tree.sync()  # the dump says that Discord has the commands already
        await self.discord.advance_time(60)  # past the ids of the dump's messages
        self.server = self.discord.create_guild(id=SERVER)
        with self._next_id(CHANNEL):
            self.channel = self.server.create_text_channel("games")
        return self

    async def do_chores(self):
        # The time that a test skips is no outage.
        async with self.services.context.database.write() as connection:
            await uptime.note_served(connection, self.clock())
        await self.services.uptime.note()
        await super().do_chores()

    def _next_id(self, id_):
        return patch.object(self.discord.backend, "snowflake", return_value=id_)

    def person(self, name, channel=None, **membership):
        with self._next_id(PEOPLE[name]):
            return super().person(name, channel, **membership)

    async def old(self, message_id, route):
        """Put a message of the dump's time back into the channel."""
        view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=route))
        view.stop()
        with self._next_id(message_id):
            await self.client.get_partial_messageable(CHANNEL).send(view=view)
        return next(Message(each) for each in self.channel.history() if each.id == message_id)


@pytest.fixture
async def world(database_url, tmp_path, clock, monkeypatch, caplog, request):
    """A test may give it SQL that changes the dump."""
    await restore(database_url, 4, tmp_path, monkeypatch, getattr(request, "param", ""), suffix="_rich")
    clock.set(SAVED_AT)
    async with SavedWorld(database_url, clock) as world:
        await fill_stock(world.services)
        yield world
    assert not [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


async def press_old(person, button):
    return await person.press("Old", on=await person.world.old(*button))


async def test_blocks_hold_until_they_are_lifted(world):
    for blocker, blocked, shown_as in (("Ann", "Fay", "Someone"), ("Bob", "Eve", "Eve")):
        friend, challenger = world.person(blocker), world.person(blocked)
        assert "can't post that duel" in (await challenger.slash("challenge", friend=friend.member)).text
        assert f"**No duels** from: {shown_as}" in (await friend.slash("settings")).text
        await friend.choose(shown_as)
        await challenger.slash("challenge", friend=friend.member)
        assert f"**{blocked}** challenges **{blocker}**" in world.public[-1].text


async def test_exclusions_hold_until_they_are_lifted(world):
    boss = world.manager()
    for name, shown_as in (("Dee", "Dee"), ("Gus", "Someone")):
        person = world.person(name, world.server.create_text_channel(name.lower()))
        assert "off this server's boards" in (await person.slash("new", together="anyone")).text
        await boss.slash("setup")
        await boss.press("Boards")
        await boss.choose(shown_as)
        assert "Shared table" in (await person.slash("new", together="anyone")).text


async def test_a_forgotten_player_gets_no_second_try_and_their_attempt_stays(world):
    fay, gus, bob = map(world.person, ("Fay", "Gus", "Bob"))
    card = await world.old(*OPEN_CHALLENGE)
    assert "You had your one attempt" in (await fay.press("Old", on=card)).text
    for person in (fay, gus):
        assert "You had your one attempt" in (await person.slash("daily")).text
    assert (await gus.press("Old", on=card)).stock == 49
    assert "Someone has finished" in bob.fresh(card).text
    await bob.slash("leaderboard")
    today = await bob.press("Today")
    assert today.text.count("Someone") == 1
    assert "Dee" not in today.text


async def test_stats_show_the_title_the_puzzles_and_the_wins(world):
    ann, bob = map(world.person, ("Ann", "Bob"))
    stats = (await ann.slash("stats")).text
    assert "League titles: 1" in stats
    assert "Puzzles: 2 won of 2" in stats
    assert "Daily streak: 3 (best 3)" in stats
    assert "Wins: 1 " in (await bob.slash("stats")).text


async def test_the_week_under_way_keeps_its_points_and_is_crowned(world):
    ann = world.person("Ann")
    league = await ann.slash("leaderboard")
    assert stars(league) == {"Bob": 5, "Ann": 2}
    assert "Ann · 2" in league.text.partition("**Last week**")[2]
    table = await press_old(ann, ANNS_DAILY_TABLE)
    assert "Daily of 10 March" in table.text
    assert table.stock == 46
    world.clock.set(NEXT_MONDAY)
    await world.do_chores()
    assert any("**Bob** is the champion" in each.text for each in world.public)


@pytest.mark.parametrize(
    "world",
    [
        # Ann's game under way has 60 cards home: three points, but only two quarters.
        f"UPDATE games SET best_home = 60 WHERE id = {ANNS_DAILY};"
        "UPDATE league SET days = '2 3 0 0 0 0 0', points = 5 WHERE name = 'Ann' AND week = '2026-03-09';"
    ],
    indirect=True,
)
async def test_a_game_under_way_keeps_its_points_and_the_day_goes_on_from_them(world):
    ann = world.person("Ann")
    await press_old(ann, ANNS_DAILY_TABLE)
    await solve_puzzle(ann)
    assert stars(await ann.slash("leaderboard"))["Ann"] == 2 + 3 + 2
    await ann.slash("daily")
    await bring_home(world.services, await ann.stored(), 104)
    await ann.resign()
    assert stars(await ann.slash("leaderboard"))["Ann"] == 2 + 5 + 2


async def test_the_server_keeps_its_zone_and_its_daily_post(world):
    assert "Berlin" in (await world.manager().slash("setup")).text
    assert "Daily of 10 March · Batsford Again" in (await press_old(world.person("Bob"), TODAYS_POST)).text
    world.clock.set("2026-03-11 07:00")  # eight in Berlin
    await world.do_chores()
    assert "The daily deal for 11 March" in world.public[-1].text


async def test_the_open_match_is_played_to_its_end(world):
    ann, bob = map(world.person, ("Ann", "Bob"))
    card = await world.old(*OPEN_MATCH)
    assert "deal 2 of 2" in (await bob.press("Old", on=card)).text
    await bob.press("Draw")
    await bob.resign()
    assert (await press_old(ann, ANNS_MATCH_TABLE)).stock == 47
    await ann.resign()
    assert {"Deal 1 of 2", "Deal 2 of 2"} <= set(ann.fresh(card).options)


async def test_the_closed_match_is_told_once_and_can_be_looked_at(world):
    ann, cy, eve = map(world.person, ("Ann", "Cy", "Eve"))
    assert "**Ann** wins!" in (await cy.slash("help")).text
    assert "**Ann** wins!" not in (await cy.slash("help")).text
    assert "declined" not in (await eve.slash("help")).text  # a ping has told her
    assert "**1.** 🟨 **Ann**" in (await press_old(cy, CLOSED_MATCH)).text
    assert "Ann leads 1–0" in (await cy.slash("stats", player=ann.member)).text


async def test_the_open_duel_is_played_to_its_end(world):
    dee = world.person("Dee")
    card = await world.old(*OPEN_DUEL)
    assert (await press_old(dee, DEES_DUEL_TABLE)).stock == 47
    await dee.resign()
    assert "Rematch" in dee.fresh(card).buttons


async def test_the_reminder_comes(world):
    world.names = {id_: name for name, id_ in PEOPLE.items()}
    await world.old(*OPEN_DUEL)
    world.clock.set(SIX_HOURS_BEFORE_THE_DEADLINES)
    await world.do_chores()
    assert ["Dee"] in world.pings


async def test_the_score_to_beat_stands(world):
    ann = world.person("Ann")
    card = await world.old(*SCORE_TO_BEAT)
    await ann.press("Old", on=card)
    assert "Bob set the score to beat: 7 home" in ann.fresh(card).text
    await ann.press("Draw")
    assert "Bob stays ahead of you" in (await ann.resign()).text


async def test_the_live_shared_table_goes_on_and_the_ended_one_replays(world):
    ann = world.person("Ann")
    table = await world.old(*LIVE_TABLE)
    await ann.press("Old", on=table)
    table = ann.fresh(table)
    assert "**Cy** · Drew 9♠\n**Ann** · Drew" in table.text
    assert table.stock == 45
    assert (await press_old(ann, ENDED_TABLE)).file.filename == "replay.gif"


@pytest.mark.parametrize(("token", "names"), [(TOKEN, [""]), ("reset before the upgrade", [])])
async def test_a_block_is_listed_only_if_its_hash_still_holds(
    tmp_path, sqlite_url, monkeypatch, token, names
):
    await restore(sqlite_url, 4, tmp_path, monkeypatch, suffix="_rich")
    async with open_services(Database(sqlite_url)) as services:
        await services.begin_serving(token)
        assert [block.name for block in await services.blocking.blocked(Actor(PEOPLE["Ann"], ""))] == names
    assert token.encode() not in (tmp_path / "batsford.db").read_bytes()
