"""Which moves get a button, and which of those are blue."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.chat.core.reply import BLUE
from bot.chat.table import controls, phone_layout
from bot.i18n import CODES, in_language
from bot.model.game import Deal, StoredGame
from bot.model.parties import Person
from bot.model.player import Display, Player
from bot.model.session import GameSession
from engine.choices import choices
from engine.effects import was_possible
from engine.game import Game
from engine.moves import parse_move
from engine.position import Position
from engine.rules import foresee
from engine.variants import AGAIN, BATSFORD, VARIANTS
from tests.support.games import view_of, won


def rows_of(game, display=Display.STANDARD, came_from=0):
    deal = Deal(game.variant, game.seed)
    stored = StoredGame(1, Person(1, "Ann"), deal, 0, done=game.done, came_from=came_from)
    vars(stored.game)["position"] = game.position
    session = GameSession(stored, Player(1, display=display), None, 0)
    return controls.playing(session, None, False, 0, controls.Extras()).rows


def game_at(view):
    game = Game(view.variant, 1)
    vars(game)["position"] = Position(view, (), ())
    return game


def buttons_of(game, **options):
    return [button for row in rows_of(game, **options)[:-2] for button in row if button.enabled]


def labels_of(game):
    """Of the buttons, and of the moves in the menu."""
    options = [each for each in rows_of(game)[-2].options if each.route.startswith(("play:", "both:"))]
    return [button.label for button in buttons_of(game)], [option.label for option in options]


def test_what_the_last_press_made_possible_is_blue():
    def blue(game, **options):
        return [button.route.split(":")[2] for button in buttons_of(game, **options) if button.style == BLUE]

    drawn = Game(BATSFORD, 1, "9-f d")
    assert (len(buttons_of(drawn)) > 1, blue(drawn)) == (True, ["w-10"])
    assert blue(Game(BATSFORD, 1)) == []
    assert blue(drawn, came_from=3) == []


def test_a_card_that_has_only_changed_its_place_has_no_new_move_home():
    before = view_of("9S", waste="8H", home={"H": (7, 0)})
    assert was_possible(before, foresee(before, parse_move("w-1")), [parse_move("1-f")])


def test_a_move_with_drawing_on_sends_the_plain_one_to_the_menu():
    assert labels_of(game_at(view_of("KS", waste="QH", stock=3)))[0] == ["Q♥ → K♠ ⏩"]
    assert "Q♥ → K♠" in labels_of(game_at(view_of("KS", waste="QH", stock=3)))[1]


def test_a_run_of_cards_for_home_is_in_the_menu():
    view = view_of("6S", "6H", down=[0, 1], home={"S": (5, 0), "H": (5, 0)})
    assert labels_of(game_at(view)) == (
        ["6♠ → home · clears a column", "6♥ → home · flips"],
        ["Home: 6♠, 6♥ · flips"],
    )


def test_a_card_that_is_safe_at_home_has_no_other_button():
    assert labels_of(game_at(view_of("AD", "2C", down=[1, 1]))) == (["A♦ → home · flips"], ["A♦ → 2♣"])
    unsafe = view_of("5D", "6C", down=[1, 1], home={"D": (4, 0)})
    assert [*map(str, choices(unsafe).ordinary)] == ["1-f", "1-2"]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_move_begins_two_buttons_and_no_combination_lingers(variant):
    line = won(variant)
    ages = Counter()
    oldest = 0
    for number in range(line.action_count):
        buttons = buttons_of(replace(line.rewind(number), undone=""))
        firsts = [button.route.split(":")[2].split(",")[0] for button in buttons]
        assert len({*firsts}) == len(firsts)
        shown = [button.label for button in buttons if button.route.startswith("both:")]
        ages = Counter({label: ages[label] + 1 for label in shown})
        oldest = max([oldest, *ages.values()])
    assert 1 < oldest <= 5


@pytest.mark.parametrize("code", CODES)
def test_the_last_row_is_one_line_and_a_screen_reader_keeps_its_words(code):
    turning = view_of("KS", down=[1], waste="5H", variant=AGAIN)._replace(pass_number=1)
    finishing = view_of("KS", home={"S": (13, 12)} | dict.fromkeys("CHD", (13, 13)))
    for view, last in ((Game(AGAIN, 1).view, "hint"), (turning, "hint"), (finishing, "finish")):
        with in_language(code):
            row = rows_of(game_at(view))[-1]
            spoken = rows_of(game_at(view), Display.TEXT)[-1]
        assert [button.route.split(":")[0] for button in row] == ["draw", "dig", "undo", last]
        assert phone_layout.lines_in([row]) == 1
        assert row[0].label.isalpha() or view is turning
        assert all(button.label[0].isalpha() for button in spoken)
