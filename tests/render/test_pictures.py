from io import BytesIO

import pytest
from hypothesis import given
from PIL import Image, ImageChops, ImageStat

from engine.cards import DECK, HEARTS, SPADES, Card
from engine.game import MAX_MOVES
from engine.variants import AGAIN
from render.animation import MAX_BYTES, replay_gif
from render.table import Scene, draw_table, table_png
from render.text import alt_text, table_text
from render.theme import HIGH_CONTRAST, STANDARD
from testkit.long_games import shuffled_to
from tests.support.games import cards, random_games, view_of, won

each_theme = pytest.mark.parametrize("theme", [STANDARD, HIGH_CONTRAST], ids=["standard", "high contrast"])
LONGEST_RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
SIZE = draw_table(Scene(view_of())).size


def on_a_phone(view, theme):
    return (
        draw_table(Scene(view), theme)
        .convert("RGB")
        .resize((340, SIZE[1] * 340 // SIZE[0]), Image.Resampling.LANCZOS)
    )


def clearly_different_pixels(first, second):
    return sum(ImageChops.difference(first, second).convert("L").histogram()[48:])


@given(random_games)
def test_every_table_is_a_small_png_of_one_size_that_decodes_to_what_was_drawn(game):
    scene = Scene.of(game)
    data = table_png(scene)
    picture = Image.open(BytesIO(data))
    assert (picture.size, len(data) <= 100 * 1024) == (SIZE, True)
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


def test_alt_text_fits_discords_limit_on_the_wordiest_table():
    home = dict.fromkeys("CSHD", (12, 12))
    view = view_of(
        *["QD JD QD"] * 10, down=[9] * 10, stock=49, waste="QD " * 49, reserve="KD KD KD", home=home
    )
    assert len(alt_text(view)) <= 1024


@given(random_games)
def test_the_text_names_every_card_that_the_picture_shows(game):
    view, text = game.view, table_text(game.view)
    shown = [card for pile in (*view.up, view.waste[-1:], view.reserve) for card in pile]
    assert all(text.count(card.name) == shown.count(card) for card in DECK)


@pytest.mark.parametrize("make", [lambda: won(AGAIN), lambda: shuffled_to(MAX_MOVES)], ids=["won", "longest"])
def test_a_replay_is_a_looping_animation_within_its_size(make):
    data = replay_gif(make())
    animation = Image.open(BytesIO(data))
    assert len(data) < MAX_BYTES
    assert (animation.is_animated, animation.info["loop"]) == (True, 0)
