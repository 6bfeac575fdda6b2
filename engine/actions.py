"""What a player can do to a game, beyond one plain move."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.autoplay import finishing_moves
from engine.errors import IllegalMove
from engine.game import Action, Game
from engine.moves import DRAW, TARGETS, WASTE, Move
from engine.phrases import phrase
from engine.position import Position
from engine.rules import carried, play, play_all
from engine.wishes import UNTIL_PLAYABLE, CardAndMove, Wish, resolve


def draw_until_playable(game: Game, *, automatic: bool, after: Sequence[Move] = ()) -> Game:
    """Draw until the card turned can be played or this pass ends, as one action with the moves before."""
    position, draws = play_all(game.position, [*after, DRAW]), 1
    while position.stock and not any(carried(position.view, Move(WASTE, target)) for target in TARGETS):
        position, draws = play(position, DRAW), draws + 1
    return game.act([*after, *[DRAW] * draws], automatic=automatic)


def finish(game: Game) -> Game:
    moves = finishing_moves(game.view)
    if not moves:
        raise IllegalMove(
            phrase("In a puzzle, Finish works once every card can go straight home.")
            if game.is_puzzle
            else phrase("Finish works once I can see a certain win in the cards that you have seen.")
        )
    return game.act(moves)


def grant(game: Game, wishes: Sequence[Wish], *, automatic: bool) -> Iterator[Game]:
    """Play wishes in order, giving the game after each, until one fails.

    The moves before a failure stand: rolling them back would let a player probe hidden cards for free.
    """
    sent_home: list[Wish] = []
    for wish in wishes:
        # Someone who types "d w-f" means the Ace that autoplay has just taken, not the card below it.
        if granted := next((sent for sent in sent_home if _asks_for(wish, sent)), None):
            sent_home.remove(granted)
        elif wish == UNTIL_PLAYABLE:
            game, sent_home = draw_until_playable(game, automatic=automatic), []
        else:
            first, *second = wish.on(game.view) if isinstance(wish, CardAndMove) else [wish]
            before, game = game, game.act([resolve(game.view, first)], automatic=automatic)
            sent_home = _automatic_part(before.position, game.last_action)
            if second:
                # The first stands even if the second fails, as in any chain.
                yield game
                *_, game = grant(game, second, automatic=automatic)
        yield game


def _automatic_part(position: Position, action: Action) -> list[Wish]:
    sent = []
    for previous, move in pairwise(action):
        position = play(position, previous)
        sent.append(Wish(carried(position.view, move)[0], *move))
    return sent


def _asks_for(wish: Wish, sent: Wish) -> bool:
    return all(wanted in (None, done) for wanted, done in zip(wish, sent, strict=True))
