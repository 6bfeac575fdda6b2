"""How often a duel may ping a friend who does not answer."""

from dataclasses import replace

from bot.db import leases, pseudonyms
from bot.db.database import Connection
from bot.model.calendar import DAY_SECONDS
from bot.model.contest import Contest
from bot.service.contests import queries as contest_queries
from bot.service.games import queries as game_queries
from bot.service.players.queries import players as player_queries

_IGNORED_DUELS = 2


async def with_pings(connection: Connection, duel: Contest, now: float) -> Contest:
    """Decide how often a duel may ping a friend who does not open it: twice at most.

    One who has drifted off gets one ping. A pair's second duel in a day saves its invitation's ping for
    later, and any more have only a reminder.
    """
    assert duel.challenger_id
    assert duel.friend_id
    first, second = ping_claims(connection, duel.challenger_id, duel.friend_id)
    is_first = await leases.take(connection, first, now, DAY_SECONDS)
    if not is_first and await leases.take(connection, second, now, DAY_SECONDS):
        nudges = 2
    else:
        nudges = 1
    ignored = await contest_queries.ignored_lately(connection, duel.friend_id, _IGNORED_DUELS)
    if len(ignored) == _IGNORED_DUELS:
        posted = ignored[0].deadline - ignored[0].days * DAY_SECONDS
        if await game_queries.last_played(connection, duel.friend_id) <= posted:
            nudges = 0
    wants_pings = (await player_queries.load(connection, duel.friend_id)).pings
    return replace(duel, quiet=not (is_first and wants_pings and duel.friend_can_view), nudges=nudges)


def ping_claims(connection: Connection, challenger_id: int, friend_id: int) -> tuple[str, str]:
    """The names of a pair's two claims to a ping. They are held until the friend answers, or a day passes."""
    pair = pseudonyms.mark_on(connection, challenger_id, friend_id)
    return f"ping:{pair}", f"ping:{pair}:again"
