from collections import Counter

import pytest
from hypothesis import given

from engine.actions import finish
from engine.autoplay import finishing_moves, safe_move
from engine.cards import DECK, Card
from engine.choices import choices
from engine.deal import deal, parse_seed
from engine.errors import IllegalMove, Unreadable
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, SOURCES, TARGETS, Move, parse_move
from engine.record import read_record, write_record
from engine.rules import carried, legal_moves, play, why_not
from engine.search import progress
from engine.search.progress import is_dead_end
from engine.variants import AGAIN, BATSFORD, VARIANTS
from tests.support.games import STUCK, cards, random_games, view_of, won
from tests.support.notation import button_label


@pytest.mark.parametrize(
    ("seed", "face_up", "draws"),
    [
        (1, "QH 3S 7C QC QS 7H 4H JC AH TH", "9S 2S QH 3C AS"),
        (32000, "AD 3D 9S QS 3H 5S 5C AC 2C 5S", "AD AH 9H 6C 8S"),
        (10**20 - 1, "AD 5D QS KD QH 8H TH QD TH 2D", "4C 7C AD 3D KC"),
    ],
)
def test_seeds_name_the_same_deals_for_ever(seed, face_up, draws):
    position = deal(BATSFORD, seed)
    assert tuple(card for (card,) in position.view.up) == cards(face_up)
    assert position.stock[:-6:-1] == cards(draws)


@pytest.mark.parametrize(
    "text",
    [
        "12345",
        "#12345",
        "12,345",
        "12 345",
        "12.345",
        "#ms12345",
        "MS 12 345",
        "00012345",
        " `12345` ",
        "\u200e12345",
        "12\u200b345\u200f",
        "seed 12345",
        "Seed: #12345",
        "seed:12345",
        "semilla 12345",
        "١٢٣٤٥",
        "۱۲٬۳۴۵",
        "१२३४५",
    ],
)
def test_seeds_are_read_as_people_write_them(text):
    assert parse_seed(text) == 12345


@pytest.mark.parametrize(
    "text",
    ["", "0", "1,5", "1.5", "ms32000", "1" * 21, "9" * 5000, "abc", "again 7", "seed ms 32000", "seed"],
)
def test_what_is_no_seed_is_refused(text):
    with pytest.raises(Unreadable):
        parse_seed(text)


@given(random_games)
def test_there_are_always_two_whole_decks(game):
    view, face_down, stock = game.position
    home = [
        Card(rank, suit)
        for suit, tops in enumerate(view.foundations)
        for top in tops
        for rank in range(1, top + 1)
    ]
    piles = (*face_down, *view.up, stock, view.waste, view.reserve, home)
    assert Counter(card for pile in piles for card in pile) == Counter(DECK * 2)


@given(random_games)
def test_exactly_the_legal_moves_can_be_played_and_each_is_offered_once(game):
    playable = set()
    for move in (DRAW, *(Move(source, target) for source in SOURCES for target in TARGETS)):
        assert parse_move(str(move)) == move
        try:
            play(game.position, move)
            playable.add(move)
        except IllegalMove:
            assert why_not(game.view, move).endswith(".")
    ordinary, other = choices(game.view)
    assert sorted(legal_moves(game.view)) == sorted(playable)
    assert sorted(ordinary + other) == sorted(playable - {DRAW})


def test_equivalent_moves_share_a_button():
    ordinary, other = choices(view_of("7H", "8S", "8C", "KD", down=(1, 0, 0, 2)))
    assert [str(move) for move in ordinary] == ["1-2", "4-5", "4-r"]
    assert len(other) == 6


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("1-4", "7♥ needs a black 8; column 4 shows 9♣."),
        ("1-5", "Column 5 is empty and takes only a King, not 7♥."),
        ("1-f", "7♥ needs 6♥ on top of a foundation."),
        ("2-r", "The reserve is full: it holds 3 Kings."),
        ("fs-3", "In Batsford, a card that is home stays home."),
        ("d", "The stock is used up: Batsford allows one pass through it."),
    ],
)
def test_a_refusal_gives_the_rule_in_the_cards_terms(move, reason):
    view = view_of("7H", "KS", "2H", "9C", reserve="KH KH KD", home={"S": (1, 0)})
    assert why_not(view, parse_move(move)) == reason


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_autoplay_leaves_a_card_that_a_twin_may_need(variant):
    home = {"H": (6, 3), "D": (6, 6), "S": (6, 6), "C": (6, 6)}
    assert safe_move(view_of("7S", variant=variant, home=home)) is None
    assert str(safe_move(view_of("7S", variant=variant, home=home | {"H": (6, 6)}))) == "1-f"


def test_autoplay_leaves_a_card_that_the_other_colour_may_need():
    home = {"H": (5, 5), "D": (5, 5), "S": (6, 6), "C": (6, 6)}
    assert safe_move(view_of("7S", variant=AGAIN, home=home))
    assert safe_move(view_of("7S", variant=AGAIN, home=home | {"H": (5, 4)})) is None


def test_a_card_that_was_fetched_back_does_not_fly_home_again():
    games = (won(AGAIN).rewind(number) for number in range(len(won(AGAIN).actions)))
    game, move = next(
        (game, move)
        for game in games
        for move in legal_moves(game.view)
        if move.source in FOUNDATIONS and safe_move(play(game.position, move).view)
    )
    assert game.act([move], automatic=True).last_action == (move,)


def test_the_reserve_holds_three_kings():
    assert parse_move("1-r") in legal_moves(view_of("KS", reserve="KH KH"))
    assert parse_move("1-r") not in legal_moves(view_of("KS", reserve="KH KH KD"))


def test_finish_is_not_offered_while_a_card_is_trapped_in_the_waste():
    home = {"C": (13, 13), "S": (13, 13), "D": (13, 13), "H": (13, 10)}
    assert not finishing_moves(view_of("KH", waste="JH QH", home=home))
    assert finishing_moves(view_of("KH", waste="QH JH", home=home))


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_whenever_finish_is_offered_it_wins(variant):
    games = [read_record(write_record(game)) for game in (won(variant), STUCK)]
    offered = [
        at for game in games for n in range(len(game.actions)) if finishing_moves((at := game.rewind(n)).view)
    ]
    assert offered
    assert all(finish(game).view.won for game in offered)


FILLED = ["5C"] * 7


@pytest.mark.parametrize(
    "view",
    [
        view_of("KH", "5S", "5S", *FILLED, down=[1] * 10),
        view_of("8S 7H", "8C", "5S", *FILLED, down=[1] * 10, home={"S": (7, 0)}),
        view_of("6S", "8C", "5S", *FILLED, down=[1] * 10, home={"H": (7, 0)}, variant=AGAIN),
    ],
    ids=["park a King", "split a run", "take a card back"],
)
def test_a_game_with_one_way_forward_is_not_called_lost(view):
    assert not is_dead_end(view)


def test_shuffling_a_card_between_twins_is_a_dead_end():
    assert is_dead_end(view_of("8S 7H", "8C", "5S", *FILLED, down=[1] * 10))


def test_a_search_that_is_cut_short_declares_no_dead_end(monkeypatch):
    view = view_of("8S 7H", "8C", "5S", *FILLED, down=[1] * 10)
    monkeypatch.setattr(progress, "_DEAD_END_STATES", 1)
    assert not is_dead_end(view)


def test_a_king_that_gains_nothing_by_parking_has_no_button():
    alone = view_of("KH", "5S", down=[0, 1])
    assert parse_move("1-r") in choices(alone).other
    assert parse_move("1-r") in choices(view_of("KH", "KS QH", down=[0, 1])).ordinary


@given(random_games)
def test_the_unseen_cards_are_exactly_those_that_are_hidden(game):
    view, face_down, stock = game.position
    hidden = sorted(card for pile in (*face_down, () if view.seen_stock else stock) for card in pile)
    assert (list(view.unseen), view.kings_unseen) == (hidden, sum(card.rank == 13 for card in hidden))


@given(random_games)
def test_a_button_says_truly_whether_its_move_turns_a_card_or_empties_a_column(game):
    for move in legal_moves(game.view):
        after, label = play(game.position, move).view, button_label(game.view, move)
        assert label.endswith("flips") == (after.cards_down < game.view.cards_down)
        assert label.endswith("clears a column") == (move.source in COLUMNS and not after.up[move.source])


@pytest.mark.parametrize(
    "form", ["```\n{}\n```", "```text\n{}```", "```{}```", "`{}`", "> {}", "||{}||", "**{}**", "“{}”"]
)
def test_a_record_copied_from_discord_reads_like_a_clean_one(form):
    assert read_record(form.format("batsford 1 9-f d")) == read_record("batsford 1 9-f d")


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_list_of_moves_agrees_with_the_rules_while_kings_go_home(variant):
    """Random games never get that far."""
    game, every = won(variant), [Move(source, target) for source in SOURCES for target in TARGETS]
    for view in (game.after_moves(number).view for number in range(game.move_count - 30, game.move_count)):
        assert [move for move in legal_moves(view) if move != DRAW] == [m for m in every if carried(view, m)]
