"""A game: a deal, the actions played on it, and those that were undone.

An action is what one undo takes back: a player's move with the automatic moves that followed it.
A log writes actions as text, such as "8-1,8-f d w-10": spaces part actions, and commas their moves.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import starmap, takewhile
from operator import eq

from engine.autoplay import autoplay
from engine.deal import deal
from engine.errors import GameError
from engine.moves import FOUNDATIONS, Move, parse_move
from engine.phrases import phrase
from engine.position import Position, View
from engine.rules import play_all
from engine.variants import Variant

MAX_MOVES = 5000
# Characters of log between checkpoints. Each is reached from a rarer one, which keeps recursion shallow.
_SHORT_STRIDE = 64
_LONG_STRIDE = 512

Action = tuple[Move, ...]


@dataclass(frozen=True)
class Game:
    """A deal and its two logs: the actions that stand, and those that can be redone."""

    variant: Variant
    seed: int
    done: str = ""
    undone: str = ""
    start_log: str = ""  # for a game that starts part of the way in: what leads there from the deal

    @cached_property
    def position(self) -> Position:
        return _recent(self.variant, self.seed, _join(self.start_log, self.done))

    @property
    def view(self) -> View:
        return self.position.view

    @property
    def is_puzzle(self) -> bool:
        """Whether it starts with nothing left to see."""
        return bool(self.start_log) and not self.start.view.cards_unseen

    @property
    def start(self) -> Position:
        return _recent(self.variant, self.seed, self.start_log)

    @property
    def actions(self) -> list[Action]:
        return read_log(self.done)

    @property
    def moves(self) -> list[Move]:
        return _moves_in(self.done)

    @cached_property
    def action_count(self) -> int:
        return self.done.count(" ") + 1 if self.done else 0

    @cached_property
    def move_count(self) -> int:
        return self.action_count + self.done.count(",")

    @property
    def move_number(self) -> int:
        """The count that players are shown. In a puzzle a whole action is one move, as in its par."""
        return self.action_count if self.is_puzzle else self.move_count

    @property
    def is_too_long(self) -> bool:
        """For its record to be read back."""
        return len(self.start_log.split()) + self.move_count > MAX_MOVES

    @property
    def last_action(self) -> Action:
        return tuple(_moves_in(self.done.rpartition(" ")[2]))

    def actions_shared_with(self, log: str) -> int:
        """How many of its first actions are also the first of that log."""
        if leads_to(self.done, log):
            return self.action_count
        pairs = zip(self.done.split(), log.split(), strict=False)
        return sum(takewhile(bool, starmap(eq, pairs)))

    def act(self, moves: Sequence[Move], *, automatic: bool = False) -> "Game":
        """Play moves as one action, followed by the safe ones if `automatic`."""
        position = play_all(self.position, moves)
        # A card that was just fetched back must not fly home again.
        if automatic and moves[-1].source not in FOUNDATIONS:
            position, safe = autoplay(position)
            moves = [*moves, *safe]
        action = write_log([moves])
        following, _, rest = self.undone.partition(" ")
        game = replace(self, done=_join(self.done, action), undone=rest if action == following else "")
        if game.is_too_long:
            raise GameError(
                phrase("A game holds at most {most} moves. Undo some, or restart.", most=MAX_MOVES)
            )
        # It is at hand, and a chain of moves would otherwise replay the log for each.
        vars(game)["position"] = position
        return game

    def undo(self, steps: int = 1) -> "Game":
        if not self.done:
            raise GameError(phrase("There is nothing to undo yet."))
        parts = f" {self.done}".rsplit(" ", steps)
        return replace(self, done=parts[0].strip(), undone=_join(*parts[1:], self.undone))

    def redo(self, steps: int = 1) -> "Game":
        if not self.undone:
            raise GameError(phrase("There is nothing to redo."))
        parts = f"{self.undone} ".split(" ", steps)
        return replace(self, done=_join(self.done, *parts[:-1]), undone=parts[-1].strip())

    def rewind(self, actions: int = 0) -> "Game":
        """Keep only so many actions. The rest can still be redone."""
        surplus = self.action_count - actions
        return self.undo(surplus) if surplus > 0 else self

    def after_moves(self, moves: int) -> "Game":
        """The game as it was after so many single moves, with nothing to redo."""
        *_, rest = re.split("[ ,]", f" {self.done}", maxsplit=moves + 1)
        if moves < self.move_count:
            done = self.done[: len(self.done) - len(rest)].rstrip(" ,")
        else:
            done = self.done
        return replace(self, done=done, undone="")


def leads_to(log: str, longer: str) -> bool:
    """Whether a game with the longer log has gone through the end of this one, or stands there."""
    return not log or longer == log or longer.startswith(f"{log} ")


def write_log(actions: Iterable[Sequence[Move]]) -> str:
    return " ".join(",".join(map(str, action)) for action in actions)


def read_log(log: str) -> list[Action]:
    return [tuple(_moves_in(action)) for action in log.split()]


def _moves_in(log: str) -> list[Move]:
    return [parse_move(code) for code in log.replace(",", " ").split()]


def _join(*logs: str) -> str:
    return " ".join(filter(None, logs))


def _replay(variant: Variant, seed: int, log: str, stride: int) -> Position:
    """Start from a remembered checkpoint, so that a long game costs no more than a short one."""
    boundary = max(len(log) - 1, 0) // stride * stride
    cut = max(log.rfind(" ", 0, boundary), 0)
    return play_all(_checkpoint(variant, seed, log[:cut]), _moves_in(log[cut:]))


@lru_cache(maxsize=1024)
def _checkpoint(variant: Variant, seed: int, log: str) -> Position:
    if log:
        return _replay(variant, seed, log, _LONG_STRIDE)
    return deal(variant, seed)


# The position that one press shows is the one that the next starts from.
_recent = lru_cache(maxsize=512)(partial(_replay, stride=_SHORT_STRIDE))
