"""A player's one attempt at a contest."""

from dataclasses import replace

from bot.db import leases, pseudonyms
from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.contest import Contest
from bot.model.game import Attempt, Origin
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.service.games import queries as game_queries
from bot.service.games.progress import new_game
from bot.service.games.start import create_game
from bot.service.players.queries import players as player_queries
from engine.phrases import phrase

# Longer than any contest, however an outage puts it off. The close deletes the mark.
_SPENT_SECONDS = 365 * 86_400


async def resume(connection: Connection, actor: Actor, contest_id: int, now: float) -> GameSession | None:
    """The attempt that the player has, made their current game. If there is none, `begin` may follow."""
    # Locking the player keeps two processes from both finding no attempt.
    await player_queries.lock(connection, actor.id)
    if not (session := await game_queries.attempt(connection, actor.id, contest_id, now)):
        return None
    player = await player_queries.change(
        connection, actor.id, current_game=session.stored.id, shared_game=None
    )
    return replace(session, player=player)


async def begin(
    connection: Connection, actor: Actor, contest: Contest, now: float, origin: Origin
) -> GameSession:
    """The attempt counts in the actor's server."""
    if not contest.is_live(now):
        raise Refusal(phrase("This challenge is over. Start another with /challenge."))
    if await is_spent(connection, actor.id, contest.id, now):
        raise Refusal(phrase("You had your one try at this before you used /forget."))
    stored = new_game(actor.person, contest.deal, contest.deal.game, now, origin)
    stored = replace(stored, attempt=Attempt(contest.id, actor.guild_id))
    return replace(await create_game(connection, stored, now), contest=contest)


async def is_spent(connection: Connection, player_id: int, contest_id: int, now: float) -> bool:
    """Whether the player had their attempt, and has been forgotten since."""
    mark = pseudonyms.pseudonym_of(connection, player_id)
    return await leases.is_held(connection, spent_attempt(contest_id, mark), now)


async def note_spent(connection: Connection, player_id: int, contest_id: int, now: float) -> None:
    mark = pseudonyms.pseudonym_of(connection, player_id)
    await leases.take(connection, spent_attempt(contest_id, mark), now, _SPENT_SECONDS)


def spent_attempt(contest_id: int, mark: str) -> str:
    return f"spent:{contest_id}:{mark}"
