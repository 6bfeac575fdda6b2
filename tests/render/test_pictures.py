import io
import math
import subprocess
import sys
from io import BytesIO
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from PIL import Image, ImageChops, ImageSequence, ImageStat

from engine.cards import DECK, HEARTS, SPADES, Card
from engine.game import MAX_MOVES, Game
from engine.moves import parse_move
from engine.rules import legal_moves
from engine.variants import AGAIN
from render import layout
from render.animation import MAX_BYTES, replay_gif
from render.charts import LINE_COLOURS, Line, race_png
from render.flight import flight_gif
from render.scene import Scene, Win
from render.sprites import face
from render.table import draw_table, table_png
from render.text.table import alt_text, table_text
from render.theme import STANDARD, THEMES
from tests.support.games import cards, random_games, view_of, won
from tests.support.long_games import shuffled_to
from tests.support.stock import quick_wins

each_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
PHONE = 284
LONGEST_RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"


def on_a_phone(view, theme):
    picture = draw_table(Scene(view), theme).convert("RGB")
    return picture.resize((PHONE, picture.height * PHONE // picture.width), Image.Resampling.LANCZOS)


def clearly_different_pixels(first, second):
    return sum(ImageChops.difference(first, second).convert("L").histogram()[48:])


@given(random_games)
def test_every_table_is_a_small_png_that_decodes_to_what_was_drawn(game):
    scene = Scene.of(game)
    data = table_png(scene)
    picture = Image.open(BytesIO(data))
    assert len(data) < 60_000
    assert picture.convert("RGB").tobytes() == draw_table(scene).convert("RGB").tobytes()


@each_theme
def test_each_card_of_the_tallest_column_shows_its_rank_and_suit_on_a_phone(theme):
    view = view_of(LONGEST_RUN, down=[9])
    plain = on_a_phone(view, theme)
    for place, card in enumerate(cards(LONGEST_RUN)):
        for other in (Card(card.rank % 13 + 1, card.suit), Card(card.rank, card.suit ^ 1)):
            run = (*view.up[0][:place], other, *view.up[0][place + 1 :])
            assert (
                clearly_different_pixels(plain, on_a_phone(view._replace(up=(run, *view.up[1:])), theme)) >= 8
            )


@each_theme
def test_red_and_black_differ_in_greyscale_by_more_than_the_suit_sign(theme):
    red, black = (
        draw_table(Scene(view_of(Card(7, suit).code)), theme).convert("L") for suit in (HEARTS, SPADES)
    )
    card = ImageChops.difference(red, black).getbbox()
    assert abs(ImageStat.Stat(red.crop(card)).mean[0] - ImageStat.Stat(black.crop(card)).mean[0]) > 8


@pytest.mark.parametrize(
    ("before", "between", "after"),
    [
        (view_of("3H"), view_of(), view_of("KS")),
        (view_of("9S 8H 7C"), view_of("9S"), view_of("9S 8D")),
        (view_of(reserve="KH"), view_of(), view_of(reserve="KS")),
    ],
)
def test_a_card_that_takes_the_place_of_another_in_one_press_is_outlined(before, between, after):
    pictures = [draw_table(Scene(after, each)).tobytes() for each in (before, between, None)]
    assert pictures[0] == pictures[1] != pictures[2]


def test_alt_text_fits_discords_limit_on_the_wordiest_table():
    home = dict.fromkeys("CSHD", (12, 12))
    view = view_of(
        *["QD JD QD"] * 10, down=[9] * 10, stock=49, waste="QD " * 49, reserve="KD KD KD", home=home
    )
    assert len(alt_text(view)) <= 1024


@given(random_games)
def test_the_text_names_every_card_that_the_picture_shows(game):
    view, text = game.view, table_text(game.view)
    shown = [card for pile in (*view.up, view.waste[-14:], view.coming[:7], view.reserve) for card in pile]
    assert all(text.count(card.name) == shown.count(card) for card in DECK)


@pytest.mark.parametrize("make", [lambda: won(AGAIN), lambda: shuffled_to(MAX_MOVES)], ids=["won", "longest"])
@pytest.mark.slow
def test_a_replay_is_a_looping_animation_within_its_size(make):
    data = replay_gif(make())
    animation = Image.open(BytesIO(data))
    assert len(data) < MAX_BYTES
    assert (animation.is_animated, animation.info["loop"]) == (True, 0)


@each_theme
@pytest.mark.parametrize(
    ("pile", "size", "shown"),
    [("waste", 14, 14), ("waste", 30, 10), ("seen_stock", 30, 7), ("reserve", 3, 3)],
)
@pytest.mark.slow
def test_each_card_that_a_pile_fans_out_can_be_read_on_a_phone(theme, pile, size, shown):
    held = (cards(LONGEST_RUN) * 3)[-size:]
    view = view_of(stock=30, variant=AGAIN)._replace(**{pile: held})
    plain = on_a_phone(view, theme)
    for place in range(len(held) - shown, len(held)):
        rank, suit = held[place]
        for other in (Card(rank % 13 + 1, suit), Card(rank, suit ^ 1)):
            changed = view._replace(**{pile: (*held[:place], other, *held[place + 1 :])})
            least = 24 if pile == "waste" and other.rank == rank else 4
            assert clearly_different_pixels(plain, on_a_phone(changed, theme)) >= least


def test_four_colours_give_each_suit_an_ink_and_keep_the_pairs_warm_and_cold():
    inks = [THEMES["four-colour"].ink(suit) for suit in range(4)]
    assert len({*inks}) == 4
    assert [red > blue + 50 for red, _, blue in inks] == [False, False, True, True]


def test_the_court_figures_differ_on_a_phone_without_their_letters():
    figures = [
        face(STANDARD, Card(rank, SPADES)).convert("RGB").crop((0, 40, 74, 100)).resize((26, 21))
        for rank in (11, 12, 13)
    ]
    assert min(clearly_different_pixels(*pair) for pair in combinations(figures, 2)) > 26 * 21 / 4


@given(random_games)
def test_an_arrow_covers_no_rank_and_no_word(game):
    view, plain = game.view, draw_table(Scene(game.view))
    corners = [
        (layout.slot_x(n), y)
        for n, run in enumerate(view.up)
        for y in layout.spread(view.down[n], len(run), plain.height).up
    ]
    if view.waste:
        corners.append((layout.slot_x(layout.WASTE_SLOT), layout.TALON_Y))
    boxes = [(x + 4, y + 6, x + 38, y + 33) for x, y in corners]
    homes = (
        layout.home_slot(suit, pile) for suit in range(4) for pile in (0, 1) if view.foundations[suit][pile]
    )
    boxes += [(x + 4, y + 16, x + 38, y + 47) for x, y in homes]
    shown = layout.waste_shown(len(view.waste))
    edges = (layout.waste_edge(depth, shown) for depth in range(1, shown))
    boxes += [(x + 4, y + 4, x + 28, y + 34) for x, y in edges]
    boxes += [
        (layout.slot_x(n) + 20, layout.NUMBER_Y - 10, layout.slot_x(n) + 54, layout.NUMBER_Y + 10)
        for n in range(10)
    ]
    boxes.append((layout.slot_x(0) + 2, layout.LABEL_Y + 3, layout.slot_x(0) + 110, layout.LABEL_Y + 27))
    for move in legal_moves(view):
        marked = draw_table(Scene(view, marked=move))
        assert marked != plain
        assert [box for box in boxes if marked.crop(box).tobytes() != plain.crop(box).tobytes()] == []


def test_the_fullest_table_is_under_60_kb():
    runs = [" ".join(card.code for card in DECK[start::5][:9]) for start in range(10)]
    view = view_of(
        *runs,
        down=[1] * 10,
        waste=LONGEST_RUN + " TD",
        reserve="KD KC KH",
        home=dict.fromkeys("CSHD", (3, 2)),
    )
    assert len(table_png(Scene(view))) < 60_000


def test_a_card_with_a_button_is_marked():
    view = view_of("7H", "8S")
    assert draw_table(Scene(view, movable=(parse_move("1-2"),))) != draw_table(Scene(view))


def test_a_chart_names_its_players_in_any_script_that_the_font_has():
    def chart(name):
        return race_png([Line(won(AGAIN).rewind(3), "1.", "🟨", name)])

    assert chart("李") == chart("") != chart("Zoë") != chart("Женя")


def test_games_that_run_alike_each_keep_a_line_on_the_chart():
    game = won(AGAIN)
    picture = Image.open(io.BytesIO(race_png([Line(game, "1.", key) for key in LINE_COLOURS]))).convert("RGB")
    plot = picture.crop((100, 60, 500, 470))
    for colour in LINE_COLOURS.values():
        assert sum(count for count, shade in plot.getcolors() if math.dist(shade, colour) < 25) > 800


def test_a_picture_is_the_same_without_isal():
    draw = "from engine.game import Game\n"
    draw += "from render.table import *; from engine.variants import *; import sys\n"
    draw += "sys.stdout.buffer.write(table_png(Scene.of(Game(AGAIN, 1))))"
    pictures = [
        Image.open(io.BytesIO(subprocess.check_output([sys.executable, "-c", lead + draw]))).tobytes()
        for lead in ("", "import sys; sys.modules['isal'] = None\n")
    ]
    assert pictures[0] == pictures[1]


def test_a_new_deal_fills_a_desktops_width():
    picture = draw_table(Scene.of(Game(AGAIN, 1)))
    assert picture.height / picture.width <= 350 / 550


@given(random_games)
def test_every_column_ends_inside_the_picture_and_shows_each_rank(game):
    view = game.view
    height = layout.height_for(view)
    for down, run in zip(view.down, view.up, strict=True):
        tops = layout.spread(down, len(run), height).up
        assert all(top + layout.CARD_HEIGHT <= height for top in tops)
        assert all(later - top >= 32 for top, later in pairwise(tops))


def test_kings_are_counted_only_while_one_is_unseen():
    def label(reserve):
        view = view_of("KS", "KS", "KH", "KH", "KC", "KC", "KD", reserve=reserve, stock=1)
        return draw_table(Scene(view)).crop((240, layout.LABEL_Y, 480, layout.TALON_Y)).getcolors()

    assert len(label("")) > 1
    assert len(label("KD")) == 1


def test_a_quick_games_progress_starts_at_nothing():
    quick = quick_wins()[0].rewind()
    bar = (0, 62, 160, 70)
    assert draw_table(Scene.of(quick)).crop(bar) == draw_table(Scene.of(Game(AGAIN, 1))).crop(bar)


@each_theme
def test_a_win_flies_home_within_its_size_and_begins_and_ends_on_its_result(theme):
    game = quick_wins()[0]
    win = Win("Ann", "Won in 96 moves", 5)
    data = flight_gif(game, win, theme)
    first, *flying, last = (
        frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(data)))
    )
    assert len(data) < 500_000
    assert len(flying) > 10
    results = [
        draw_table(Scene.still(game)._replace(win=each), theme, last.height) for each in (win, Win("Bob"))
    ]
    own, other = (each.convert("RGB").tobytes() for each in results)
    assert first.tobytes() == last.tobytes() == own != other
