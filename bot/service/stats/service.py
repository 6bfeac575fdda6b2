"""Stats, leaderboards and replays."""

from datetime import timedelta
from typing import NamedTuple

from bot.errors import Refusal
from bot.i18n import call_in
from bot.model.calendar import week_of
from bot.model.daily import LeagueLine
from bot.model.game import SavedGame
from bot.model.player import Actor, Display
from bot.model.session import Table
from bot.model.standings import Page, Wanted
from bot.model.stats import BoardLine, Career, PuzzleCareer
from bot.service.coach.rivals import Rivalry, winner_of
from bot.service.coach.service import Coach
from bot.service.context import Context
from bot.service.daily import streaks
from bot.service.daily.queries import league as league_queries
from bot.service.games.secrecy import require_unlocked
from bot.service.players.queries import players as player_queries
from bot.service.stats import queries as stats_queries
from bot.service.stats.scoring import periods
from bot.workers.pool import Priority
from engine.phrases import current_language, phrase
from engine.variants import VARIANTS, Variant
from render.animation import replay_gif

_REPLAY_SECONDS = 120


class Stats(NamedTuple):
    """All that /stats says about one player."""

    careers: list[Career]
    daily_streak: int
    best_daily_streak: int
    against_viewer: tuple[int, int, int] | None  # ahead, behind, level
    titles: int = 0
    puzzles: PuzzleCareer = PuzzleCareer()
    wins_together: int = 0


class Lookback:
    """Reads results. It changes nothing."""

    def __init__(self, context: Context, coach: Coach) -> None:
        self._context = context
        self._coach = coach

    async def stats(self, player_id: int, viewer_id: int) -> Stats:
        async with self._context.database.read() as connection:
            player = await player_queries.load(connection, player_id)
            careers = await stats_queries.careers_of(connection, player_id)
            streak = await streaks.current(connection, player, self._context.clock())
            titles = await stats_queries.count_titles(connection, player_id)
            puzzles = await stats_queries.puzzles_of(connection, player_id)
            together = await stats_queries.count_wins(connection, player_id)
            if player_id == viewer_id:
                record = None
            else:
                record = await stats_queries.head_to_head(connection, player_id, viewer_id)
        every = [careers.get(variant, Career(variant)) for variant in VARIANTS.values()]
        return Stats(every, streak, player.best_daily_streak, record, titles, puzzles, together)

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

    async def league(self, actor: Actor, page: int, *, weeks_ago: int = 0) -> Page[LeagueLine]:
        week = week_of(await self._context.day_in(actor.guild_id)) - timedelta(weeks=weeks_ago)
        wanted = Wanted.page(page, actor.id)
        async with self._context.database.read() as connection:
            return await league_queries.page(connection, server_of(actor), week, wanted)

    def require_replayable(self, table: Table) -> None:
        require_unlocked(table, phrase("The replay"))
        if not table.has_ended:
            raise Refusal(
                phrase(
                    "A replay is for a game that has ended. "
                    "Win or resign this one, or pick another in /games."
                )
            )
        if not table.saved.has_moved:
            raise Refusal(phrase("No move was played in this game, so there is nothing to replay."))

    async def replay(self, actor: Actor, table: Table) -> bytes:
        self.require_replayable(table)
        return await self._animate(actor, table, table.saved)

    async def rivals_replay(self, actor: Actor, rivalry: Rivalry) -> bytes:
        own, rival = rivalry
        return await self._animate(actor, own, rival, winner_of(rivalry))

    async def _animate(self, actor: Actor, own: Table, shown: SavedGame, winner: str = "") -> bytes:
        with self._coach.searching(actor):
            display = own.player.display
            return await self._context.slow_workers.run(
                _REPLAY_SECONDS,
                call_in,
                current_language().code,
                replay_gif,
                shown.line_played,
                display == Display.HIGH_CONTRAST,
                winner,
                display == Display.FOUR_COLOUR,
                priority=Priority.EXTRA,
                shared=True,
            )


def server_of(actor: Actor) -> int:
    if not actor.guild_id:
        raise Refusal(phrase("Leaderboards belong to servers. Here, /stats shows your own results."))
    return actor.guild_id
