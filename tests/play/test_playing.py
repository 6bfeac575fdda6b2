import re
from io import BytesIO

import pytest
from PIL import Image

from engine.errors import GameError
from engine.game import Game
from engine.moves import DRAW, RESERVE
from engine.notation.intents import resolve
from engine.record import read_record
from engine.rules import legal_moves
from engine.variants import AGAIN, BATSFORD, VARIANTS
from render.text.moves import move_label
from tests.support.clock import DAY
from tests.support.crowd import own_moves
from tests.support.games import STUCK, won
from tests.support.notation import button_label, read_intents
from tests.support.world import Message

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


async def tap_through(person, game, spoken=False):
    """Play by the controls alone."""
    for number, action in enumerate(game.actions):
        if "Finish" in person.last.buttons:
            await person.press("Finish")
            break
        view = game.rewind(number).view
        label = button_label(view, action[0], spoken=spoken)
        if label not in person.last.buttons:
            label = move_label(view, action[0], spoken=spoken)
        if view.can_turn_waste and action[0] == DRAW and not spoken:
            label = "Turn over"
        for _page in range(5):
            if label not in person.last.buttons | person.last.options:
                await person.choose("More moves")
        await (person.press if label in person.last.buttons else person.choose)(label)


@each_variant
@pytest.mark.slow
async def test_a_game_is_won_by_taps_alone_on_one_message(world, ann, variant):
    game = won(variant)
    table = await ann.slash("new", variant=variant.key, seed=str(game.seed))
    await tap_through(ann, game)
    assert "Won in " in ann.last.text
    assert [message.id for message in world.public] == [table.id]


@each_variant
@pytest.mark.slow
async def test_a_game_is_won_by_commands_alone_without_flooding_the_channel(world, ann, variant):
    game = won(variant)
    await ann.slash("new", variant=variant.key, seed=str(game.seed))
    for move in own_moves(game):
        if "Finish" in ann.last.buttons:
            await ann.slash("finish")
            break
        await (ann.slash("draw") if move == "d" else ann.slash("move", move=move))
    assert "Won in " in ann.last.text
    assert len(world.public) == 1


@pytest.mark.slow
async def test_a_game_is_won_from_the_text_alone(ann):
    game = won(AGAIN)
    await ann.slash("settings", display="text")
    table = await ann.slash("new", variant="again", seed=str(game.seed))
    assert table.file is None
    assert f"Column 10: 9 face down, then {game.rewind().view.up[9][0].name}." in table.text
    assert not re.search("[♣♠♥♦→]", table.text + "".join(table.buttons))
    await tap_through(ann, game, spoken=True)
    assert "Won in " in ann.last.text


async def test_the_table_names_its_deal_and_explains_a_first_game(ann):
    table = await ann.slash("new", seed="#1")
    assert "Batsford · seed 1" in table.text
    assert "get every card home" in table.text
    assert [button.label for button in table.rows[-1]] == ["Draw", "⏩", "Undo", "Hint"]
    assert [button.label for button in table.rows[0]] == [
        "3♠\ufe0e → 4♥ · flips",
        "J♣\ufe0e → Q♥ · flips",
        "A♥ → home · flips",
        "10♥ → J♣\ufe0e · flips",
    ]
    assert "Queen of hearts" in table.file.description
    assert Image.open(BytesIO(await table.file.read())).format == "PNG"
    assert "Get all" not in (await ann.slash("new", seed="2")).text


async def test_a_press_is_one_request(world, ann):
    await ann.slash("new", seed="1")
    before = len(world.discord.http_requests)
    await ann.press("Draw")
    assert len(world.discord.http_requests) == before + 1


async def test_buttons_work_a_week_after_a_restart(world, ann):
    await ann.slash("new", seed="1")
    await ann.press("Draw")
    await ann.press("Undo")
    await world.restart(after=7 * DAY)
    assert (await ann.press("Redo")).stock == 48
    assert (await ann.press("Draw")).stock == 47


async def test_a_command_removes_a_table_that_is_days_old(world, ann):
    await ann.slash("new", seed="1")
    await world.restart(after=2 * DAY)
    table = await ann.slash("table")
    assert [message.id for message in world.public] == [table.id]


async def test_only_the_owner_moves_and_others_are_offered_the_deal(ann, bob):
    await ann.slash("new", seed="77")
    table = await ann.press("Draw")
    offer = await bob.press("Undo", on=table)
    assert offer.private
    assert (await ann.stored()).stored.revision == 1
    assert "seed 77" in (await bob.press("Play this deal yourself")).text
    assert (await bob.stored()).game.done == ""


async def test_undo_takes_back_the_automatic_moves_too(ann):
    await ann.slash("new", seed="1")
    assert "then A♥ went home" in (await ann.slash("move", move="8-1")).text
    await ann.slash("undo")
    assert (await ann.stored()).game.view == Game(BATSFORD, 1).view


async def test_with_autoplay_off_nothing_moves_unasked(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("new", seed="1")
    await ann.slash("move", move="8-1")
    assert (await ann.stored()).game.done == "8-1"


async def test_steps_undo_and_redo_several_actions(ann):
    await ann.slash("new", seed="2")
    await ann.slash("move", move="d d d d")
    assert (await ann.slash("undo", steps=3)).stock == 48
    assert (await ann.slash("redo", steps=99)).stock == 45


async def test_a_chain_stops_at_an_illegal_move_and_the_rest_stands(world, ann):
    await ann.slash("new", seed="1")
    refusal = await ann.slash("move", move="8-1, 3-2, d")
    assert refusal.private
    assert "played 1 move of 3" in refusal.text
    assert "7♣ needs a red 8; column 2 shows 3♠." in refusal.text
    assert world.public[-1].stock == 49


async def test_unreadable_text_changes_nothing_and_stays_text(ann):
    await ann.slash("new", seed="1")
    refusal = await ann.slash("move", move="d, @everyone **X**")
    assert refusal.private
    assert "Try 3-7" in refusal.text
    assert "“\\@\u200beveryone \\*\\*X\\*\\*”" in refusal.text
    assert (await ann.stored()).stored.revision == 0


async def test_suggestions_are_the_legal_moves_and_can_be_played(ann):
    assert await ann.suggestions("move", "move") == []
    await ann.slash("new", seed="1")
    assert len(await ann.suggestions("move", "move")) == len(legal_moves(Game(BATSFORD, 1).view))
    for typed in ("jc", "8", "8-1", "J♣"):
        assert await ann.suggestions("move", "move", typed) == ["J♣ → Q♥"]
    assert "J♣ → Q♥" in (await ann.slash("move", move="J♣ 8→1")).text


async def test_the_form_plays_moves_on_its_table(world, ann):
    table = await ann.slash("new", seed="2")
    await ann.choose("Type moves")
    after = await ann.submit("d d")
    assert (after.id, after.stock == 47) == (table.id, True)


async def test_reserve_asks_which_king(world, ann):
    def kings(seed):
        return [move for move in legal_moves(Game(BATSFORD, seed).view) if move.target == RESERVE]

    seed = next(seed for seed in range(1, 200) if len(kings(seed)) == 2)
    table = await ann.slash("new", seed=str(seed))
    question = await ann.slash("reserve")
    assert question.private
    assert list(question.buttons) == [
        label.partition(" · ")[0] for label in table.buttons if "→ reserve" in label
    ]
    await ann.press(next(iter(question.buttons)))
    assert len(ann.screen) == len(world.public) == 1
    await ann.slash("reserve", source=str(kings(seed)[1].source + 1))
    assert len((await ann.stored()).game.view.reserve) == 2
    assert "King's place" in (await ann.slash("reserve", source="d")).text


async def test_buried_waste_cards_are_counted_and_can_be_listed(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("new", seed="1")
    table = await ann.slash("move", move="d " * 12)
    assert "Waste: 12 cards" in table.file.description
    listed = await ann.choose("List the waste")
    assert re.search(r"12 cards, top first: (\w+., ){7}A♠, 3♣, Q♥, 2♠, 9♠\.", listed.text)


async def test_draw_until_playable_is_one_action(ann):
    await ann.slash("new", seed="32000")
    await ann.slash("draw", until_playable=True)
    [action] = (await ann.stored()).game.actions
    assert action[0] == DRAW


async def test_a_dead_end_offers_ways_out_and_ends_nothing(ann):
    game = STUCK
    await ann.slash("new", seed=str(game.seed))
    table = await ann.slash("move", move=", ".join(own_moves(game)))
    assert "Dead end" in table.text
    assert {"Undo", "Restart", "New deal", "Analyze"} <= set(table.buttons)
    assert not (await ann.stored()).has_ended
    await ann.press("Restart")
    assert (await ann.press("Restart")).stock == 49


async def test_resigning_asks_first_and_the_game_stays_current(ann):
    await ann.slash("new", seed="1")
    await ann.choose("Resign")
    await ann.press("Keep playing")
    await ann.choose("Resign")
    assert "Resigned" in (await ann.press("Resign")).text
    assert "You resigned this game" in (await ann.slash("draw")).text
    assert "Resigned" in (await ann.slash("table")).text
    assert (await ann.restart()).stock == 49


async def test_finish_is_offered_only_when_it_wins(ann):
    game = won(AGAIN)
    await ann.slash("settings", autoplay=False)
    assert "Finish" not in (await ann.slash("new", variant="again", seed=str(game.seed))).buttons
    assert (await ann.slash("finish")).private
    await ann.slash("move", move=" ".join(map(str, game.moves[:-8])))
    assert [label for label in ann.last.buttons if "," in label] == []
    assert "Won in " in (await ann.press("Finish")).text
    await ann.slash("undo")
    assert (await ann.stored()).game.view.cards_home == 96
    assert "Won in " in (await ann.slash("finish")).text


async def test_export_is_a_private_record(ann):
    game = won(BATSFORD).rewind(9)
    await ann.slash("new", seed=str(game.seed))
    await ann.slash("move", move=", ".join(own_moves(game)))
    export = await ann.slash("export")
    assert (export.private, export.file.filename) == (True, f"batsford-{game.seed}.txt")
    assert read_record((await export.file.read()).decode()).position == game.position


async def test_going_private_takes_the_table_out_of_the_channel(world, ann):
    table = await ann.slash("new", seed="1")
    await ann.slash("settings", private=True)
    assert (await ann.press("Draw", on=table)).private
    assert world.public == []


async def test_it_plays_in_direct_messages(world):
    user = world.discord.create_user("Cy")
    assert "seed 5" in Message((await user.slash("new", seed="5")).response.message).text
    assert "belong to servers" in (await user.slash("leaderboard")).response.content


@pytest.mark.slow
async def test_the_text_display_shows_no_suit_sign_in_hints_refusals_or_analysis(ann):
    await ann.slash("settings", display="text")
    await ann.slash("new", variant="again", seed="1")
    seen = [await ann.slash("analyze"), await ann.press("Show me a win")]
    await ann.choose("List the waste", on=await ann.slash("table"))
    for action in won(AGAIN).actions[:10]:
        for typed in ("4-3", "3-f", "5-r", "kd", "1", "w", "qc 2", "2 on kh"):
            view = (await ann.stored()).game.view
            try:
                resolve(view, *read_intents(typed))
            except GameError:
                seen.append(await ann.slash("move", move=typed))
        seen += [
            await ann.slash("hint"),
            await ann.slash("move", move=str(action[0])),
        ]
    texts = [
        *await ann.suggestions("move", "move"),
        *(text for each in seen for text in (each.text, *each.buttons, *each.options)),
    ]
    assert "Queen of clubs needs a red King; column 3 shows 7 of clubs." in "".join(texts)
    assert re.search(r"Hint:.*\. \w+ \w+ of \w+ before the next draw", "".join(texts))
    assert [text for text in texts if re.search("[♣♠♥♦→]", text)] == []
