import pytest
from hypothesis import given, strategies

from engine.autoplay import finishing_moves, is_safe
from engine.cards import KING
from engine.coach import claims
from engine.coach.hints import advise, hint
from engine.coach.solver import Verdict, solve
from engine.deal import deal
from engine.game import Game
from engine.moves import COLUMNS, DRAW, HOME, parse_move
from engine.rules import carried, legal_moves, play, play_all
from engine.variants import AGAIN, BATSFORD, VARIANTS, Variant
from tests.support.games import cards, hinted, random_game, random_games, reshuffled, view_of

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


def moves_of(view, card):
    return [move for move in legal_moves(view) if move != DRAW and carried(view, move)[0] == card]


def is_true(position, move, claim):
    """Each kind of claim, checked on the real pack without the claim's own help."""
    view, after = position.view, play(position, move).view
    reason = claim.reason(view, move)
    match claim:
        case claims.Finishes():
            return play_all(position, finishing_moves(view)).view.won
        case claims.Draws():
            return move == DRAW
        case claims.Turns():
            is_deepest = sorted(view.down)[-2] < view.down[move.source]
            return after.cards_down == view.cards_down - 1 and ("deepest" in reason) == is_deepest
        case claims.IsSafe():
            return is_safe(view.variant, view.foundations, carried(view, move)[0])
        case claims.LeavesWaste():
            return after.waste == view.waste[:-1] and ("next draw" not in reason or after.stock_size > 0)
        case claims.Opens(between, goal):
            reached = play_all(position, (move, *between))
            same_place = [
                each
                for each in moves_of(view, carried(reached.view, goal)[0])
                if each.target == goal.target or {each.target, goal.target} <= {*COLUMNS}
            ]
            turns = play(reached, goal).view.cards_down < view.cards_down
            return not same_place and ("turn a card" in reason) == turns
        case claims.RoomForAKing():
            hidden = [card for pile in (*position.face_down, position.stock) for card in pile]
            loose = [
                *hidden,
                *view.waste,
                *view.reserve,
                *(run[0] for n, run in enumerate(view.up) if view.down[n]),
            ]
            return not after.up[move.source] and sum(card.rank == KING for card in loose) >= after.up.count(
                ()
            )
    if "open for" in reason:
        return any(run[-1:] == (reason.arguments["card"],) for run in after.up)
    if "Empties" in reason:
        return not after.up[move.source]
    return len(after.reserve) < len(view.reserve) or after.cards_home < view.cards_home


@pytest.mark.parametrize(("variant", "seeds"), [(BATSFORD, 8), (AGAIN, 2)], ids=VARIANTS)
def test_every_reason_is_true_over_whole_games(variant, seeds):
    kinds = set()
    for seed in range(31, 31 + seeds):
        game = Game(variant, seed)
        while advice := advise(game.view):
            assert is_true(game.position, *advice), (seed, game.move_count, advice)
            kinds.add(type(advice[1]))
            game = game.act(advice[:1], automatic=seed % 2 == 0)
    assert kinds == set(claims.Claim.__subclasses__())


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
def test_following_hints_wins_at_least_so_many(variant, seeds, floor):
    assert sum(hinted(variant, seed).view.won for seed in range(1, seeds + 1)) >= floor


@pytest.mark.parametrize(
    "variant", [*VARIANTS.values(), Variant("thrice", "Thrice", 3, False)], ids=lambda v: v.key
)
def test_every_variant_can_be_coached_even_before_it_is_tuned(variant):
    position = deal(variant, 1)
    assert hint(position.view).move in legal_moves(position.view)
    assert solve(position, max_states=10).verdict == Verdict.UNKNOWN
