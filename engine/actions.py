"""What a player can do to a game, beyond one plain move."""

from collections.abc import Sequence

from engine.autoplay import finishing_moves
from engine.errors import GameError, IllegalMove
from engine.game import Game
from engine.moves import DRAW, HOME, TARGETS, WASTE, Move
from engine.rules import carried, play
from engine.wishes import Wish, resolve


def draw_until_playable(game: Game, *, automatic: bool) -> Game:
    """Draw, as one action, until the card turned can be played or this pass ends."""
    position, draws = play(game.position, DRAW), 1
    while position.stock and not any(carried(position.view, Move(WASTE, target)) for target in TARGETS):
        position, draws = play(position, DRAW), draws + 1
    return game.act([DRAW] * draws, automatic=automatic)


def finish(game: Game) -> Game:
    moves = finishing_moves(game.view)
    if not moves:
        raise IllegalMove("Finish works once every card has been seen and all can go straight home.")
    return game.act(moves)


def grant(game: Game, wishes: Sequence[Wish], *, automatic: bool) -> tuple[list[Game], GameError | None]:
    """Play wishes in order until one fails. Gives the game after each that was granted, and what stopped it.

    The moves before a failure stand: rolling them back would let a player probe hidden cards for free.
    """
    games: list[Game] = []
    already_home: list[Move] = []
    for wish in wishes:
        # Someone who types "d w-f" means the Ace that autoplay has just taken, not the card below it.
        if wish.source is not None and wish.target == HOME and Move(wish.source, HOME) in already_home:
            already_home.remove(Move(wish.source, HOME))
        else:
            try:
                game = game.act([resolve(game.view, wish)], automatic=automatic)
            except GameError as error:
                return games, error
            already_home = list(game.last_action[1:])
        games.append(game)
    return games, None
