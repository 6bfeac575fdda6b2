import re

import pytest
from hypothesis import given, strategies

from engine.autoplay import is_safe
from engine.coach.hints import hint
from engine.coach.solver import Verdict, solve
from engine.deal import deal
from engine.moves import DRAW
from engine.rules import carried, legal_moves, play
from engine.variants import AGAIN, BATSFORD, VARIANTS, Variant
from tests.support.games import hinted, random_game, random_games, reshuffled, view_of

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


@given(random_games, strategies.integers())
def test_a_hint_does_not_depend_on_unseen_cards(game, seed):
    """Moves that turn no card are played on both packs first, so each view is reached by its own road."""
    real, other = game.position, reshuffled(game.position, seed)
    for move in legal_moves(real.view):
        if play(real, move).view.cards_unseen == real.view.cards_unseen:
            real, other = play(real, move), play(other, move)
            break
    assert hint(real.view) == hint(other.view)
    assert hint(real.view).move in [None, *legal_moves(real.view)]


@each_variant
@pytest.mark.parametrize("automatic", [True, False])
@pytest.mark.parametrize("seed", range(1, 7))
def test_following_hints_never_repeats_a_position(variant, automatic, seed):
    game, seen = random_game(variant, seed, 12 * (seed - 1)), set()
    while move := hint(game.view).move:
        assert game.position not in seen
        seen.add(game.position)
        game = game.act([move], automatic=automatic)
    assert game.view.won or not game.view.can_draw


def test_a_red_seven_between_two_black_eights_is_no_progress():
    advice = hint(view_of("8S 7H", "8C", *["5S"] * 8, down=[1] * 10))
    assert advice.move is None
    assert "Nothing" in advice.reason


def test_it_says_draw_when_the_table_offers_nothing():
    assert hint(view_of(*["5S"] * 10, down=[1] * 10, stock=9)).move == DRAW


CLAIMS = {
    "Turns a card": lambda view, move, after: after.cards_down == view.cards_down - 1,
    "deepest": lambda view, move, after: view.down[move.source] == max(view.down),
    "Empties column": lambda view, move, after: not after.up[move.source],
    "it is safe": lambda view, move, after: is_safe(view.variant, view.foundations, carried(view, move)[0]),
    "^Plays|^Rescues|in the waste": lambda view, move, after: len(after.waste) == len(view.waste) - 1,
}


@each_variant
def test_reasons_are_true(variant):
    checked = set()
    for game in (hinted(variant, seed) for seed in (1, 2, 3)):
        for position in (game.rewind(number).position for number in range(len(game.actions))):
            move, reason = hint(position.view)
            for words in (words for words in CLAIMS if re.search(words, reason)):
                assert CLAIMS[words](position.view, move, play(position, move).view), reason
                checked.add(words)
    assert len(checked) >= 4


@pytest.mark.parametrize(("variant", "seeds", "floor"), [(BATSFORD, 40, 15), (AGAIN, 4, 4)], ids=VARIANTS)
def test_following_hints_wins_at_least_so_many(variant, seeds, floor):
    assert sum(hinted(variant, seed).view.won for seed in range(1, seeds + 1)) >= floor


@pytest.mark.parametrize(
    "variant", [*VARIANTS.values(), Variant("thrice", "Thrice", 3, False)], ids=lambda v: v.key
)
def test_every_variant_can_be_coached_even_before_it_is_tuned(variant):
    position = deal(variant, 1)
    assert hint(position.view).move in legal_moves(position.view)
    assert solve(position, max_states=10).verdict == Verdict.UNKNOWN
