"""A player's daily streak, which follows from the days of their attempts in whatever order they came."""

from dataclasses import replace
from datetime import date, timedelta

from bot.db import uptime
from bot.db.database import Connection
from bot.model.calendar import follows
from bot.model.session import GameSession
from bot.service.daily.queries import dailies as daily_queries
from bot.service.players.queries import players as player_queries

# Zones lie up to 26 hours apart, so an attempt can bear on another that is this far from it.
_REACH = timedelta(3)


async def recount(connection: Connection, session: GameSession) -> GameSession:
    """Work out the streak after a day's first move. Each attempt stores its own, so no far past is read."""
    assert session.contest
    assert session.stored.attempt
    day = session.contest.daily.day
    player = session.player
    outages = await uptime.long_outages(connection)
    reach = _REACH + timedelta(seconds=sum(each.ended - each.began for each in outages))
    attempts = await daily_queries.played(connection, player.id, day - reach, day + reach)
    # A day has one streak, in however many zones it was played.
    streaks: dict[date, int] = {}
    for each in attempts:
        reached = (
            streaks[earlier.day] + 1
            for earlier in attempts
            if earlier.day < each.day and follows(each.day, each.zone, earlier.day, earlier.zone, outages)
        )
        streaks[each.day] = max(streaks.get(each.day, 1), each.streak, *reached)
    attempts = [each._replace(streak=streaks[each.day]) for each in attempts]
    await daily_queries.save_streaks(connection, [each for each in attempts if each.day >= day])
    last_day, streak = max((each.day, each.streak) for each in attempts)
    best = max(player.best_daily_streak, *(each.streak for each in attempts))
    player = await player_queries.change(
        connection, player.id, last_daily=last_day, daily_streak=streak, best_daily_streak=best
    )
    own = next(each.streak for each in attempts if each.game_id == session.stored.id)
    return replace(
        session,
        stored=replace(session.stored, attempt=session.stored.attempt._replace(streak=own)),
        player=player,
    )
