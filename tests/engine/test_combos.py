"""Buttons that play several moves, and Finish."""

from itertools import product

from hypothesis import given, strategies

from bot.i18n import CODES, in_language, language_for
from bot.service.deals.stock import starters
from engine.actions import draw_until_playable, play_intents
from engine.autoplay import can_finish, finishing_moves
from engine.choices import choices, distinct
from engine.coach.levels import Level
from engine.combos import combos
from engine.moves import DRAW, HOME
from engine.notation.intents import ALL_HOME
from engine.rules import legal_moves, play, play_all
from engine.variants import AGAIN, BATSFORD, VARIANTS
from render.text.actions import combo_label
from render.text.parse_labels import read_in_any
from tests.support.games import random_games, view_of, won

played_games = random_games | strategies.builds(
    lambda variant, moves: won(variant).rewind(moves % len(won(variant).actions)),
    strategies.sampled_from([*VARIANTS.values()]),
    strategies.integers(0, 300),
)


def labels(view):
    return [combo_label(combo) for combo in combos(view, choices(view).ordinary, automatic=True)]


def test_cards_that_can_go_home_in_turn_get_one_button_and_so_does_what_each_leads_to():
    view = view_of("KC", "6H", "7H", "9S", home={"H": (5, 0), "S": (8, 0)})
    assert labels(view) == ["Home: 6♥, 7♥, 9♠"]


def test_cards_go_home_no_further_than_the_first_that_turns_one():
    view = view_of("6H", "7H", "8H", down=[0, 1], home={"H": (5, 0)})
    assert labels(view) == ["Home: 6♥, 7♥ · flips"]


def test_a_sideways_move_comes_with_its_point_and_gives_up_its_button():
    view = view_of("KS QH JS TH 9S 8H", "KD QC JD TC 9H 8C 7H", "KC QD JC TD 9C", home={"S": (8, 0)})
    [combo] = combos(view, choices(view).ordinary, automatic=True)
    assert (combo_label(combo), combo.replaces_its_first) == ("8♥ → 9♣, 9♠ → home", True)


def test_a_card_that_could_go_home_already_is_not_the_point_of_moving_it():
    view = view_of("KS QH JS TH 9S", waste="8H", home={"H": (7, 0)})
    assert labels(view) == []


def test_a_king_is_not_parked_only_to_leave_at_once():
    assert labels(view_of("5H", waste="KD")) == []


def test_a_card_that_is_taken_back_comes_with_the_card_that_it_is_for():
    view = view_of("KS QH JS TH 9S", "7C", down=[0, 1], home={"H": (8, 0)}, variant=AGAIN)
    assert labels(view) == ["8♥ (home) → 9♠, 7♣ → 8♥ · flips"]


def test_drawing_on_is_offered_only_when_the_move_leaves_nothing_else_to_do():
    assert labels(view_of("KS", waste="QH", stock=3)) == ["Q♥ → K♠ ⏩"]
    assert labels(view_of("KS", "4C", "5H", down=[0, 1, 1], waste="QH", stock=3)) == []


@given(played_games, strategies.booleans())
def test_a_combination_shows_no_card_before_its_end_and_its_label_types_the_same(game, automatic):
    for combo in combos(game.view, choices(game.view).ordinary, automatic=automatic):
        assert play_all(game.position, combo.moves[:-1]).view.cards_unseen == game.view.cards_unseen
        pressed = (
            draw_until_playable(game, automatic=automatic, after=combo.moves)
            if combo.then_draws
            else game.act(combo.moves, automatic=automatic)
        )
        assert pressed.undo().position == game.position
        for code, spoken in product(CODES, (False, True)):
            with in_language(code):
                label = combo_label(combo, spoken=spoken)
            intents = [part.intent for part in read_in_any(label, map(language_for, CODES))]
            assert [*play_intents(game, intents, automatic=automatic)][-1].position == pressed.position, label


@given(played_games)
def test_finish_waits_until_every_card_is_seen(game):
    assert not (game.view.cards_unseen and can_finish(game.view))


def test_finish_only_draws_and_sends_cards_home():
    for variant in VARIANTS.values():
        games = [won(variant).after_moves(number) for number in range(won(variant).move_count)]
        sweeps = [finishing_moves(game.view) for game in games if can_finish(game.view)]
        assert sweeps
        assert all(move == DRAW or move.target == HOME for sweep in sweeps for move in sweep)


def test_finish_solves_no_puzzle():
    for deal in starters()[BATSFORD, Level.PUZZLE]:
        assert not can_finish(deal.game.view)


@given(played_games)
def test_moves_that_are_left_out_as_equal_lead_to_the_same_table_but_for_the_order_of_columns(game):
    def outcome(move):
        view = play(game.position, move).view
        piles = sorted((down, run[:1], run[-1:]) for down, run in zip(view.down, view.up, strict=True))
        return move.source, [*map(sorted, zip(*piles, strict=True))], view.foundations, view.reserve

    moves = legal_moves(game.view)
    kept = distinct(game.view, moves)
    left_out = [move for move in moves if move not in kept and game.view.up[move.target]]
    assert all(outcome(move) in map(outcome, kept) for move in left_out)


def test_a_king_is_offered_one_empty_column_and_none_if_it_has_its_own():
    view = view_of("KS QH", "KC", down=[0, 1])
    assert [str(move) for move in distinct(view, legal_moves(view))] == ["1-2", "2-3", "2-r"]


def test_one_button_sends_home_all_that_can_go_and_can_be_typed():
    view = view_of("2S", "3S", "3C", "4D", "5D", "KH", home={"S": (1, 0), "C": (2, 0), "D": (3, 0)})
    assert labels(view) == ["All home (5)"]
    for code in CODES:
        with in_language(code):
            [label] = labels(view)
        assert [part.intent for part in read_in_any(label, map(language_for, CODES))] == [ALL_HOME]


def test_no_combination_chooses_between_twins():
    twins = ("3S", "3S", "6H", "9D")
    one_place = {"S": (2, 0), "H": (5, 0), "D": (8, 0)}
    assert labels(view_of(*twins, down=[3, 5], home=one_place)) == ["Home: 6♥, 9♦"]
    assert labels(view_of(*twins, home=one_place)) == ["Home: 6♥, 9♦"]
    two_places = one_place | {"S": (2, 2)}
    assert labels(view_of(*twins, down=[3, 5], home=two_places)) == ["Home: 6♥, 9♦"]
    assert labels(view_of(*twins, down=[0, 5], home=two_places)) == ["All home (4) · flips"]
