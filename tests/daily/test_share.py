"""The story that Share tells."""

import re

from engine.game import Game
from engine.moves import DRAW
from engine.variants import BATSFORD
from render.text.story import story_squares
from tests.support.clock import DAY
from tests.support.dailies import solve_puzzle, win
from tests.support.games import STUCK
from tests.support.stock import quick_wins


def test_each_square_says_what_its_stretch_did():
    seen = set()
    for won in quick_wins():
        game = won.rewind(30)
        views = [game.rewind(presses).view for presses in range(0, 31, 3)]
        for square, before, after in zip(story_squares(game), views[:-1], views[1:], strict=True):
            home, turned = after.cards_home - before.cards_home, before.cards_down - after.cards_down
            assert {"🟩": home > turned, "🟨": turned >= max(home, 1), "⬛": home == turned == 0}[square]
            seen.add(square)
    assert len(seen) == 3


def test_a_story_grows_with_its_game_up_to_ten_squares():
    won = max(quick_wins(), key=lambda game: game.action_count)
    lengths = [len(story_squares(won.rewind(presses))) for presses in (0, 1, 5, 6, 14, 30, 99)]
    assert lengths == [0, 1, 1, 2, 4, 10, 10]
    assert story_squares(Game(BATSFORD, 1).act([DRAW])) == "⬛"


async def test_a_win_is_a_row_of_squares_and_its_stars_with_no_card(ann):
    await ann.slash("daily")
    await win(ann)
    text = (await ann.press("Share")).text
    assert re.search(r"\n[🟩🟨⬛]{9}🟩🏆\n⭐{5} · won · 🔥", text)
    assert not re.search("[♠♣♥♦]", text)


async def test_a_puzzles_story_has_no_square_for_a_single_press(ann):
    await solve_puzzle(ann)
    assert re.search(r"^🧩 .*\n[🟩⬛]{2,4}🏆\n⭐⭐ · solved", (await ann.press("Share")).text)


async def test_a_story_ends_in_how_the_game_stands(world, ann, bob):
    for person in (ann, bob):
        await person.slash("settings", autoplay=False)
        await person.slash("daily")
        await person.slash("draw")
    assert re.search("\n⬛⏳\n.* · still playing", (await ann.choose("Share")).text)
    await ann.resign()
    assert re.search("\n⬛🏳️\n.* · resigned", (await ann.press("Share")).text)
    await world.skip(DAY)
    assert re.search("\n⬛⏰\n.* · unfinished", (await bob.choose("Share")).text)


async def test_a_dead_end_ends_a_story(world, ann):
    await ann.slash("daily")
    world.change(f"UPDATE games SET seed = '{STUCK.seed}', setup = '', level = NULL, best_home = 0")
    await ann.play(STUCK)
    await ann.resign()
    assert re.search("🧱\n.* · dead end", (await ann.press("Share")).text)
