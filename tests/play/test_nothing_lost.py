"""No game is lost to one tap, commands act on what is marked, and no score shows too soon."""

from unittest.mock import patch

import pytest

from tests.support.clock import DAY


async def test_restart_asks_first_except_in_a_puzzle(ann):
    await ann.slash("new", seed="1")
    await ann.press("Draw")
    assert "Restart?" in (await ann.slash("restart")).text
    assert "Move 2" in (await ann.press("Keep playing")).text
    await ann.choose("Restart")
    assert "Back at the deal" in (await ann.press("Restart")).text

    await ann.slash("puzzle")
    await ann.slash("move", move=next(route for route in ann.last.routes if "play:" in route).split(":")[2])
    assert "Back at the deal" in (await ann.slash("restart")).text


async def test_restarting_a_shared_table_asks_in_private(ann):
    await ann.slash("new", seed="1", together="anyone")
    table = await ann.press("Draw")
    question = await ann.slash("restart")
    assert (question.private, "everyone's moves" in question.text) == (True, True)
    assert ann.fresh(table).text == table.text


async def test_a_player_is_told_when_commands_move_to_another_game(ann):
    old = await ann.slash("new", seed="1")
    stale = old.buttons["Draw"].custom_id
    await ann.press("Draw")
    await ann.slash("new", seed="2")
    await ann.replay_press(old, stale)
    assert "Your commands now act on this game" in ann.fresh(old).text
    table = await ann.slash("draw")
    assert ("seed 1" in table.text, "commands" in table.text) == (True, False)


async def test_a_press_that_shows_no_table_leaves_the_current_game(ann):
    await ann.slash("new", seed="1")
    old = await ann.press("Draw")
    await ann.slash("new", seed="2")
    await ann.choose("Help", old)
    assert "seed 2" in (await ann.slash("draw")).text


async def test_games_marks_the_shared_table_while_commands_act_on_it(world, ann, bob):
    await ann.slash("new", seed="1")
    assert (
        "now act on the shared table"
        in (await ann.press("Draw", await bob.slash("new", together="anyone"))).text
    )

    async def current(person):
        [line] = [line for line in (await person.slash("games")).text.splitlines() if "current" in line]
        return line

    assert "Shared table" in await current(ann)
    assert "seed 1" in await current(ann.in_channel(world.server.create_text_channel("chat")))


@pytest.mark.parametrize(
    ("who", "option", "yes"), [("ann", "Cancel · Bob", "Cancel it"), ("bob", "Decline · Ann", "Decline")]
)
async def test_a_duel_whose_card_is_deleted_can_be_called_off_from_games(ann, bob, who, option, yes):
    await (await ann.slash("challenge", friend=bob.member)).raw.delete()
    person = {"ann": ann, "bob": bob}[who]
    await person.slash("games")
    await person.choose(option)
    await person.press(yes)
    await ann.slash("challenge", friend=bob.member)
    assert "Ann** challenges **Bob" in ann.world.public[-1].text


async def test_games_offers_no_way_out_that_would_be_refused(ann, bob):
    await bob.press("Play", await ann.slash("challenge", friend=bob.member))
    await bob.press("Draw")
    for person in (ann, bob):
        assert not [label for label in (await person.slash("games")).options if label[0] in "CD"]


async def test_a_refusal_spends_no_deal(world, ann, bob):
    await ann.slash("challenge", friend=bob.member)
    await ann.slash("new", seed="1")
    stock = await world.services.deals.in_stock()
    assert "not answered" in (await ann.slash("challenge", friend=bob.member, deals=7)).text
    with patch("bot.service.games.start.MAX_OPEN_GAMES", 1):
        assert "the limit" in (await ann.slash("new", level="hard")).text
    assert await world.services.deals.in_stock() == stock
    assert "easy" in (await ann.slash("new")).text


async def test_a_game_that_goes_on_from_an_open_deal_is_private_until_the_close(world, ann, bob):
    await ann.press("Play", await ann.slash("challenge", friend=bob.member, seed="1"))
    await ann.press("Draw")
    await ann.resign()
    for table in (await ann.press("Play on for fun"), await ann.slash("draw")):
        assert (table.private, "seed 1" in table.text) == (True, True)
        assert "Ask the channel for help" not in table.options
    assert "Challenge friends to this deal" not in (await ann.resign()).buttons
    await world.skip(3 * DAY)
    assert "Challenge friends to this deal" in (await ann.slash("table")).buttons


async def test_a_table_that_was_replaced_says_so(world, ann, bob):
    await ann.slash("new", seed="1", together="anyone")
    for label in ("Draw", "Draw", "Undo"):
        old = await ann.press(label)
    await world.skip(3 * DAY)
    await bob.slash("new", together="anyone")
    assert "was replaced" in (await ann.press("Draw", old)).text
    assert "was replaced" in ann.fresh(old).text


async def test_an_open_duel_shows_the_score_after_another_has_ended(world, ann, bob):
    first = await ann.slash("challenge", friend=bob.member, seed="1")
    second = await bob.slash("challenge", friend=ann.member, seed="2")
    for person, move in ((ann, "9-f"), (bob, "d")):
        await person.press("Play", first)
        await person.slash("move", move=move)
        await person.resign()
    await world.do_chores()
    assert "Ann leads 1–0" in ann.fresh(second).text
