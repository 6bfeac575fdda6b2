"""What the table of a daily says about its player's day."""

from dataclasses import replace

from bot.db.database import Connection
from bot.model.calendar import Calendar, week_of
from bot.model.contest import Contest
from bot.model.daily import DayOutcome, ServerDay
from bot.model.game import Origin, StoredGame
from bot.model.session import GameSession
from bot.model.stars import stars_for_cards
from bot.service.daily.league import scores_in_league
from bot.service.daily.queries import dailies as daily_queries
from bot.service.daily.queries import league as league_queries
from engine.search.progress import is_dead_end
from engine.variants import Variant


def scoring_instead(session: GameSession) -> Variant | None:
    """The variant that scores where this table is shown, if the table is today's daily of the other one."""
    contest = session.contest
    server = session.server
    if not (contest and contest.day and server) or Calendar.of(server).day_of(session.now) != contest.day:
        return None
    scoring = server.scoring_on(contest.day)
    return None if scores_in_league(contest, scoring) else scoring


def is_for_fun(session: GameSession) -> bool:
    """Whether a table says so. A daily does wherever it gives no stars."""
    contest = session.contest
    if session.stored.origin == Origin.FUN:
        return True
    if contest and contest.day and session.server:
        return not scores_in_league(contest, session.server.scoring_on(contest.day))
    return False


def is_at_dead_end(stored: StoredGame) -> bool:
    """Whether an attempt that has not been ended stands where no move can help."""
    return not stored.is_finished and (stored.coach.dead_from > 0 or is_dead_end(stored.game.view))


def has_just_scored(session: GameSession) -> bool:
    """Whether the change just made brought home the cards for another star."""
    contest = session.contest
    if (
        not (contest and contest.day)
        or contest.is_puzzle
        or session.best_before is None
        or is_for_fun(session)
    ):
        return False
    deal = session.stored.deal
    return stars_for_cards(deal, session.stored.best.home) > stars_for_cards(deal, session.best_before)


async def with_day(connection: Connection, session: GameSession, contest: Contest) -> GameSession:
    stored = session.stored
    server = session.server
    day = contest.day
    assert day
    outcome = DayOutcome()
    is_over = not session.in_live_contest
    if server and (
        found := await daily_queries.place_among_finished(
            connection, server.guild_id, stored, is_over=is_over
        )
    ):
        week = await league_queries.days_of(connection, server.guild_id, week_of(day), stored.player_id)
        outcome = DayOutcome(*found, stars=week[day.weekday()])
    calendar = Calendar.of(server) if server else Calendar(session.player.zone)
    if calendar.day_of(session.now) == day:
        contests = await daily_queries.of_days(connection, [ServerDay(0, day, zone=calendar.zone_on(day))])
        ended = await daily_queries.ended_by(connection, stored.player_id, contests)
        variant = server.scoring_on(day) if server else session.player.variant
        has_played = any(
            not each.is_puzzle and (each.deal.variant == variant or not server) for each in ended
        )
        outcome = outcome._replace(
            deal=None if has_played else variant, puzzle=not any(each.is_puzzle for each in ended)
        )
    return replace(session, day=outcome)
