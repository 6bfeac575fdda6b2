"""Who made each move at a shared table, and the rules that follow from that."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bot.db.database import Connection
from bot.model.outbox import Errand, Task
from bot.model.player import Actor
from bot.model.session import Table
from bot.model.shared import Mover, Together
from bot.service.games.permissions import Right, is_abandoned, require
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
    """What one person did towards a win. `mover` is None for all who have been forgotten."""

    mover: Mover | None
    turned: int
    home: int


def is_in_sight(table: Table, actor: Actor) -> bool:
    """Whether a command would be played on a position that its player has seen."""
    if not table.shared or not (mover := table.shared.mover(actor.id)):
        return not table.shared
    is_watching = table.now - mover.seen_at < AWAY_SECONDS
    has_stood = table.now - table.saved.played_at > _GLANCE_SECONDS
    return mover.seen_revision == table.saved.revision or (is_watching and has_stood)


def check(table: Table, actor: Actor, game: Game, *, is_redo: bool = False, may_rewind: bool = False) -> None:
    """Refuse a change that takes back another's move, or that is one too many in a relay."""
    if not (sharing := table.shared):
        return
    mover = sharing.mover(actor.id)
    own = mover.id if mover else None
    kept = table.game.actions_shared_with(game.done)
    taken_back = sharing.hands[kept : table.game.action_count]
    if not may_rewind and any(hand != own for hand in taken_back):
        require(Right.DIRECT, table, actor)
    added = game.action_count - kept
    if sharing.mode != Together.RELAY or not added or is_redo:
        return
    earlier = reversed(sharing.hands[_run_from(table, kept) : kept])
    in_a_row = len([*takewhile(lambda hand: hand == own, earlier)])
    if in_a_row + added > RELAY_MOVES:
        raise GameError(
            phrase(
                "This is a relay: after {moves} moves in a row, someone else must move, or an hour pass.",
                moves=RELAY_MOVES,
            )
        )


async def note(connection: Connection, actor: Actor, before: Table, after: Table, *, is_redo: bool) -> Table:
    """Store who made a change, in the change's own transaction. A move that is redone keeps its maker."""
    sharing = before.shared
    assert sharing
    game = after.game
    kept = before.game.actions_shared_with(game.done)
    made = 0 if is_redo else game.action_count - kept
    moved = {"has_moved": True} if made else {}
    mover = await shared_queries.note_mover(connection, after.saved.id, actor, **moved)

    hands = [*sharing.hands[: game.action_count + len(game.undone.split())]]
    hands[kept : kept + made] = [mover.id] * made
    is_caretaker = is_abandoned(before) or sharing.caretaker == mover.id
    sharing = replace(
        sharing,
        hands=(*hands,),
        run_from=_run_from(before, kept),
        last_by=mover.id,
        caretaker=mover.id if is_caretaker else 0,
    )
    await shared_queries.save(connection, after.saved.id, sharing)
    if sharing.is_reachable:
        due = after.now + _SHOWN_WITHIN_SECONDS
        await outbox_queries.add(connection, redrawing(after.saved.id, after.saved.shared_in or 0, due))
    return replace(after, shared=sharing)


def redrawing(game_id: int, channel_id: int, due: float) -> Errand:
    return Errand(Task.TABLE, int(due), channel_id=channel_id, game_id=game_id)


def shares(table: Table) -> list[Share]:
    """The largest first."""
    assert table.shared
    movers = {each.id: each for each in table.shared.movers}
    position = table.game.start
    totals: defaultdict[Mover | None, list[int]] = defaultdict(lambda: [0, 0])
    for action, hand in zip(table.game.actions, table.shared.hands, strict=False):
        before = position.view
        position = play_all(position, action)
        totals[movers.get(hand)][0] += before.cards_down - position.view.cards_down
        totals[movers.get(hand)][1] += position.view.cards_home - before.cards_home
    return sorted((Share(mover, *total) for mover, total in totals.items()), key=lambda each: -sum(each[1:]))


def _run_from(table: Table, kept: int) -> int:
    assert table.shared
    if table.now - table.saved.played_at >= _RELAY_SECONDS:
        return kept
    return min(table.shared.run_from, kept)
