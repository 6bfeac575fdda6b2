"""Stats, leaderboards and replays."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.records import Actor, Career, Display, Table, Tally
from bot.service.coach import Coach, require_unlocked
from bot.service.context import Context
from bot.service.scoring import periods
from bot.store import players, results
from engine.variants import VARIANTS
from render.animation import replay_gif

_REPLAY_SECONDS = 120


class Stats(NamedTuple):
    careers: list[Career]
    daily_streak: int
    best_daily_streak: int
    against_viewer: tuple[int, int, int] | None  # ahead, behind, level


class Lookback:
    def __init__(self, context: Context, coach: Coach) -> None:
        self._context, self._coach = context, coach

    async def stats(self, player_id: int, viewer_id: int) -> Stats:
        async with self._context.database.read() as connection:
            player = await players.load(connection, player_id)
            careers = await results.careers_of(connection, player_id)
            record = (
                None
                if player_id == viewer_id
                else await results.head_to_head(connection, player_id, viewer_id)
            )
        every = [careers.get(variant, Career(variant)) for variant in VARIANTS.values()]
        return Stats(every, player.streak_on(self._context.today()), player.best_daily_streak, record)

    async def leaders(self, guild_id: int, period: str, offset: int, limit: int) -> list[tuple[int, Tally]]:
        async with self._context.database.read() as connection:
            return await results.leaders(
                connection, guild_id, periods(self._context.today())[period], offset, limit
            )

    def require_replayable(self, table: Table) -> None:
        require_unlocked(table, "The replay")
        if not table.has_ended:
            raise Refusal(
                "A replay is for a game that has ended. Win or resign this one, or pick another in `/games`."
            )
        if not table.game.done:
            raise Refusal("No move was played in this game, so there is nothing to replay.")

    async def replay(self, actor: Actor, table: Table) -> bytes:
        self.require_replayable(table)
        with self._coach.searching(actor):
            high_contrast = table.player.display == Display.HIGH_CONTRAST
            return await self._context.slow_workers.run(
                _REPLAY_SECONDS, replay_gif, table.game, high_contrast
            )
