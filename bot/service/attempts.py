"""A player's one attempt at a contest."""

from dataclasses import replace

from bot.errors import Refusal
from bot.records import Actor, Contest, Origin, SavedGame, Table
from bot.service.closing import spent_attempt
from bot.service.kinds import kind_of
from bot.service.play import with_outcome
from bot.service.seating import seat
from bot.store import claims, games, players
from bot.store.database import Connection
from engine.phrases import phrase


async def enter(connection: Connection, actor: Actor, contest: Contest, now: float, mark: str = "") -> Table:
    """The attempt, begun now if it must be. `mark` is the keyed hash by which a forgotten one is known."""
    # Locking the player first keeps two processes from both finding no attempt.
    await players.lock(connection, actor.id)
    if table := await games.attempt(connection, actor.id, contest.id, now):
        player = await players.change(connection, actor.id, current_game=table.saved.id)
        return await with_outcome(connection, replace(table, player=player))
    if not contest.is_live(now):
        raise Refusal(phrase("This challenge is over. Start another with /challenge."))
    if await claims.is_held(connection, spent_attempt(contest.id, mark), now):
        raise Refusal(phrase("You had your one attempt at this before you used /forget."))
    if not kind_of(contest).admits(contest, actor.id):
        raise Refusal(phrase("This duel is between two other players. Start your own with /challenge."))
    contest = await kind_of(contest).joined(connection, contest, now)
    saved = SavedGame(
        id=0,
        player_id=actor.id,
        player_name=actor.name,
        variant=contest.variant,
        seed=contest.seed,
        played_at=int(now),
        proven=contest.secret,
        contest_id=contest.id,
        level=contest.level,
        setup=contest.setup,
        origin=Origin.DEALT if contest.secret else Origin.CHOSEN,
    )
    return await seat(connection, saved, contest, now)
