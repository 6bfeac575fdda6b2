"""A player's one attempt at a contest."""

from dataclasses import replace

from bot.db import leases, pseudonyms
from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.contest import Contest
from bot.model.game import Origin
from bot.model.player import Actor
from bot.model.session import Table
from bot.service.contests.closing import spent_attempt
from bot.service.contests.rules import kind_of
from bot.service.games import queries as game_queries
from bot.service.games.progress import new_game
from bot.service.games.start import seat
from bot.service.play.service import with_outcome
from bot.service.players.queries import players as player_queries
from engine.phrases import phrase


async def enter(
    connection: Connection,
    actor: Actor,
    contest: Contest,
    now: float,
    *,
    for_fun: bool = False,
) -> Table:
    """Give a player their attempt, begun now if it must be."""
    kind = kind_of(contest)
    contest = await kind.hold(connection, contest)
    # Locking the player keeps two processes from both finding no attempt.
    await player_queries.lock(connection, actor.id)
    if table := await game_queries.attempt(connection, actor.id, contest.id, now):
        player = await player_queries.change(
            connection, actor.id, current_game=table.saved.id, shared_game=None
        )
        return await with_outcome(connection, replace(table, player=player))
    if not contest.is_live(now):
        raise Refusal(phrase("This challenge is over. Start another with /challenge."))
    spent = spent_attempt(contest.id, pseudonyms.mark_on(connection, actor.id))
    if await leases.is_held(connection, spent, now):
        raise Refusal(phrase("You had your one attempt at this before you used /forget."))
    if not kind.admits(contest, actor.id):
        raise Refusal(phrase("This duel is between two other players. Start your own with /challenge."))
    contest = await kind.joined(connection, contest, now)
    origin = Origin.DEALT if contest.secret else Origin.CHOSEN
    saved = new_game(
        actor,
        contest.game,
        now,
        contest_id=contest.id,
        proven=contest.secret,
        level=contest.level,
        par=contest.par,
        handle=actor.handle,
        guild_id=contest.guild_id or actor.guild_id,
        origin=Origin.FUN if for_fun else origin,
    )
    return await seat(connection, saved, contest, now)
