"""Plays typed moves one after another.

A chain means what it would mean with autoplay off, and a part that autoplay has done already is skipped.
So each part is read on a second table, the *unaided* one, where only the typed moves have been made.
"""

from collections.abc import Iterator, Sequence

from engine.autoplay import safe_move
from engine.cards import Card
from engine.combos import all_home
from engine.drawing import draws_until_playable
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import DRAW, HOME, STOCK, Move, pile_name
from engine.notation.intents import ALL_HOME, UNTIL_PLAYABLE, Ambiguous, MoveIntent, resolve
from engine.phrases import phrase, reason_of
from engine.position import Position, View
from engine.rules import carried, play, play_all, why_not


class Chain:
    """Gives the game after each part, until one fails.

    The parts before a failure stand: rolling them back would let a player probe hidden cards for free.
    """

    def __init__(self, game: Game, intents: Sequence[MoveIntent], *, automatic: bool) -> None:
        self.length = len(intents)  # it grows when "all home" becomes a part for each card
        self.place = 0  # of the intent that is being played
        self._intents = intents
        self._automatic = automatic
        self._game = game
        self._unaided = game.position

    def __iter__(self) -> Iterator[Game]:
        for place, intent in enumerate(self._intents):
            self.place = place
            parts = self._every_card_home() if intent == ALL_HOME else [intent]
            self.length += len(parts) - 1
            for part in parts:
                self._play(part)
                yield self._game

    def _every_card_home(self) -> list[MoveIntent]:
        """Those that the player could see going home, so none from under a card that autoplay has taken."""
        view = self._unaided.view
        steps = all_home(view, automatic=self._automatic).steps
        if not steps:
            raise IllegalMove(phrase("No card can go home without a choice of yours."))
        return [MoveIntent(carried(before, move)[0], move.source, HOME) for before, move in steps]

    def _play(self, intent: MoveIntent) -> None:
        if intent.source == STOCK:
            self._draw(until_playable=intent == UNTIL_PLAYABLE)
            return
        table, move = self._meaning(intent)
        is_skipped = self._is_done(table.view, move) and (intent.target is None or move.target == HOME)
        if not is_skipped:
            self._require_same_card(table.view, move)
            if table != self._unaided:
                # Whoever counts on autoplay is taken to know all that it has done so far.
                table = self._game.position
            self._game = self._game.act([move], automatic=self._automatic)
        self._unaided = play(table, move)

    def _draw(self, *, until_playable: bool) -> None:
        real = self._game.position
        draws = draws_until_playable(real, automatic=self._automatic) if until_playable else [DRAW]
        self._game = self._game.act(draws, automatic=self._automatic)
        if {*draws} != {DRAW}:
            # Drawing on past a card that autoplay took has counted on autoplay.
            self._unaided = real
        try:
            self._unaided = play_all(self._unaided, draws)
        except IllegalMove:
            self._unaided = self._game.position

    def _meaning(self, intent: MoveIntent) -> tuple[Position, Move]:
        """The first table on which the intent makes sense, and its move there."""
        for table in self._tables():
            try:
                return table, resolve(table.view, intent)
            except Ambiguous as question:
                # A question with one answer offers the reserve, and a later table may have a column.
                if len(question.moves) > 1:
                    return table, self._either(question)
            except IllegalMove:
                continue
        return self._game.position, resolve(self._game.view, intent)

    def _either(self, question: Ambiguous) -> Move:
        """One of a question's moves, if autoplay has made them all. Otherwise the player must choose."""
        view = self._game.view
        if all(self._is_done(question.view, move) for move in question.moves):
            return question.moves[0]
        still_open = [
            move for move in question.moves if carried(view, move)[:1] == carried(question.view, move)[:1]
        ]
        raise Ambiguous(reason_of(question), view, still_open)

    def _tables(self) -> Iterator[Position]:
        """The unaided table, then the same after each of autoplay's moves, and last the real one."""
        table = self._unaided
        while table != self._game.position:
            yield table
            move = safe_move(table.view)
            if not move or not self._is_done(table.view, move):
                break
            table = play(table, move)
        yield self._game.position

    def _is_done(self, view: View, move: Move) -> bool:
        """Whether autoplay has sent home the card that this move takes in that view."""
        card = carried(view, move)[0]
        real = self._game.view
        return _copies_home(real, card) > _copies_home(view, card) and card not in real.offered(move.source)

    def _require_same_card(self, view: View, move: Move) -> None:
        """Refuse a move that would not take, on the real table, the card that it takes in that view."""
        card = carried(view, move)[0]
        real = self._game.view
        if carried(real, move)[:1] == (card,):
            return
        if card in real.offered(move.source):
            raise IllegalMove(why_not(real, move, card))
        if self._is_done(view, move):
            raise IllegalMove(phrase("Autoplay has sent {card} home already.", card=card))
        raise IllegalMove(phrase("{Pile} does not show {card}.", pile=pile_name(move.source), card=card))


def _copies_home(view: View, card: Card) -> int:
    return sum(rank >= card.rank for rank in view.foundations[card.suit])
