from contextlib import suppress

import pytest
from hypothesis import given, strategies

from engine.actions import draw_until_playable, play_intents
from engine.errors import GameError, Unreadable
from engine.game import Game
from engine.notation.intents import Ambiguous, resolve
from engine.notation.parser import MAX_TYPED_LENGTH
from engine.rules import legal_moves
from engine.variants import AGAIN, BATSFORD
from tests.support.games import random_games, view_of
from tests.support.notation import button_label, read_intents

VIEW = view_of("TS", "JH", "7H", "QH", "AC", "3D", "8S", "KS", "4C", "9D", down=[1] * 10, stock=5, waste="KD")
FORMS = {
    "3-7": [
        "3-7",
        "3 7",
        "3>7",
        "3->7",
        "3→7",
        "3 to 7",
        " 3 — 7 ",
        "`3–7`",
        "3",
        "7h",
        "7♥",
        "7♥️",
        "7H 8S",
        "7h on 8s",
        "7h 7",
        "7♥ 3→7",
        "from 3 to 7",
        "7♥ 3→7 · turns",
    ],
    "5-f": ["5 f", "5 home", "5 Foundation", "5", "ac", "5f", "5,f", "A♣ → home"],
    "w-r": ["wr", "w r", "w reserve", "waste to reserve", "Park K♦ from waste", "K♦ → reserve"],
    "1-2": ["10s", "ts"],
    "6-9": ["3d", "3 d", "3 d 4 c", "3♦ → 4♣", "3♦ 6 → 4♣"],
    "d": ["d", "DRAW", "Draw (5)"],
}


def meant(text, view=VIEW):
    return " ".join(str(resolve(view, intent)) for intent in read_intents(text))


@pytest.mark.parametrize(("text", "move"), [(text, move) for move, texts in FORMS.items() for text in texts])
def test_every_way_to_type_a_move(text, move):
    assert meant(text) == move


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("3-7 5-f d d", "3-7 5-f d d"),
        ("3 7, 5, draw", "3-7 5-f d"),
        ("3-7; d", "3-7 d"),
        ("3; d", "3-7 d"),
        ("dd", "d d"),
        ("3-7 and 5-f", "3-7 5-f"),
        ("3 then 5", "3-7 5-f"),
        ("d 3 7", "d 3-7"),
        ("3 7 5 f", "3-7 5-f"),
        ("ac, 7h", "5-f 3-7"),
    ],
)
def test_chains(text, moves):
    assert meant(text) == moves


@pytest.mark.parametrize("text", ["", "hello", "11-2", "3-", "3-w", "14h", "d " * MAX_TYPED_LENGTH])
def test_what_cannot_be_read_is_refused(text):
    with pytest.raises(Unreadable):
        read_intents(text)


def test_a_king_is_never_parked_unasked():
    with pytest.raises(GameError, match="nowhere to go"):
        meant("w")


def test_twins_that_can_both_move_are_asked_about():
    with pytest.raises(Ambiguous) as question:
        meant("7h", view_of("7H", "7H", "8S"))
    assert [str(move) for move in question.value.moves] == ["1-3", "2-3"]


@given(random_games, strategies.booleans())
def test_every_code_and_label_reads_as_its_move(game, spoken):
    for move in legal_moves(game.view):
        assert (
            meant(str(move), game.view)
            == meant(button_label(game.view, move, spoken=spoken), game.view)
            == str(move)
        )


WORDS = [
    "3",
    "10",
    "w",
    "r",
    "f",
    "d",
    "fh",
    "7h",
    "k♠",
    "-",
    "to",
    "on",
    "from",
    "park",
    ",",
    " ",
    "home",
    "@",
]


@given(
    random_games, strategies.lists(strategies.lists(strategies.sampled_from(WORDS), max_size=5), max_size=30)
)
def test_any_jumble_is_a_legal_move_or_a_refusal(game, jumbles):
    for words in jumbles:
        with suppress(GameError):
            assert {resolve(game.view, intent) for intent in read_intents(" ".join(words))} <= set(
                legal_moves(game.view)
            )


@pytest.mark.parametrize("text", ["d 9-f d", "d; 9; d", "d ah d", "d, A♥ 9→home, d"])
def test_a_chain_may_name_a_move_that_autoplay_has_made(text):
    *_, game = play_intents(Game(BATSFORD, 1), read_intents(text), automatic=True)
    assert game.done == "d,9-f d"


def test_a_chain_that_names_another_card_is_not_taken_for_autoplays():
    with pytest.raises(GameError, match="4♠ needs 3♠"):
        list(play_intents(Game(BATSFORD, 1), read_intents("d, 4s 9-f"), automatic=True))


def test_the_plain_forms_of_waste_and_home_moves():
    view = view_of("8S", "3S", waste="7H", home={"H": (6, 2)}, variant=AGAIN)
    assert [meant(text, view) for text in ("wf", "w1", "home 2", "f-2")] == ["w-f", "w-1", "fh-2", "fh-2"]
    with pytest.raises(GameError, match="stays home"):
        meant("home 2", view._replace(variant=BATSFORD))


def test_the_label_that_draws_until_playable_can_be_typed():
    [game] = play_intents(Game(BATSFORD, 2), read_intents("Draw until playable"), automatic=False)
    assert game == draw_until_playable(Game(BATSFORD, 2), automatic=False)
