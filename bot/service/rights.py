"""Who may do what at a table."""

from enum import Flag, auto

from bot.errors import Refusal
from bot.records import Actor, Table
from engine.phrases import phrase


class Right(Flag):
    """Something that a person may do at a table."""

    LOOK = auto()
    MOVE = auto()  # which includes asking the coach
    DIRECT = auto()  # undo any move, restart and resign


class NotYours(Refusal):
    """The game is someone else's."""

    def __init__(self, table: Table) -> None:
        super().__init__(phrase("This is someone else's game, and only they can move."))
        self.table = table


def rights_at(table: Table, actor: Actor) -> Right:
    return ~Right(0) if table.saved.player_id == actor.id else Right(0)


def require(right: Right, table: Table, actor: Actor) -> None:
    if right not in rights_at(table, actor):
        raise NotYours(table)
