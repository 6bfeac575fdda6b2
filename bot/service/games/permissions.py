"""Who may do what at a table."""

from enum import Flag, auto

from bot.errors import Refusal
from bot.i18n.arguments import ChannelLink
from bot.model.calendar import DAY_SECONDS
from bot.model.player import Actor
from bot.model.session import GameSession
from engine.phrases import phrase


class Permission(Flag):
    """Something that a person may do at a table."""

    LOOK = auto()
    MOVE = auto()  # which includes asking the coach, and undoing one's own moves
    DIRECT = auto()  # undo any move, restart and resign


class NotYours(Refusal):
    """The game is someone else's."""

    def __init__(self, session: GameSession) -> None:
        super().__init__(phrase("This is someone else's game, and only they can move."))
        self.session = session


class Excluded(Refusal):
    """Someone who is off a server's boards may not move at its shared tables."""

    def __init__(self) -> None:
        super().__init__(
            phrase("A manager has taken you off this server's leaderboards, so you can't play here.")
        )


def permissions_at(session: GameSession, actor: Actor) -> Permission:
    everything = ~Permission(0)
    shared = session.shared
    if not shared:
        if session.stored.player_id == actor.id:
            return everything
        return Permission(0)
    if session.stored.shared_in != actor.channel_id:
        return Permission(0)
    if shared.is_excluded:
        return Permission.LOOK
    participant = shared.participant(actor.id)
    if actor.is_manager or (participant and participant.id == shared.dealer):
        return everything
    if (
        participant
        and participant.has_moved
        and (is_abandoned(session) or participant.id == shared.caretaker)
    ):
        return everything
    return Permission.LOOK | Permission.MOVE


def is_abandoned(session: GameSession) -> bool:
    """Whether a day has passed with no move."""
    return session.now - session.stored.played_at >= DAY_SECONDS


def require(right: Permission, session: GameSession, actor: Actor) -> None:
    held = permissions_at(session, actor)
    if right in held:
        return
    channel_id = session.stored.shared_in
    if not channel_id:
        raise NotYours(session)
    if not held:
        raise Refusal(phrase("That table is played in {channel}.", channel=ChannelLink(channel_id)))
    if Permission.MOVE not in held:
        raise Excluded
    raise Refusal(
        phrase(
            "You can undo only your own moves. Whoever dealt this table, or a manager, can undo any, restart "
            "or resign. After a day with no move, so can anyone who has moved."
        )
    )
