"""A chain means what it would mean with autoplay off, and costs in proportion to its length."""

import random
import re
import sys
from collections import Counter
from contextlib import suppress
from itertools import count

import pytest

from bot.i18n import CODES, in_language, language_for
from engine.cards import HEARTS
from engine.choices import choices
from engine.errors import GameError, IllegalMove, Unreadable
from engine.game import Game
from engine.moves import DRAW, HOME, PILE_CODES
from engine.notation.chains import Chain
from engine.notation.intents import resolve
from engine.notation.parser import TwoMeanings
from engine.position import Position
from engine.rules import carried, play
from engine.variants import BATSFORD, VARIANTS
from render.text.parse_labels import read_in_any
from tests.support.crowd import own_moves
from tests.support.games import cards, random_game, view_of, won
from tests.support.long_games import shuffled_to
from tests.support.notation import button_label, read_intents

SEPARATORS = [";", "; ", ", ", " then ", " and ", " & ", "\n", " "]


def chain_of(game, text, automatic=True):
    parts = read_in_any(text, map(language_for, CODES))
    return Chain(game, [part.intent for part in parts], automatic=automatic)


@pytest.mark.parametrize(
    ("seed", "text", "log", "parts"),
    [
        (4, "js; 8-f", "1-5,2-f,4-f,8-f", 2),
        (4, "2-f d 8-f", "2-f,4-f,8-f d", 3),
        (4, "1-5, d, 4", "1-5,2-f,4-f,8-f d", 3),
        (2833, "8s then 9h then 4-f", "1-6,4-f,4-f 6-7", 3),
        (396, "draw until playable, w-f", "d,d,d,w-f,6-f", 2),
        (1, "3s; 9-f d", "2-7,9-f d", 3),
    ],
)
def test_a_part_that_autoplay_has_done_is_skipped_however_long_ago(seed, text, log, parts):
    chain = chain_of(Game(BATSFORD, seed), text)
    games = [*chain]
    assert (games[-1].done, len(games), chain.length) == (log, parts, parts)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_pasted_line_is_played_with_or_without_its_automatic_moves(variant):
    game = won(variant)
    for parts in (own_moves(game), map(str, game.moves)):
        *_, end = chain_of(game.rewind(), ";".join(parts))
        assert end.view.won


def test_a_part_that_makes_sense_only_after_autoplay_is_played():
    *_, game = chain_of(on_table(view_of("9S 8H", "9C", "AH", "3C 2H")), "1-2, 4-f")
    assert game.done == "1-2,3-f 4-f"


def on_table(view):
    game = Game(BATSFORD, 1)
    vars(game)["position"] = Position(view, ((),) * 10, ())
    return game


def test_the_second_of_two_automatic_moves_can_be_named_alone():
    view = view_of("9S 8H", "9C", "AH", "AH", "4D 3C 2H", home={"C": (2, 2), "S": (2, 2)})
    *_, game = chain_of(on_table(view), "1-2, 5-f")
    assert game.view.up[4] == cards("4D 3C")


def test_twins_that_autoplay_has_both_sent_home_need_no_question():
    *_, game = chain_of(on_table(view_of("9S 8H", "9C", "AH", "AH")), "1-2, ah, ah")
    assert game.view.foundations[HEARTS] == (1, 1)


def test_a_chain_stops_where_its_card_has_gone_home_in_place_of_a_column():
    with pytest.raises(IllegalMove, match="Autoplay has sent A♥ home already"):
        [*chain_of(on_table(view_of("9S 8H", "9C", "AH", "2S")), "1-2, 3-4")]


def ways_to_type(view, move, chance):
    """The forms that mean this move when they are typed alone."""
    label = button_label(view, move, spoken=chance.random() < 0.3)
    if move == DRAW:
        return ["d", "draw", label]
    source = PILE_CODES[move.source]
    card = carried(view, move)[0]
    texts = [str(move), f"{source} to {PILE_CODES[move.target]}", source, card.code, str(card)]
    return [label, *(text for text in texts if means(view, text) == move)]


def means(view, text):
    with suppress(GameError):
        return resolve(view, *read_intents(text))
    return None


def typed_unaware(game, chance):
    """What someone types who has not foreseen autoplay, and the cards that they mean to move."""
    position = game.position
    text, meant = "", []
    language = chance.choice(CODES)
    for _ in range(chance.randint(2, 6)):
        view = position.view
        moves = [*choices(view).ordinary, *[DRAW] * view.can_draw]
        if not moves:
            break
        homeward = [move for move in moves if move.target == HOME]
        move = chance.choice(homeward if homeward and chance.random() < 0.4 else moves)
        with in_language(language):
            form = chance.choice(ways_to_type(view, move, chance))
        # A bare space after a lone card or pile makes one move of two, by rule.
        is_whole = re.search(r"(-\w+|^d)$", text)
        text += chance.choice(SEPARATORS if is_whole else SEPARATORS[:-1]) if text else ""
        text += form
        meant.append(step_of(view, move))
        position = play(position, move)
    return text, meant


def step_of(view, move):
    return (move, None) if move == DRAW else (move, carried(view, move)[0])


@pytest.mark.slow
def test_someone_who_has_not_foreseen_autoplay_moves_only_the_cards_that_they_meant():
    chance = random.Random(26)
    outcomes = Counter()
    for seed in range(1, 1501):
        variant = chance.choice([*VARIANTS.values()])
        game = random_game(variant, seed, chance.choice([0, 0, 0, 0, 10, 60]))
        text, meant = typed_unaware(game, chance)
        try:
            chain = chain_of(game, text)
        except (TwoMeanings, Unreadable):
            outcomes["asked"] += 1
            continue
        before, outcome = game, "whole"
        try:
            for step, after in zip(meant, chain, strict=True):
                if after == before:
                    outcome = "whole, with a skip"
                else:
                    assert step_of(before.view, after.last_action[0]) == step, (variant.key, seed, text)
                before = after
        except GameError:
            outcome = "stopped"
        outcomes[outcome] += 1
    assert outcomes["whole, with a skip"] > 150
    assert outcomes["stopped"] < 45
    assert outcomes["asked"] < 60


def steps_in(work):
    """The calls that it makes, which no machine's speed changes."""
    calls = count()
    sys.setprofile(lambda *_: next(calls))
    try:
        with suppress(GameError):
            work()
    finally:
        sys.setprofile(None)
    return next(calls)


LONG = shuffled_to(50)
THERE, BACK = LONG.done.split()[-2:]


@pytest.mark.parametrize(
    ("head", "unit", "tail"),
    [
        ("", "d 49;", "3 d;" * 5),
        ("", "1,2,", ""),
        ("", "1,2,", "Ablage"),
        ("", "d", "-"),
        ("", f"{THERE};{BACK};", ""),
        (f"{THERE.replace('-', ',')};{BACK};" * 4, f"{THERE};{BACK};", ""),
        ("", "3 a 7 y ", "d"),
    ],
)
def test_ten_times_the_text_takes_about_ten_times_the_steps(head, unit, tail):
    def steps(length):
        text = head + unit * ((length - len(head + tail)) // len(unit)) + tail
        return steps_in(lambda: [*chain_of(LONG, text)])

    steps(200)
    assert steps(2000) < min(13 * steps(200), 400_000)
