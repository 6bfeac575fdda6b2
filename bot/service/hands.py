"""Who made each move at a shared table, and the rules that follow from that."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bot.errands import Errand, Task
from bot.records import Actor, Table
from bot.service.rights import Right, require, rights_at
from bot.sharing import Mover, Together
from bot.store import errands, shared
from bot.store.database import Connection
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
    mover, kept = sharing.mover(actor.id), table.game.actions_shared_with(game.done)
    own = mover.id if mover else None
    if not may_rewind and any(hand != own for hand in sharing.hands[kept : table.game.action_count]):
        require(Right.DIRECT, table, actor)
    added = game.action_count - kept
    if sharing.mode == Together.RELAY and added and not _restores(table, actor, is_redo):
        earlier = reversed(sharing.hands[_run_from(table, kept) : kept])
        if added + len([*takewhile(lambda hand: hand == own, earlier)]) > RELAY_MOVES:
            raise GameError(
                phrase(
                    "This is a relay: after {moves} moves in a row, someone else must move, or an hour pass.",
                    moves=RELAY_MOVES,
                )
            )


async def note(connection: Connection, actor: Actor, before: Table, after: Table, *, is_redo: bool) -> Table:
    """Store who made a change, in its own transaction."""
    sharing, game, saved = before.shared, after.game, after.saved
    assert sharing
    kept, length = before.game.actions_shared_with(game.done), game.action_count
    moved = {"has_moved": True} if length > kept else {}
    mover = await shared.note_mover(connection, saved.id, actor, **moved)
    hands = [*sharing.hands[: length + len(game.undone.split())]]
    if not _restores(before, actor, is_redo):
        hands[kept:length] = [mover.id] * (length - kept)
    sharing = replace(sharing, hands=(*hands,), run_from=_run_from(before, kept), last_by=mover.id)
    await shared.save(connection, saved.id, sharing)
    if sharing.is_reachable:
        await errands.add(connection, redrawing(saved.id, saved.player_id, after.now + _SHOWN_WITHIN_SECONDS))
    return replace(after, shared=sharing)


def redrawing(game_id: int, channel_id: int, due: float) -> Errand:
    return Errand(Task.TABLE, int(due), channel_id=channel_id, game_id=game_id)


def shares(table: Table) -> list[Share]:
    """The largest first."""
    assert table.shared
    movers, position = {each.id: each for each in table.shared.movers}, table.game.start
    totals: defaultdict[Mover | None, list[int]] = defaultdict(lambda: [0, 0])
    for action, hand in zip(table.game.actions, table.shared.hands, strict=False):
        before, position = position.view, play_all(position, action)
        totals[movers.get(hand)][0] += before.cards_down - position.view.cards_down
        totals[movers.get(hand)][1] += position.view.cards_home - before.cards_home
    return sorted((Share(mover, *total) for mover, total in totals.items()), key=lambda each: -sum(each[1:]))


def _restores(table: Table, actor: Actor, is_redo: bool) -> bool:
    """Whoever may undo any move gives it back to its maker by redoing it."""
    return is_redo and Right.DIRECT in rights_at(table, actor)


def _run_from(table: Table, kept: int) -> int:
    assert table.shared
    return kept if table.now - table.saved.played_at >= _RELAY_SECONDS else min(table.shared.run_from, kept)
