"""How a server's dailies add up: points for each day, its streak, and a champion each week.

Nothing is added up as it happens. Whenever an attempt or an exclusion changes, the day is worked out again.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date, timedelta

from bot.db import uptime
from bot.db.database import Connection
from bot.model.calendar import Calendar, follows, week_end, week_of
from bot.model.contest import Contest
from bot.model.daily import Score, ServerDay
from bot.model.outbox import DayJob, Job, Task
from bot.model.server import Server
from bot.model.standings import ranked
from bot.service.daily.days import blank_day, change_day
from bot.service.daily.queries import dailies as daily_queries
from bot.service.daily.queries import days as day_queries
from bot.service.daily.queries import league as league_queries
from bot.service.notifications.outbox import REFILL_SECONDS
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.servers import queries as server_queries
from engine.variants import Variant

CARDS_FOR_A_POINT = 20
POINTS_FOR_PUZZLE = 2
POINTS_FOR_PLACE = {1: 3, 2: 2, 3: 1}
DAYS_THAT_COUNT = 5


async def begin_day(connection: Connection, server: Server, day: date) -> None:
    # The week is settled with its Sunday, even if nobody plays on that day.
    await day_queries.begin(connection, [blank_day(server, each) for each in sorted({day, week_end(day)})])


def scores_in_league(contest: Contest, variant: Variant) -> bool:
    """Whether a daily gives points on a day when `variant` scores."""
    return contest.is_puzzle or contest.deal.variant == variant


def points_for_cards(home: int) -> int:
    return home // CARDS_FOR_A_POINT


async def attempt_changed(
    connection: Connection, guild_id: int, day: date, player_id: int, now: float
) -> None:
    """Count a player's day again, or once it is final, everyone's. The caller holds the server's lock."""
    server_day = await change_day(connection, guild_id, day, played=True)
    await _recount(connection, server_day, None if server_day.final else player_id)
    await _refill(connection, [server_day], now, pause=REFILL_SECONDS)


async def exclusion_changed(connection: Connection, guild_id: int, now: float) -> None:
    """Count the week under way again, as if the boards had always held those who are on them now."""
    days = await day_queries.since(connection, [guild_id], Calendar().day_of(now) - timedelta(9))
    crowned = {week_of(each.day) for each in days if each.final and each.day == week_end(each.day)}
    for each in days:
        if each.final and each.played and week_of(each.day) not in crowned:
            await _recount(connection, await day_queries.update(connection, guild_id, each.day))
    await _refill(connection, days, now)


async def refill_posts(connection: Connection, guild_ids: Collection[int], since: date, now: float) -> None:
    await _refill(connection, await day_queries.since(connection, guild_ids, since), now)


async def settle(connection: Connection, server_day: ServerDay, now: float) -> None:
    """Give a day that is over its places, and a week its champion, once."""
    guild_id = server_day.guild_id
    day = server_day.day
    await server_queries.lock(connection, [guild_id])
    server_day = await change_day(connection, guild_id, day)
    # Another process may have settled it, or a change of zone put its end off.
    if server_day.final or server_day.final_at > now:
        return
    outages = await uptime.long_outages(connection)
    eve = Calendar(server_day.zone).served_day_before(day, outages)
    near = await day_queries.since(connection, [guild_id], eve - timedelta(2))
    before = (
        each
        for each in near
        if each.day < day and follows(day, server_day.zone, each.day, each.zone, outages)
    )
    streak = 1 + max((each.streak for each in before), default=0)
    streak = streak if any(each.played for each in near if each.day == day) else 0
    server_day = await day_queries.update(connection, guild_id, day, final=True, streak=streak)
    if server_day.played:
        await _recount(connection, server_day)
    if day == week_end(day):
        await league_queries.crown(connection, guild_id, week_of(day))
        if channel := await daily_queries.channel(connection, guild_id):
            await outbox_queries.add(connection, now, DayJob(Task.RECAP, guild_id, day, channel))
    await _refill(connection, [each for each in near if each.day >= day], now)


async def _recount(connection: Connection, server_day: ServerDay, player_id: int | None = None) -> None:
    """Work out a day's points again, for one player or all. The caller holds the server's lock."""
    guild_id = server_day.guild_id
    day = server_day.day
    contests = await daily_queries.of_days(connection, [server_day])
    scoring = [contest for contest in contests if scores_in_league(contest, server_day.variant)]
    scores = await daily_queries.scores(connection, guild_id, [contest.id for contest in scoring], player_id)
    points: Counter[int] = Counter()
    for contest in scoring:
        points += _points(
            contest, [score for score in scores if score.contest_id == contest.id], server_day.final
        )
    weeks = await league_queries.lock_week(connection, guild_id, week_of(day), player_id)
    lines = []
    for id_, name in {score.player_id: score.name for score in scores if score.player_id > 0}.items():
        days = weeks.get(id_, [0] * league_queries.DAYS_IN_A_WEEK)
        if days[day.weekday()] != points[id_]:
            days[day.weekday()] = points[id_]
            lines.append((id_, name, days, sum(sorted(days)[-DAYS_THAT_COUNT:])))
    await league_queries.save_week(connection, guild_id, week_of(day), lines)


def _points(contest: Contest, scores: Sequence[Score], is_final: bool) -> Counter[int]:
    if contest.is_puzzle:
        return Counter({score.player_id: POINTS_FOR_PUZZLE for score in scores if score.won_unaided})
    points = Counter({score.player_id: points_for_cards(score.home) for score in scores})
    field = [score for score in scores if is_final and not score.is_excluded]
    for place, behind, score in ranked(field, lambda score: -score.merit):
        for_place = POINTS_FOR_PLACE.get(place, 0)
        points[score.player_id] += min(for_place, behind)
    return points


async def _refill(connection: Connection, days: Sequence[ServerDay], now: float, pause: int = 0) -> None:
    due_times: dict[Job, float] = {
        DayJob(Task.REFILL, each.guild_id, each.day, each.channel_id): max(now, each.edited_at + pause)
        for each in days
        if each.channel_id and not each.refused
    }
    await outbox_queries.add_each(connection, due_times)
