"""What a player can do to a game, beyond one plain move."""

from collections.abc import Iterator, Sequence

from engine.autoplay import finishing_moves
from engine.drawing import draws_until_playable
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Move
from engine.notation.chains import Chain
from engine.notation.intents import MoveIntent
from engine.phrases import phrase
from engine.rules import play_all


def draw_until_playable(game: Game, *, automatic: bool, after: Sequence[Move] = ()) -> Game:
    """Draw until the card turned can be played or this pass ends, as one action with the moves before."""
    draws = draws_until_playable(play_all(game.position, after), automatic=automatic)
    return game.act([*after, *draws], automatic=automatic)


def finish(game: Game) -> Game:
    moves = finishing_moves(game.view)
    if not moves:
        raise IllegalMove(phrase("Finish works once every card is in view and can go straight home."))
    return game.act(moves)


def play_intents(game: Game, intents: Sequence[MoveIntent], *, automatic: bool) -> Iterator[Game]:
    """Play intents in order, giving the game after each, until one fails. `Chain` has the rules."""
    return iter(Chain(game, intents, automatic=automatic))
