"""Text that can be split in more than one way."""

import random

import pytest
from hypothesis import given, strategies

from engine.actions import grant
from engine.errors import GameError, Unreadable
from engine.game import Game
from engine.moves import COLUMNS, DRAW, HOME, PILE_CODES
from engine.readings import ManyReadings, sensible_reading
from engine.rules import carried, legal_moves
from engine.typed import read_wishes, readings_of, write_wishes
from engine.variants import BATSFORD
from engine.wishes import Ambiguous, resolve
from render.words import move_label
from tests.support.games import random_game, random_games

SEPARATORS = [" ", ",", ", ", " , ", ";", "; ", " then ", " and ", " & ", "\n"]


def forms(view, move):
    """Those that mean this move when they are typed alone."""
    if move == DRAW:
        return ["d", "draw"]
    source, target, card = PILE_CODES[move.source], PILE_CODES[move.target], carried(view, move)[0]
    ends = [f"{source}{joint}{target}" for joint in ("-", " ", " to ", "")]
    onto = (
        [f"{card.code} {view.up[move.target][-1].code}"]
        if move.target in COLUMNS and view.up[move.target]
        else []
    )
    texts = [*ends, *onto, source, card.code, str(card), f"{card.code} {target}", move_label(view, move)]
    return [text for text in texts + [f"{card} home"] * (move.target == HOME) if means(view, text) == [move]]


def means(view, text):
    try:
        return [resolve(view, wish) for wish in read_wishes(text)]
    except GameError:
        return None


def outcome(game, wishes):
    *_, reached = grant(game, wishes, automatic=False)
    return reached.position


@given(random_games, strategies.integers())
@pytest.mark.slow
def test_valid_forms_with_any_separator_never_make_a_move_that_was_not_meant(game, seed):
    chance = random.Random(seed)
    for _ in range(20):
        meant, text, last = game, "", None
        for _ in range(chance.randint(2, 3)):
            if moves := legal_moves(meant.view):
                move = chance.choice(moves)
                form = chance.choice(forms(meant.view, move))
                is_one = last and a_space_makes_one_move(*last, meant.view, form)
                text += chance.choice(SEPARATORS[bool(is_one) :]) * bool(text) + form
                meant, last = meant.act([move]), (meant.view, form)
        if not text:
            return
        try:
            assert (
                outcome(game, sensible_reading(game, readings_of(text), automatic=False)) == meant.position
            ), text
        except ManyReadings as question:
            answers = (read_wishes(write_wishes(each.wishes)) for each in question.readings)
            assert any(leads_to(game, wishes, meant) for wishes in answers), text


def a_space_makes_one_move(view, form, next_view, next_form):
    """As in "3 7", "Park K♠ r", and "7h 3-8" where that is a legal move or 7♥ would turn a card."""
    if form.startswith("Park"):
        return next_form.startswith("r")
    is_lone = [
        read_wishes(each)[0].target is None and each not in ("d", "draw") for each in (form, next_form)
    ]
    is_legal = len(means(view, f"{form} {next_form}") or ()) == 1
    return is_lone[0] and (is_lone[1] or is_legal or next_view.cards_unseen < view.cards_unseen)


def leads_to(game, wishes, meant):
    try:
        return outcome(game, wishes) == meant.position
    except GameError:
        return False


@pytest.mark.parametrize("text", ["d 3 d", "draw 2", "d; 3,6"])
def test_what_follows_a_draw_is_asked_about_whatever_the_draw_would_show(text):
    for seed in range(1, 30):
        with pytest.raises(ManyReadings):
            sensible_reading(Game(BATSFORD, seed), readings_of(text), automatic=True)


def test_a_text_with_too_many_readings_is_refused():
    with pytest.raises(Unreadable, match="two ways"):
        readings_of("d 2 " * 400)


def test_the_part_that_cannot_be_read_is_the_one_that_is_quoted():
    with pytest.raises(Unreadable, match="“hello”"):
        readings_of("3-7, " * 50 + "hello, d")


def test_a_king_that_can_only_be_parked_says_how():
    with pytest.raises(Ambiguous, match=r"K♥ has nowhere to go but the reserve. To park it, type \d+-r"):
        resolve(Game(BATSFORD, 8).view, *read_wishes("kh"))


@pytest.mark.parametrize(
    ("text", "clear"), [("jc 2-1", "jc; 2-1"), ("d & Park K♦ from waste jc", "d; w-r; jc")]
)
def test_a_move_that_could_be_the_tail_of_the_one_before_is_played(text, clear):
    game = random_game(BATSFORD, 9392, 19)
    try:
        offered = [sensible_reading(game, readings_of(text), automatic=False)]
    except ManyReadings as question:
        offered = [each.wishes for each in question.readings]
    assert any(
        leads_to(game, wishes, [*grant(game, read_wishes(clear), automatic=False)][-1]) for wishes in offered
    )


def test_a_card_and_its_own_legal_move_are_one_move_though_they_could_be_two():
    game = random_game(BATSFORD, 253, 13)
    assert outcome(game, read_wishes("KD r-2")) == outcome(game, read_wishes("KD r→2"))
    assert outcome(game, read_wishes("KD r-2")) != outcome(game, read_wishes("KD; r-2"))


def test_the_answer_to_a_question_keeps_a_card_and_a_move_open_to_both_readings():
    (wish,) = read_wishes(write_wishes(read_wishes("ah 10-8")))
    assert len(wish.on(Game(BATSFORD, 1).view)) == 2
