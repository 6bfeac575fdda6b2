import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.chat.core.locks import MAX_WAITING
from tests.support.processes import until
from tests.support.servers import owing_posts
from tests.support.standin import payloads
from tests.support.standin.payloads import is_private, text_of
from tests.support.standin.people import Person, game_shown, route_of, stock_shown
from tests.support.standin.process import BotProcess
from tests.support.standin.server import Fault

pytestmark = pytest.mark.slow


def revision(table):
    return game_shown(table)[1]


async def test_presses_made_while_the_gateway_is_down_arrive_on_resume(discord, ann):
    table = await ann.slash("new", seed="2")
    session = discord.gateway.sessions[0]
    await session.socket.close(code=4000)
    press = await ann.tap(table, route_of(table, "Draw"))
    # discord.py waits up to two seconds to reconnect, which is no part of this test.
    press.sent_at += 10
    assert revision(await ann.press(await press.message(), "Draw")) == 2
    assert session.resumes == 1


@pytest.mark.parametrize("status", [429, 500])
@pytest.mark.usefixtures("never_deferring")
async def test_a_passing_failure_is_retried_and_the_move_counts_once(discord, ann, status):
    table = await ann.slash("new", seed="2")
    discord.faults.append(Fault("callback", status))
    assert revision(await ann.press(table, "Draw")) == 1


@pytest.mark.usefixtures("never_deferring")
async def test_after_a_lost_answer_the_next_press_shows_the_truth_and_repeats_nothing(discord, bot, ann):
    table = await ann.slash("new", seed="2")
    discord.faults.append(Fault("callback", 404, 10062))
    lost = await ann.tap(table, route_of(table, "Draw"))
    await until(lambda: "10062" in bot.log)
    table = await ann.press(table, "Draw")
    assert revision(table) == 1
    assert "nothing was played" in text_of(table)
    assert sum(lost.payload["token"] in request for request in discord.requests) == 1


@pytest.mark.usefixtures("never_deferring")
async def test_a_table_whose_message_is_gone_is_posted_afresh(discord, ann):
    table = await ann.slash("new", seed="2")
    discord.faults.append(Fault("callback", 404, 10008))
    fresh = await ann.press(table, "Draw")
    assert fresh["id"] != table["id"]
    assert revision(await ann.press(fresh, "Draw")) == 2


@pytest.mark.usefixtures("never_deferring")
async def test_without_permission_the_table_is_private_and_says_why(discord, ann):
    discord.faults.append(Fault("callback", 403, 50013))
    table = await ann.slash("new", seed="2")
    assert is_private(table)
    assert "lack the permission" in text_of(table)
    assert revision(await ann.press(table, "Draw")) == 1


async def test_an_interaction_delivered_twice_acts_once(discord, ann):
    await ann.slash("new", seed="2")
    draw = await ann.command("draw")
    await discord.deliver(draw.payload)
    await draw.message()
    assert revision(await ann.slash("table")) == 1


async def test_a_double_tap_turns_one_card_and_both_are_answered(ann):
    table = await ann.slash("new", seed="2")
    presses = [await ann.tap(table, route_of(table, "Draw")) for _ in range(2)]
    assert [revision(await press.message()) for press in presses] == [1, 1]


@pytest.mark.parametrize("button", ["Quick game", "Full game"])
async def test_a_double_tap_on_the_next_game_deals_once(ann, button):
    await ann.slash("new", variant="again", seed="2")
    table = await ann.slash("resign")
    presses = [await ann.tap(table, route_of(table, button)) for _ in range(2)]
    assert len({game_shown(await press.message()) for press in presses}) == 1


@pytest.mark.parametrize("guild_id", [None, 500])
async def test_a_user_install_plays_a_challenge_with_no_access_to_the_channel(discord, bot, guild_id):
    owner, friend = (Person(discord, id_, guild_id, installer=21) for id_ in (21, 22))
    discord.faults += [Fault("/channels/", 403, 50001) for _ in range(20)]
    await owner.slash("new", seed="2")
    assert revision(await owner.slash("draw")) == 1
    card = await owner.slash("challenge", seed="2")
    join = await friend.tap(card, route_of(card, "Play"))
    assert is_private(await join.message())
    assert "user22 is playing" in text_of(await join.message())
    await friend.slash("draw")
    await friend.press(await friend.slash("resign"), "Resign")
    await friend.slash("table")
    other = await owner.slash("challenge", seed="3")
    await owner.press(await owner.press(other, "Cancel"), "Cancel it")
    await until(lambda: "cancelled" in str(discord.messages[other["id"]]))
    assert not [request for request in discord.requests if " /channels" in request]


async def test_a_flood_is_cut_short_and_harms_nobody_else(discord, ann, bob):
    table, other = await ann.slash("new", seed="2"), await bob.slash("new", seed="2")
    # Her first answer is held up, so the rest must wait behind it.
    discord.faults.append(Fault("callback", delay=1))
    flood = [await ann.tap(table, route_of(table, "Draw"))]
    await until(lambda: not discord.faults)
    flood += [await ann.tap(table, route_of(table, "Draw")) for _ in range(100)]
    assert revision(await bob.press(other, "Draw")) == 1
    answers = await asyncio.gather(*(press.message() for press in flood))
    assert sum("too fast" in text_of(answer) for answer in answers) == len(flood) - MAX_WAITING
    assert revision(await ann.slash("table")) == 1


def bot_with(patch):
    return (
        sys.executable,
        "-c",
        f"import render.table as t, time\n{patch}\nfrom bot.cli import main; main([])",
    )


async def test_a_picture_that_takes_four_seconds_is_deferred(discord, tmp_path, stocked_url):
    slow = bot_with("draw = t.draw_table; t.draw_table = lambda *scene: time.sleep(4) or draw(*scene)")
    async with BotProcess(discord, tmp_path, slow):
        ann = Person(discord, 11)
        deal = await ann.command("new", seed="2")
        table = await deal.message()
        press = await ann.tap(table, route_of(table, "Draw"))
        after = await press.message()
    assert deal.deferred
    assert press.deferred
    assert (after["id"], is_private(after), revision(after)) == (table["id"], False, 1)
    assert deal.original["id"] not in discord.messages


async def test_a_fault_in_the_code_gets_a_private_apology_and_a_log_line(discord, tmp_path, stocked_url):
    async with BotProcess(discord, tmp_path, bot_with("t.draw_table = None")) as bot:
        apology = await Person(discord, 11).slash("new", seed="2")
    assert is_private(apology)
    assert "Sorry" in text_of(apology)
    assert "TypeError" in bot.log


async def test_under_overload_presses_are_deferred_and_none_is_late(discord, tmp_path, stocked_url):
    crawl = bot_with(
        "draw = t.draw_table; t.draw_table = lambda *s: s[0].before and time.sleep(0.06) and 0 or draw(*s)"
    )
    async with BotProcess(discord, tmp_path, crawl):
        people = [Person(discord, 100 + number) for number in range(80)]
        tables = [await person.slash("new", seed="2") for person in people]
        presses = [
            await p.tap(table, route_of(table, "Draw")) for p, table in zip(people, tables, strict=True)
        ]
        assert {revision(await press.message()) for press in presses} == {1}
    assert any(press.deferred for press in presses)


async def test_a_form_opened_before_a_restart_plays_its_moves(bot, ann):
    table = await ann.slash("new", seed="2")
    form = await ann.press(table, "Type moves")
    await bot.kill()
    await bot.start()
    assert stock_shown(await ann.submit(table, form, "d d")) == 47


async def test_daily_posts_go_out_side_by_side_and_a_bad_channel_delays_no_other(discord, tmp_path, bot):
    discord.latency = 0.15
    discord.faults += [Fault("POST /channels/1/", 500) for _ in range(5)]
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as database, database:
        database.execute(owing_posts(1, 60))
    await until(lambda: len(discord.messages) == 59)
    assert discord.faults
    assert discord.most_at_once > 1


@pytest.mark.usefixtures("never_deferring")
async def test_suggestions_that_come_too_late_are_one_line_in_the_log(discord, bot, ann):
    discord.faults.append(Fault("callback", 404, 10062))
    await ann.type("daily", "day", "y")
    await until(lambda: "autocomplete" in bot.log)
    assert "Traceback" not in bot.log


LATE = Fault("callback", 404, 10062)
DROPPED = Fault("callback", hangs_up=True)
ANSWER_LOST = Fault("callback", lands=True, hangs_up=True)


@pytest.mark.parametrize("fault", [LATE, DROPPED, ANSWER_LOST])
@pytest.mark.parametrize("by_command", [False, True])
@pytest.mark.usefixtures("never_deferring")
async def test_a_public_table_shows_a_move_whose_answer_failed(discord, ann, fault, by_command):
    table = await ann.slash("new", seed="2")
    await ann.slash("help")
    discord.faults.append(fault)
    await (ann.command("draw") if by_command else ann.tap(table, route_of(table, "Draw")))
    await until(lambda: f"PATCH /channels/500/messages/{table['id']}" in discord.requests)
    await until(lambda: game_shown(discord.messages[table["id"]])[1] == 1)
    assert not any("Sorry" in text_of(each) for each in discord.messages.values())


@pytest.mark.parametrize("fault", [LATE, DROPPED, ANSWER_LOST])
@pytest.mark.usefixtures("never_deferring")
async def test_a_challenge_whose_answer_failed_gets_one_card(discord, tmp_path, ann, fault):
    def card_id():
        with closing(sqlite3.connect(tmp_path / "batsford.db")) as database:
            return database.execute("SELECT max(message_id) FROM challenges").fetchone()[0]

    discord.faults.append(fault)
    await ann.command("challenge", seed="1")
    await until(card_id)
    assert [*discord.messages] == [str(card_id())]


@pytest.mark.parametrize(
    "members", [{"12": {"roles": [], "joined_at": None, "flags": 0, "permissions": "0"}}, {}]
)
async def test_a_friend_who_cannot_see_the_channel_is_told_in_private(discord, ann, bob, members):
    data = payloads.command_data("challenge", {"friend": payloads.user(12), "seed": "1"})
    data["resolved"]["members"] = members
    command = await discord.deliver(payloads.interaction(2, data, ann.id, ann.guild_id, None))
    await command.message()
    assert "can't see this channel" in text_of(await command.message())
    command = await bob.command("help")
    await command.message()
    news = await command.message()
    assert "challenges you" in text_of(news)
    assert "Duel" in text_of(await bob.press(news, "Play"))
    assert discord.pings == []
