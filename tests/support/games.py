"""Games and positions for tests."""

import random
from functools import cache
from pathlib import Path

from hypothesis import strategies

from engine.cards import RANK_LETTERS, SUIT_LETTERS, Card
from engine.coach.hints import follow_hints
from engine.game import Game
from engine.moves import COLUMNS
from engine.position import Position, View
from engine.rules import legal_moves
from engine.variants import BATSFORD, VARIANTS


def cards(text):
    return tuple(
        Card(RANK_LETTERS.index(rank) + 1, SUIT_LETTERS.index(suit)) for rank, suit in text.upper().split()
    )


def view_of(*columns, variant=BATSFORD, down=(), stock=0, waste="", reserve="", home=None):
    """A view with the given columns first, on the last pass. `home` maps a suit's letter to its two ranks."""
    up = tuple(cards(text) for text in (*columns, *[""] * (len(COLUMNS) - len(columns))))
    foundations = tuple((home or {}).get(letter, (0, 0)) for letter in SUIT_LETTERS)
    hidden = (*down, *[0] * (len(COLUMNS) - len(down)))
    return View(variant, hidden, up, stock, cards(waste), cards(reserve), foundations, variant.passes)


def random_game(variant, seed, moves):
    chance, game = random.Random(seed), Game(variant, seed)
    for _ in range(moves):
        if options := legal_moves(game.view):
            game = game.act([chance.choice(options)], automatic=chance.random() < 0.5)
    return game


random_games = strategies.builds(
    random_game,
    strategies.sampled_from(list(VARIANTS.values())),
    strategies.integers(1, 10**20 - 1),
    strategies.integers(0, 200),
)


def reshuffled(position, seed):
    """The same view over other unseen cards."""
    view = position.view
    unseen = [card for pile in position.face_down for card in pile] + (
        [] if view.seen_stock else list(position.stock)
    )
    random.Random(seed).shuffle(unseen)
    face_down = tuple(tuple(unseen.pop() for _ in pile) for pile in position.face_down)
    return Position(view, face_down, view.seen_stock or tuple(unseen))


def _recorded():
    """Literal logs, so that a change to the coach changes no test but its own."""
    for line in Path(__file__).with_name("games.txt").read_text().splitlines():
        name, variant, seed, log = line.split(maxsplit=3)
        yield name, Game(VARIANTS[variant], int(seed), log)


RECORDED = dict(_recorded())
# A Batsford game that ends in a dead end, on a deal that is easy to prove winnable.
STUCK = RECORDED["stuck"]
# A lost game of Again, in which Kings and take-backs make the proof a long one.
TANGLED = RECORDED["tangled"]
# A game of Again whose seed is long enough for a secret deal.
WON_SECRET = RECORDED["won-secret"]


def won(variant):
    return RECORDED[f"won-{variant.key}"]


@cache
def hinted(variant, seed):
    """Only for tests whose subject is the coach's play."""
    return follow_hints(Game(variant, seed))
