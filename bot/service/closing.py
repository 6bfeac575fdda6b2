"""How a challenge ends. The caller holds its row's lock, so it ends once."""

from bot.records import Contest, ContestKind, ContestState, GameState
from bot.service.history import placed
from bot.store import contests
from bot.store.database import Connection


async def note_finish(connection: Connection, contest: Contest) -> Contest:
    """Someone has finished: the card must say so, and a duel may be over."""
    if contest.kind == ContestKind.DUEL:
        entries = await contests.entries(connection, contest.id)
        finished = {entry.player_id for entry in entries if entry.state != GameState.OPEN}
        if {contest.challenger_id, contest.friend_id} - {None} <= finished:
            return await close(connection, contest)
    return await contests.change(connection, contest.id, unshown=1)


async def close(connection: Connection, contest: Contest) -> Contest:
    # A daily has no card, and its places differ from server to server.
    if not contest.day:
        standings = placed(await contests.entries(connection, contest.id))
        await contests.award(connection, {entry.id: place for place, entry in standings})
    return await contests.change(
        connection, contest.id, unshown=int(not contest.day), state=ContestState.CLOSED
    )
