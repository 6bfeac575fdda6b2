"""Stats and leaderboards."""

from datetime import date, timedelta
from typing import NamedTuple

from bot.db import uptime
from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.calendar import Calendar, week_of
from bot.model.player import Actor, Player
from bot.model.standings import Page, Wanted
from bot.model.stats import BoardLine, Career, ShortCareer
from bot.service.context import Context
from bot.service.players.queries import players as player_queries
from bot.service.stats import queries as stats_queries
from bot.service.stats.scoring import periods
from engine.coach.levels import Level
from engine.phrases import phrase
from engine.variants import VARIANTS, Variant

_CALENDAR_WEEKS = 5


class Stats(NamedTuple):
    """All that /stats says about one player."""

    careers: list[Career]
    daily_streak: int
    best_daily_streak: int
    against_viewer: tuple[int, int, int] | None  # ahead, behind, level
    stars: dict[date, int]  # of each day of the last five weeks, from a Monday up to today
    titles: int = 0
    puzzles: ShortCareer = ShortCareer()
    wins_together: int = 0
    quick_games: ShortCareer = ShortCareer()


class Statistics:
    """Reads results. It changes nothing."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def stats(self, player_id: int, viewer_id: int) -> Stats:
        async with self._context.database.read() as connection:
            player = await player_queries.load(connection, player_id)
            careers = await stats_queries.careers_of(connection, player_id)
            streak = await _daily_streak(connection, player, self._context.clock())
            titles = await stats_queries.count_titles(connection, player_id)
            puzzles = await stats_queries.short_career(connection, player_id, Level.PUZZLE)
            quick_games = await stats_queries.short_career(connection, player_id, Level.QUICK)
            together = await stats_queries.count_wins(connection, player_id)
            stars = await _stars(connection, player, self._context.clock())
            if player_id == viewer_id:
                record = None
            else:
                record = await stats_queries.head_to_head(connection, player_id, viewer_id)
        every = [careers.get(variant, Career(variant)) for variant in VARIANTS.values()]
        return Stats(
            every, streak, player.best_daily_streak, record, stars, titles, puzzles, together, quick_games
        )

    async def boards(self, actor: Actor, period: str, page: int) -> dict[Variant | None, Page[BoardLine]]:
        """Each variant's, and under None the totals from before they were ranked apart."""
        guild_id = server_of(actor)
        wanted = Wanted.page(page, actor.id)
        key = periods(await self._context.day_in(guild_id))[period]
        async with self._context.database.read() as connection:
            return {
                variant: await stats_queries.board(connection, guild_id, key, variant, wanted)
                for variant in (*VARIANTS.values(), None)
            }


def server_of(actor: Actor) -> int:
    if not actor.guild_id:
        raise Refusal(phrase("Leaderboards belong to servers. Here, /stats shows your own results."))
    return actor.guild_id


async def _daily_streak(connection: Connection, player: Player, now: float) -> int:
    """The player's streak, if today's daily would still add to it."""
    calendar = Calendar(player.zone)
    eve = calendar.served_day_before(calendar.day_of(now), await uptime.long_outages(connection))
    if player.last_daily and player.last_daily >= eve:
        return player.daily_streak
    return 0


async def _stars(connection: Connection, player: Player, now: float) -> dict[date, int]:
    """A day that was played in several servers counts once."""
    today = Calendar(player.zone).day_of(now)
    first = week_of(today) - timedelta(weeks=_CALENDAR_WEEKS - 1)
    stars = {first + timedelta(days): 0 for days in range((today - first).days + 1)}
    for week, days in await stats_queries.league_weeks(connection, player.id, first):
        for weekday, given in enumerate(days):
            if (day := week + timedelta(weekday)) in stars:
                stars[day] = max(stars[day], given)
    return stars
