"""What the table of a daily says about its player's day."""

from dataclasses import replace

from bot.db.database import Connection
from bot.model.calendar import Calendar, week_of
from bot.model.contest import Contest
from bot.model.daily import DayOutcome, ServerDay
from bot.model.game import Origin
from bot.model.session import Table
from bot.service.daily.league import points_for_cards, scores_in_league
from bot.service.daily.queries import dailies as daily_queries
from bot.service.daily.queries import league as league_queries
from engine.variants import Variant


def scoring_instead(table: Table) -> Variant | None:
    """The variant that scores where this table is shown, if the table is today's daily of the other one."""
    contest = table.contest
    server = table.server
    if not (contest and contest.day and server) or Calendar.of(server).day_of(table.now) != contest.day:
        return None
    scoring = server.scoring_on(contest.day)
    return None if scores_in_league(contest, scoring) else scoring


def is_for_fun(table: Table) -> bool:
    """Whether a table says so. A daily does wherever it gives no points."""
    contest = table.contest
    if contest and contest.day and table.server:
        return not scores_in_league(contest, table.server.scoring_on(contest.day))
    return table.saved.origin == Origin.FUN


def has_just_scored(table: Table) -> bool:
    """Whether the change just made brought home the cards for another point."""
    contest = table.contest
    if not (contest and contest.day) or contest.is_puzzle or table.best_before is None or is_for_fun(table):
        return False
    return points_for_cards(contest, table.saved.best_home) > points_for_cards(contest, table.best_before)


async def with_day(connection: Connection, table: Table, contest: Contest) -> Table:
    saved = table.saved
    server = table.server
    day = contest.day
    assert day
    outcome = DayOutcome()
    if server and (found := await daily_queries.place_among_finished(connection, server.guild_id, saved)):
        week = await league_queries.days_of(connection, server.guild_id, week_of(day), saved.player_id)
        outcome = DayOutcome(*found, points=week[day.weekday()])
    calendar = Calendar.of(server) if server else Calendar(table.player.zone)
    if calendar.day_of(table.now) == day:
        contests = await daily_queries.of_days(connection, [ServerDay(0, day, zone=calendar.zone_on(day))])
        ended = await daily_queries.ended_by(connection, saved.player_id, contests)
        deal = server.scoring_on(day) if server else table.player.variant
        has_played = any(not each.is_puzzle and (each.variant == deal or not server) for each in ended)
        outcome = outcome._replace(
            deal=None if has_played else deal, puzzle=not any(each.is_puzzle for each in ended)
        )
    return replace(table, day=outcome)
