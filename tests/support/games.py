"""Games and positions for tests."""

import random
from functools import cache
from itertools import count

from hypothesis import strategies

from engine.cards import SUIT_LETTERS, Card
from engine.coach.hints import follow_hints
from engine.coach.solver import solve
from engine.game import Game
from engine.moves import COLUMNS
from engine.position import Position, View
from engine.rules import legal_moves
from engine.search.progress import is_dead_end
from engine.variants import BATSFORD, VARIANTS


def cards(text):
    return tuple(map(Card.from_code, text.split()))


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


@cache
def hinted(variant, seed):
    return follow_hints(Game(variant, seed))


@cache
def won_by_hints(variant):
    return next(game for seed in count(1) if (game := hinted(variant, seed)).view.won)


@cache
def stuck_by_hints():
    """A Batsford game that ends in a dead end, on a deal that is easy to prove winnable."""
    stuck = (game for seed in count(1) if is_dead_end((game := hinted(BATSFORD, seed)).view))
    return next(game for game in stuck if solve(game.rewind().position, max_states=5000).moves)
