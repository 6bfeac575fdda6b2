import pytest
from hypothesis import given, strategies

from engine.coach import reasons as claims
from engine.coach.hints import hint
from engine.coach.solver import Verdict, solve
from engine.deal import deal
from engine.game import Game
from engine.moves import DRAW, HOME, parse_move
from engine.position import Position
from engine.rules import legal_moves, play
from engine.variants import AGAIN, BATSFORD, VARIANTS, Variant
from tests.support.games import cards, hinted, random_game, random_games, reshuffled, view_of
from tests.support.reasons import is_true_and_of_use, verdicts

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
@pytest.mark.slow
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
    assert "can't find a useful move" in advice.reason


def test_it_says_draw_when_the_table_offers_nothing():
    assert hint(view_of(*["5S"] * 10, down=[1] * 10, stock=9)).move == DRAW


@pytest.mark.parametrize(
    ("variant", "seeds"), [(BATSFORD, [2, 6, *range(31, 37)]), (AGAIN, [31, 32])], ids=VARIANTS
)
@pytest.mark.slow
def test_every_reason_is_true_and_of_use_over_whole_games(variant, seeds):
    judged = [each for seed in seeds for each in verdicts(Game(variant, seed), automatic=seed % 2 == 0)]
    assert [reason for reason, holds in judged if not holds] == []
    assert len({reason.template for reason, _ in judged}) >= 12


@pytest.mark.parametrize(
    ("home", "reason", "is_of_use"),
    [
        ((3, 3), "Brings a card home, and leaves 5♦ open for a black 4.", True),
        ((4, 3), "Brings 4♠ home.", False),
    ],
)
def test_a_card_is_left_open_only_for_one_that_can_still_come(home, reason, is_of_use):
    view, move = view_of("5D 4S", home={"C": (4, 4), "S": home}), parse_move("1-f")
    assert claims.KeepsOpen().reason(view, move) == reason
    position = Position(view, ((),) * 10, view.unseen)
    assert is_true_and_of_use(position, move, "Leaves 5♦ open for a black 4.") == is_of_use


def test_the_reserve_is_freed_only_for_a_king_that_can_still_come():
    kings = [f"K{suit}" for suit in "CCSSHHD"]
    reasons = [
        claims.KeepsOpen().reason(view_of(*placed, reserve="KD"), parse_move("r-10"))
        for placed in (kings, kings[1:])
    ]
    assert reasons == ["Gives K♦ a column.", "Frees a place in the reserve."]


def test_no_way_is_cleared_to_a_move_that_is_open_already():
    game = Game(BATSFORD, 36)
    typed = "3-f 6-1 10-2 7-8 5-4 5-7 6-5 2-6 6-10 10-6 4-9 4-6 3-5 9-3 3-6 6-3 6-1 4-6"
    for code in f"{typed} d w-6 10-6 10-1 d w-r d w-f 2-f d".split():
        game = game.act([parse_move(code)], automatic=True)
    move, reason = hint(game.view)
    assert (move.target, "Clears the way to send 4♠ home" in reason) == (HOME, False)


def test_no_column_is_made_ready_when_no_king_is_left():
    view = view_of(*(f"K{suit}" for suit in "CCSSHHDD"), "5S", "6H")
    assert not claims.RoomForAKing().holds(view, parse_move("9-10"))
    assert claims.RoomForAKing().holds(view._replace(up=(cards("2C"), *view.up[1:])), parse_move("9-10"))


@pytest.mark.parametrize(("variant", "seeds", "floor"), [(BATSFORD, 40, 15), (AGAIN, 4, 4)], ids=VARIANTS)
@pytest.mark.slow
def test_following_hints_wins_at_least_so_many(variant, seeds, floor):
    assert sum(hinted(variant, seed).view.won for seed in range(1, seeds + 1)) >= floor


@pytest.mark.parametrize(
    "variant", [*VARIANTS.values(), Variant("thrice", "Thrice", 3, False)], ids=lambda v: v.key
)
def test_every_variant_can_be_coached_even_before_it_is_tuned(variant):
    position = deal(variant, 1)
    assert hint(position.view).move in legal_moves(position.view)
    assert solve(position, max_states=10).verdict == Verdict.UNKNOWN
