"""A text is split by the text alone."""

import random
from collections import Counter
from contextlib import suppress
from itertools import accumulate

import pytest

from bot.i18n import CODES, in_language, language_for
from engine.actions import play_intents
from engine.choices import choices
from engine.combos import combos
from engine.errors import GameError, Unreadable
from engine.game import Game
from engine.moves import COLUMNS, DRAW, PILE_CODES, Move
from engine.notation.intents import Ambiguous, resolve
from engine.notation.parser import TwoMeanings, read_parts, typed_apart, write_intents
from engine.rules import carried, legal_moves, play
from engine.variants import AGAIN, BATSFORD, VARIANTS
from render.text.actions import combo_label, reading_label
from render.text.parse_labels import read_in_any
from tests.support.games import random_game, won
from tests.support.notation import button_label, read_intents


def intents_in(text):
    return [part.intent for part in read_in_any(text, map(language_for, CODES))]


@pytest.mark.parametrize(
    ("text", "meaning"),
    {
        "2 6 8 1": "2-6;8-1",
        "3 7 5": "3-7;5",
        "w 3-7": "w;3-7",
        "8 d": "8D",
        "4 s": "4S",
        "w 8 d": "w-8;d",
        "7h 8 d": "7H-8;d",
        "7h 8 s": "7H-8S",
        "column 8 d": "8;d",
        "8 draw": "8;d",
        "8 dd": "8;draw 2",
        "8 Draw (5)": "8;d",
        "draw 2": "draw 2",
        "draw 2 9f": "draw 2;9-f",
        "draw 2 f": "d;2-f",
        "d 12": "draw 12",
        "d 3 7": "d;3-7",
        "7h 3-8": "7H from 3-8",
        "w, 3 7": "w;3-7",
        "Park K♦ from waste jc": "KD from w-r;JC",
        "9♦ → 10♣ · deckt auf, 6♥ → Ziel": "9D-TC;6H-f",
        "3 nach 7 und Ablage auf 4": "3-7;w-4",
        "de 3 a 7 y a♥ a la base": "3-7;AH-f",
        "as vers 3 et 7 de cœur sur 8 de pique": "AS-3;7H-8S",
        "3 para 7 e descarte para a reserva": "3-7;w-r",
        # As the answers on old messages spell them.
        "8;d": "8;d",
        "d;d;3→6;7H 3→8;KD→r;f→3;all home": "draw 2;3-6;7H from 3-8;KD-r;f-3;all home",
    }.items(),
)
def test_a_text_is_read_from_left_to_right(text, meaning):
    assert write_intents(intents_in(text)) == meaning
    assert read_intents(meaning) == intents_in(text)


@pytest.mark.parametrize("text", ["3 w", "3 5 f", "3-7-5", "park kd 3", "f", "3 to", "7h from 8s"])
def test_words_that_make_no_move_are_not_split_until_they_do(text):
    with pytest.raises(Unreadable):
        intents_in(text)


@pytest.mark.parametrize(
    ("text", "meanings"),
    {
        "10,8": ["10-8", "10;8"],
        "d, w, 8": ["d;w-8", "d;w;8"],
        "7H, 8s": ["7H-8S", "7H;8S"],
        "10,8; 5,f": ["10-8;5-f", "10;8;5-f"],
        "Ablage,8": ["w-8", "w;8"],
        "d 2": ["draw 2", "d;2"],
        "draw 3 7": ["draw 3;7", "d;3-7"],
        "7s 8 d": ["7S-8D", "7S-8;d"],
    }.items(),
)
def test_a_form_with_two_meanings_always_asks_and_each_answer_can_be_typed(text, meanings):
    with pytest.raises(TwoMeanings) as question:
        intents_in(text)
    assert [*map(write_intents, question.value.readings)] == meanings
    for intents, meaning in zip(question.value.readings, meanings, strict=True):
        assert read_intents(meaning) == intents
        for code in CODES:
            with in_language(code):
                assert intents_in(reading_label(intents)) == intents


@pytest.mark.parametrize(
    ("text", "apart"),
    {"2 6": "2; 6", "8 d": "8; d", "7h 3-8": "7h; 3-8", "2-6": None, "5 f": None, "4 s": None}.items(),
)
def test_the_other_meaning_of_words_side_by_side_can_be_typed(text, apart):
    assert typed_apart(*read_parts(text)) == apart


def test_the_part_that_cannot_be_read_is_the_one_that_is_quoted():
    with pytest.raises(Unreadable, match="“hello”"):
        read_intents("3-7, " * 50 + "hello, d")


def test_a_king_that_can_only_be_parked_says_how():
    with pytest.raises(Ambiguous, match=r"K♥ has nowhere to go but the reserve. To park it, type \d+-r"):
        resolve(Game(BATSFORD, 8).view, *read_intents("kh"))


@pytest.mark.parametrize("spoken", [False, True])
def test_the_labels_along_a_game_read_the_same_in_every_language(spoken):
    def labels(view):
        ordinary = choices(view).ordinary
        return [
            *(button_label(view, move, spoken=spoken) for move in ordinary),
            *(combo_label(combo, spoken=spoken) for combo in combos(view, ordinary, automatic=False)),
        ]

    game = won(AGAIN)
    for position in [*accumulate(game.moves, play, initial=game.rewind().position)][::12]:
        english = [*map(read_intents, labels(position.view))]
        for code in CODES[1:]:
            with in_language(code):
                for label, intents in zip(labels(position.view), english, strict=True):
                    assert intents_in(label) == intents, label


def chain_with_a_slip(game, chance):
    """A text, and the moves that it names. One of them has a wrong column at one end."""
    position = game.position
    steps = []
    for _ in range(chance.randint(2, 5)):
        view = position.view
        if moves := [*choices(view).ordinary, *[DRAW] * view.can_draw]:
            move = chance.choice(moves)
            steps.append((move, None if move == DRAW else carried(view, move)[0]))
            position = play(position, move)
    places = [place for place, (move, _) in enumerate(steps) if move != DRAW]
    if not places:
        return None
    place = chance.choice(places)
    move, card = steps[place]
    end = chance.choice(Move._fields)
    wrong = chance.choice([column for column in COLUMNS if column != getattr(move, end)])
    steps[place] = (move._replace(**{end: wrong}), card)
    joint = chance.choice([" ", " ", " ", "-", " to "])
    separator = chance.choice([" ", " ", " ", ", ", ";", " and "])
    return separator.join(written(*step, joint, chance) for step in steps), [move for move, _ in steps]


def written(move, card, joint, chance):
    if move == DRAW:
        return "d"
    ends = PILE_CODES[move.source] + joint + PILE_CODES[move.target]
    return f"{card.code} {ends}" if joint == "-" and chance.random() < 0.5 else ends


def test_with_one_slip_in_each_chain_nothing_is_played_that_was_not_typed():
    chance = random.Random(35)
    outcomes = Counter()
    for seed in range(1, 601):
        game = random_game(chance.choice([*VARIANTS.values()]), seed, chance.choice([0, 0, 10, 30]))
        if not (slipped := chain_with_a_slip(game, chance)):
            continue
        text, typed = slipped
        intents = read_intents(text)
        reached = game
        with suppress(GameError):
            for after in play_intents(game, intents, automatic=False):
                reached = after
        played = [*reached.moves[len(game.moves) :]]
        assert played == typed[: len(played)], (seed, text)
        if len(played) < len(typed):
            # Only a card that was named as well can stop a move that is legal.
            assert typed[len(played)] not in legal_moves(reached.view) or intents[len(played)].card
        outcomes["stopped" if len(played) < len(typed) else "legal all the same"] += 1
    assert outcomes["stopped"] > 400
