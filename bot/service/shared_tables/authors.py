"""Who made each move at a shared table, and the rules that follow from that."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bot.db.database import Connection
from bot.model.outbox import TableJob
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.model.shared import Participant, Together
from bot.service.games.permissions import Permission, is_abandoned, require
from bot.service.mode import Change
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.shared_tables import queries as shared_queries
from engine.errors import GameError
from engine.game import Game
from engine.phrases import phrase
from engine.rules import play_all

RELAY_MOVES = 5
_RELAY_SECONDS = 3600
# A command names no position. Its player is taken to have seen one that has stood this long.
_GLANCE_SECONDS = 3
# Someone who has not looked for this long has been away.
AWAY_SECONDS = 600
# By then the press that made a move has shown it, unless its process has died.
_SHOWN_WITHIN_SECONDS = 10


class Share(NamedTuple):
    """What one person did towards a win. `participant` is None for all who have been forgotten."""

    participant: Participant | None
    turned: int
    home: int


def is_in_sight(session: GameSession, actor: Actor) -> bool:
    """Whether a command would be played on a position that its player has seen."""
    if not session.shared or not (participant := session.shared.participant(actor.id)):
        return not session.shared
    is_watching = session.now - participant.seen_at < AWAY_SECONDS
    has_stood = session.now - session.stored.played_at > _GLANCE_SECONDS
    return participant.seen_revision == session.stored.revision or (is_watching and has_stood)


def check(
    session: GameSession, actor: Actor, game: Game, *, is_redo: bool = False, may_rewind: bool = False
) -> None:
    """Refuse a change that takes back another's move, or that is one too many in a relay."""
    if not (sharing := session.shared):
        return
    participant = sharing.participant(actor.id)
    own = participant.id if participant else None
    kept = session.game.actions_shared_with(game.done)
    taken_back = sharing.authors[kept : session.game.action_count]
    if not may_rewind and any(author != own for author in taken_back):
        require(Permission.DIRECT, session, actor)
    added = game.action_count - kept
    if sharing.mode != Together.RELAY or not added or is_redo:
        return
    earlier = reversed(sharing.authors[_run_from(session, kept) : kept])
    in_a_row = len([*takewhile(lambda author: author == own, earlier)])
    if in_a_row + added > RELAY_MOVES:
        raise GameError(
            phrase(
                "This is a relay, and you've made {moves} moves in a row. Let someone else move, or wait "
                "an hour.",
                moves=RELAY_MOVES,
            )
        )


async def note(connection: Connection, change: Change) -> GameSession:
    """Store who made a change, in the change's own transaction. A move that is redone keeps its maker."""
    actor, before, after, is_redo = change
    sharing = before.shared
    assert sharing
    game = after.game
    kept = before.game.actions_shared_with(game.done)
    made = 0 if is_redo else game.action_count - kept
    moved = {"has_moved": True} if made else {}
    participant = await shared_queries.note_participant(connection, after.stored.id, actor, **moved)

    authors = [*sharing.authors[: game.action_count + len(game.undone.split())]]
    authors[kept : kept + made] = [participant.id] * made
    is_caretaker = is_abandoned(before) or sharing.caretaker == participant.id
    sharing = replace(
        sharing,
        authors=(*authors,),
        run_from=_run_from(before, kept),
        last_by=participant.id,
        caretaker=participant.id if is_caretaker else 0,
    )
    await shared_queries.save(connection, after.stored.id, sharing)
    if sharing.is_reachable:
        due = after.now + _SHOWN_WITHIN_SECONDS
        await outbox_queries.add(connection, due, redrawing(after))
    return replace(after, shared=sharing)


def redrawing(session: GameSession) -> TableJob:
    return TableJob(session.stored.id, session.stored.owner.id)


def shares(session: GameSession) -> list[Share]:
    """The largest first."""
    assert session.shared
    participants = {each.id: each for each in session.shared.participants}
    position = session.game.start
    totals: defaultdict[Participant | None, list[int]] = defaultdict(lambda: [0, 0])
    for action, author in zip(session.game.actions, session.shared.authors, strict=False):
        before = position.view
        position = play_all(position, action)
        totals[participants.get(author)][0] += before.cards_down - position.view.cards_down
        totals[participants.get(author)][1] += position.view.cards_home - before.cards_home
    return sorted(
        (Share(participant, *total) for participant, total in totals.items()), key=lambda each: -sum(each[1:])
    )


def _run_from(session: GameSession, kept: int) -> int:
    assert session.shared
    if session.now - session.stored.played_at >= _RELAY_SECONDS:
        return kept
    return min(session.shared.run_from, kept)
