"""Who may do what at a table."""

from enum import Flag, auto

from bot.errors import Refusal
from bot.i18n.arguments import Channel
from bot.model.calendar import DAY_SECONDS
from bot.model.player import Actor
from bot.model.session import Table
from engine.phrases import phrase


class Right(Flag):
    """Something that a person may do at a table."""

    LOOK = auto()
    MOVE = auto()  # which includes asking the coach, and undoing one's own moves
    DIRECT = auto()  # undo any move, restart and resign


class NotYours(Refusal):
    """The game is someone else's."""

    def __init__(self, table: Table) -> None:
        super().__init__(phrase("This is someone else's game, and only they can move."))
        self.table = table


def rights_at(table: Table, actor: Actor) -> Right:
    everything = ~Right(0)
    shared = table.shared
    if not shared:
        if table.saved.player_id == actor.id:
            return everything
        return Right(0)
    if table.saved.shared_in != actor.channel_id:
        return Right(0)
    if shared.is_benched:
        return Right.LOOK
    mover = shared.mover(actor.id)
    if actor.is_manager or (mover and mover.id == shared.dealer):
        return everything
    if mover and mover.has_moved and (is_abandoned(table) or mover.id == shared.caretaker):
        return everything
    return Right.LOOK | Right.MOVE


def is_abandoned(table: Table) -> bool:
    """Whether a day has passed with no move."""
    return table.now - table.saved.played_at >= DAY_SECONDS


def require(right: Right, table: Table, actor: Actor) -> None:
    held = rights_at(table, actor)
    if right in held:
        return
    channel_id = table.saved.shared_in
    if not channel_id:
        raise NotYours(table)
    if not held:
        raise Refusal(phrase("That table is played in {channel}.", channel=Channel(channel_id)))
    if Right.MOVE not in held:
        raise Refusal(phrase("A manager has taken you off this server's boards, so you can't play here."))
    raise Refusal(
        phrase(
            "You can undo only your own moves. Whoever dealt this table, or a manager, can undo any, restart "
            "or resign. After a day with no move, so can anyone who has moved."
        )
    )
