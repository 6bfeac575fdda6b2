"""No wrong tap may cost a game."""

import re

import pytest

from engine.game import Game
from engine.moves import DRAW, HOME
from engine.record import MAX_RECORD_LENGTH, write_record
from engine.variants import AGAIN, BATSFORD
from render.text.actions import short_story_of, story_of
from tests.support.games import STUCK, WON_SECRET, won

GAME = won(AGAIN)
POSTING = ("new:", "quick:", "full:", "share:", "dare:", "replay:", "restart:", "same:")


async def win(person):
    await person.slash("new", variant="again", seed=str(GAME.seed))
    return await person.play(GAME)


@pytest.mark.parametrize("slip", ["Restart", "/restart", "/undo"])
async def test_a_won_game_keeps_its_record_whatever_follows(world, ann, slip):
    table = await win(ann)
    await (ann.slash(slip[1:]) if slip.startswith("/") else ann.press(slip))
    assert (await ann.stored()).stored.id == 2
    await ann.slash("move", move="d")
    assert "Won in " in ann.fresh(table).text
    await ann.slash("games")
    await ann.choose("2. Batsford Again")
    assert (await ann.stored()).game == GAME


async def test_a_restart_in_mid_game_says_how_to_get_it_back(ann):
    await ann.slash("new", variant="again", seed=str(GAME.seed))
    await ann.play(GAME.rewind(9))
    assert "**Redo all** brings your game back" in (await ann.restart()).text
    await ann.press("Redo all")
    assert (await ann.stored()).game.done == GAME.rewind(9).done


@pytest.mark.parametrize("deal", ["daily", "new"])
async def test_resign_asks_first(ann, deal):
    await ann.slash(deal)
    if deal == "new":
        await ann.press("Draw")
    assert "**Resign?**" in (await ann.slash("resign")).text
    assert not (await ann.stored()).has_ended


@pytest.mark.parametrize("button", ["Decline", "Cancel"])
async def test_calling_a_challenge_off_asks_first(ann, bob, button):
    card = await ann.slash("challenge", friend=bob.member)
    person = bob if button == "Decline" else ann
    assert (await person.press(button, on=card)).private
    await person.press("Keep it open")
    assert "Play" in ann.fresh(card).buttons


async def test_a_second_tap_where_finish_was_posts_nothing(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("new", variant="again", seed=str(GAME.seed))
    before = await ann.slash("move", move=" ".join(map(str, GAME.moves[:-4])))
    [row] = [
        number
        for number, row in enumerate(before.rows)
        if any(each.custom_id.startswith("finish") for each in row)
    ]
    after = await ann.press("Finish")
    for hit in (*after.rows[row : row + 1], after.rows[row - len(before.rows)]):
        assert not [button for button in hit if button.custom_id.startswith(POSTING)]


@pytest.mark.parametrize(("command", "option"), [("move", "move"), ("reserve", "source")])
async def test_a_stale_suggestion_cannot_move_a_twin(ann, command, option):
    await ann.slash("new", seed="264")
    choices = await ann.member.autocomplete(ann.channel, command, option, "park")
    [value] = [choice["value"] for choice in choices if choice["name"] == "K♣ → reserve"]
    await ann.slash(command, **{option: value})
    assert (await ann.stored()).game.view.up[5][-1].code == "KC"
    assert "nothing was played" in (await ann.slash(command, **{option: value})).text
    assert len((await ann.stored()).game.view.reserve) == 1


@pytest.mark.parametrize("control", ["Hint", "List the waste", "Draw"])
async def test_a_press_that_shows_a_table_makes_its_game_current(ann, control):
    first = await ann.slash("new", seed="1")
    await ann.slash("new", seed="2")
    await (ann.choose if control in first.options else ann.press)(control, on=first)
    assert "seed 1" in (await ann.slash("draw")).text


async def test_new_deal_with_private_on_takes_the_old_table_out_of_the_channel(world, ann):
    table = await ann.slash("new", seed="1")
    await ann.slash("settings", private=True)
    assert (await ann.choose("New deal", on=table)).private
    assert world.public == []


async def test_with_private_turned_off_the_next_press_is_public(world, ann):
    await ann.slash("settings", private=True)
    table = await ann.slash("new", seed="1")
    await ann.slash("settings", private=False)
    public = await ann.press("Draw", on=table)
    assert not public.private
    assert (await ann.press("Draw")).id == public.id


@pytest.mark.parametrize(
    ("deal", "option"),
    [("new", "Type moves"), ("new", "Help"), ("daily", "Share"), ("games", "1. Batsford")],
)
async def test_a_menu_is_edited_after_each_choice_so_that_it_works_twice_running(ann, deal, option):
    await ann.slash("new", seed="1")
    menu = await ann.slash(deal)
    if deal == "daily":
        menu = await ann.slash("draw")
    await ann.choose(option)
    after = ann.fresh(menu)
    assert after.raw.edited_at
    assert (after.text, after.routes, bool(after.file)) == (menu.text, menu.routes, bool(menu.file))


async def test_strict_undo_disables_what_it_would_refuse(ann, bob):
    await ann.slash("settings", autoplay=False)
    await ann.press("Play", on=await ann.slash("challenge", seed="1", undo="strict"))
    table = await ann.press("Draw")
    assert (table.buttons["Undo"].disabled, "Restart" in table.options) == (True, False)
    assert not (await ann.slash("move", move="w-10")).buttons["Undo"].disabled


async def test_the_status_line_says_what_happened(ann):
    await ann.slash("new", seed="1")
    assert "Move 2 · Drew 9♠, then A♥ went home, flipping 4♠" in (await ann.press("Draw")).text
    await ann.press("Draw")
    assert "Back at move 2 · took back Draw" in (await ann.press("Undo")).text
    assert "Move 3 · Drew 2♠" in (await ann.press("Redo")).text
    assert re.search(r"Drew \d cards, ending on", (await ann.press("⏩")).text)


async def test_the_list_of_the_waste_stays_until_it_is_closed(world, ann):
    await ann.slash("new", seed="1")
    await ann.choose("List the waste")
    await world.restart()
    table = await ann.press("Draw")
    assert "The waste holds 1 card: 9♠." in table.text
    assert "Unseen, by rank: **A** ♣♣♠♠♥♦♦; **2**" in table.text
    assert "Unseen" not in (await ann.choose("Close the list")).text


@pytest.mark.parametrize("form", ["text", "code block", "file", "Notepad file"])
async def test_a_record_is_brought_back_and_counts_in_no_totals(world, ann, form):
    record = write_record(GAME.rewind(30))
    given = {
        "text": {"record": record},
        "code block": {"record": f"```text {record} ```"},
        "file": {"file": ("again-1.txt", f"{record}\n".encode())},
        "Notepad file": {"file": ("again-1.txt", f"{record}\r\n".encode("utf-16"))},
    }
    assert "not in your stats" in (await ann.slash("new", **given[form])).text
    assert (await ann.stored()).game.position == GAME.rewind(30).position
    await ann.restart()
    assert "Won in " in (await ann.play(GAME)).text
    assert "score to beat" not in (await ann.press("Challenge friends to this deal")).text
    assert world.rows("careers") == world.rows("tallies") == []


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"record": "batsford 1 d 3-2"}, "Move 2"),
        ({"record": write_record(STUCK), "seed": "5"}, "its own variant and seed"),
        ({"file": ("big.txt", b" " * 3 * MAX_RECORD_LENGTH)}, "too large"),
        ({"file": ("table.png", b"\x89PNG\r\n\x1a\n\0\0")}, "is not a record"),
        ({"file": ("table.png", bytes(range(256)))}, "not a text file"),
        ({"seed": "#ms32000"}, "another of PySolFC's shuffles"),
    ],
)
async def test_what_cannot_be_brought_back_is_refused_with_its_reason(world, ann, given, words):
    assert words in (await ann.slash("new", **given)).text
    assert world.rows("games") == []


async def test_redo_all_after_a_restart_returns_to_where_the_game_was(ann):
    assert "Redo" not in (await ann.slash("new", seed="2")).buttons
    await ann.slash("move", move="d d d d d")
    await ann.slash("undo", steps=2)
    await ann.restart()
    assert (await ann.press("Redo all")).stock == 46


async def test_a_long_story_is_cut_to_a_count_and_told_whole_in_the_description(ann):
    await ann.slash("settings", tips=False)
    game = WON_SECRET
    await ann.slash("new", variant="again", seed=str(game.seed))
    stories = [
        story_of(game.rewind(number).position, action) for number, action in enumerate(game.actions[:-1])
    ]
    longest = stories.index(max(stories, key=len))
    await ann.play(game.rewind(longest))
    table = await ann.slash("move", move=str(game.actions[longest][0]))
    sent = sum(move.target == HOME for move in game.actions[longest][1:])
    assert table.text.endswith(f" · {sent} cards went home")
    assert table.file.description.count("flipping") == stories[longest].count("flipping") > 0


def test_a_short_story_of_draws_names_the_last_card():
    game = Game(BATSFORD, 1)
    last = game.act([DRAW] * 3).view.waste[-1]
    assert short_story_of(game.position, [DRAW] * 3) == f"Drew 3 cards, ending on {last}"
