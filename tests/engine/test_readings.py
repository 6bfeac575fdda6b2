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
def test_valid_forms_with_any_separator_never_make_a_move_that_was_not_meant(game, seed):
    chance = random.Random(seed)
    for _ in range(20):
        meant, text, was_lone, unseen = game, "", False, 0
        for _ in range(chance.randint(2, 3)):
            if moves := legal_moves(meant.view):
                move = chance.choice(moves)
                form = chance.choice(forms(meant.view, move))
                is_lone = read_wishes(form)[0].target is None and move != DRAW
                # Two lone cards or piles with only a space between them, as in "3 7", are one move.
                # So is "ah 10-8", unless the cards that have been seen allow it as two.
                is_joined = was_lone and (is_lone or meant.view.cards_unseen < unseen)
                text += chance.choice(SEPARATORS[is_joined:]) * bool(text) + form
                meant, was_lone, unseen = meant.act([move]), is_lone, meant.view.cards_unseen
        if not text:
            return
        try:
            assert (
                outcome(game, sensible_reading(game, readings_of(text), automatic=False)) == meant.position
            ), text
        except ManyReadings as question:
            answers = (read_wishes(write_wishes(each.wishes)) for each in question.readings)
            assert any(leads_to(game, wishes, meant) for wishes in answers), text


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
