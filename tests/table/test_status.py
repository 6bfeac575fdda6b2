"""No typed move is misread, and the status tells what happened."""

import pytest

from engine.moves import HOME
from engine.record import write_record
from engine.variants import AGAIN
from tests.support.crowd import own_moves
from tests.support.games import STUCK, won


async def log_of(person):
    return (await person.stored()).game.done


@pytest.mark.parametrize(
    ("seed", "text", "answer", "log"),
    [
        (1, "9f d 2", "9→home; Draw 2 cards", "9-f d d"),
        (1, "d 2", "Draw; column 2", "d,9-f 2-7"),
        (1, "10,8", "10→8", "10-8,9-f"),
        (8, "3,6 8,5", "3→6; 8→5", "3-6 8-5"),
        (8, "kh", "K♥ → reserve", "9-r"),
    ],
)
async def test_text_with_two_readings_moves_nothing_until_one_is_pressed(ann, seed, text, answer, log):
    await ann.slash("new", seed=str(seed))
    await ann.slash("move", move=text)
    assert await log_of(ann) == ""
    await ann.press(answer)
    assert await log_of(ann) == log


async def test_a_card_and_then_a_move_are_both_played_and_both_told(ann):
    await ann.slash("new", seed="1")
    table = await ann.slash("move", move="ah; 10-8")
    assert "2 moves: A♥ → home, flipping 4♠; 10♥ → J♣, flipping 8♥" in table.text


async def test_a_slip_plays_nothing_and_is_told_why_and_how_to_type_two_moves(ann):
    await ann.slash("new", seed="1")
    refusal = await ann.slash("move", move="2 6 8 1")
    assert "column 6 shows 7♥. If you meant two moves, type 2; 6." in refusal.text
    assert await log_of(ann) == ""
    assert "type 8; d." in (await ann.slash("move", move="8-1 8 d")).text
    assert "two moves" not in (await ann.slash("move", move="2-6")).text


async def test_a_command_that_is_typed_as_a_move_is_named(ann):
    for text, command in {"undo": "/undo", "/hint": "/hint", "Help": "/help", "Zurück": "/undo"}.items():
        assert f"use `{command}`" in (await ann.slash("move", move=text)).text


@pytest.mark.parametrize("word", ["Ziehen", "robar", "Piocher", "comprar"])
async def test_the_word_for_a_draw_is_enough_in_any_language(ann, word):
    await ann.slash("new", seed="2")
    await ann.slash("move", move=word)
    assert (await log_of(ann)).startswith("d")


async def test_chains_and_undos_are_told_in_order_and_no_tip_follows_an_undo(ann):
    await ann.slash("new", seed="1")
    table = await ann.slash("move", move="d, d, 2-7")
    assert "3 moves: Drew 9♠, then A♥ went home, flipping 4♠; Drew 2♠; 3♠ → 4♥, flipping 8♦" in table.text
    await ann.slash("settings", tips=True)
    table = await ann.slash("undo", steps=2)
    assert "Back at move 2 · took back 2 moves: Draw; 3♠ → 4♥" in table.text
    assert "Tip:" not in table.text


@pytest.mark.parametrize(("draws", "cut"), [(8, []), (9, ["…"]), (12, ["…"])])
async def test_a_long_chain_is_counted_whole_and_names_its_last_eight_moves(ann, draws, cut):
    await ann.slash("settings", autoplay=False)
    await ann.slash("new", seed="1")
    table = await ann.slash("move", move="d" * draws)
    drawn = [f"Drew {card}" for card in (await ann.stored()).game.view.waste[-8:]]
    assert f"{draws} moves: " + "; ".join(cut + drawn) in table.text


async def test_turning_tips_on_shows_them_again(ann):
    assert "Tip:" in (await ann.slash("new", seed="1")).text
    assert "Build down in red and black" not in (await ann.slash("new", seed="2")).text
    await ann.slash("settings", tips=True)
    assert "Build down in red and black" in (await ann.slash("new", seed="3")).text


async def test_the_table_still_knows_of_a_restart_or_a_redo_later(ann):
    await ann.slash("new", seed="1")
    await ann.slash("move", move="d, d, 2-7")
    await ann.restart()
    table = await ann.slash("table")
    assert "took back" not in table.text
    assert "Redo all" in table.buttons
    await ann.slash("redo")
    table = await ann.slash("table")
    assert "Move 2 · Drew 9♠" in table.text
    await ann.choose("Redo all")
    assert await log_of(ann) == "d,9-f d 2-7"


async def test_drawing_on_says_when_it_spent_the_second_pass(ann):
    await ann.slash("new", seed="2", variant="again")
    await ann.slash("move", move="d; " * 49)
    assert "Turn waste over · Drew 3 cards" in (await ann.press("⏩")).text


async def test_an_attempt_that_ends_at_a_dead_end_is_not_called_resigned(ann):
    await ann.slash("new", seed=str(STUCK.seed))
    await ann.play(STUCK)
    assert "Ended at a dead end" in (await ann.resign()).text


async def test_bringing_a_record_leaves_the_usual_variant_alone(ann):
    await ann.slash("new", record=write_record(won(AGAIN).rewind(3)))
    assert "Again" not in (await ann.slash("new", seed="1")).text


@pytest.mark.parametrize("option", ["Help", "Analyze"])
async def test_a_choice_that_shows_no_table_leaves_the_current_game_as_it_is(ann, option):
    older = await ann.slash("new", seed="1")
    await ann.slash("new", seed="2")
    await ann.choose(option, on=older)
    assert (await ann.stored()).game.seed == 2


async def test_the_text_display_names_the_cards_in_a_records_error(ann):
    await ann.slash("settings", display="text")
    assert "7 of clubs" in (await ann.slash("new", record="batsford 1 3-2")).text


async def test_a_combination_is_one_press_and_one_undo(ann):
    game = won(AGAIN)
    await ann.slash("new", seed=str(game.seed), variant="again")
    table = await ann.play(game.rewind(59))
    before = await log_of(ann)
    label, button = next(each for each in table.buttons.items() if each[1].custom_id.startswith("both"))
    await ann.press(label)
    assert (await log_of(ann)).removeprefix(before).split()[0].startswith(button.custom_id.split(":")[2])
    await ann.press("Undo")
    assert await log_of(ann) == before


async def test_a_puzzle_has_single_moves_only_and_its_menu_opens_with_the_tools(ann):
    table = await ann.slash("puzzle", variant="batsford")
    assert not [route for route in table.routes if route.startswith("both")]
    assert next(iter(table.options)) == "List the waste"


async def test_however_much_one_tap_did_the_table_says_that_cards_went_home(ann):
    game = won(AGAIN)
    await ann.slash("new", seed=str(game.seed), variant="again")
    for move, action in zip(own_moves(game), game.actions[:-1], strict=False):
        table = await ann.slash("move", move=move)
        assert ("went home" in table.text) == any(move.target == HOME for move in action[1:])
