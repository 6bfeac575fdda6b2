"""One secret deal for each variant and UTC day."""

from datetime import UTC, date, datetime, time

from bot.records import Actor, Contest, ContestKind, SavedGame, Table
from bot.service.challenges import DAY_SECONDS, enter
from bot.service.context import Context
from bot.service.deals import Deals
from bot.service.history import placed
from bot.store import contests, dailies
from engine.variants import VARIANTS, Variant

# A game begun before midnight may be finished after it.
GRACE_SECONDS = 2 * 3600

Standings = dict[Variant, list[tuple[int, SavedGame]]]


def day_end(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp()) + DAY_SECONDS


class Daily:
    def __init__(self, context: Context, deals: Deals) -> None:
        self._context, self._deals = context, deals

    async def play(self, actor: Actor, variant: Variant) -> Table:
        contest = await self._contest(self._context.today(), variant)
        async with self._context.database.transaction() as connection:
            table = await enter(connection, actor, contest, self._context.clock())
            if actor.guild_id:
                await dailies.seat(connection, actor, contest.id)
        return table

    async def standings(self, guild_id: int, day: date) -> Standings:
        standings: Standings = {}
        async with self._context.database.read() as connection:
            for variant in VARIANTS.values():
                contest = await dailies.load(connection, day, variant)
                standings[variant] = placed(
                    await dailies.entries(connection, guild_id, contest.id) if contest else []
                )
        return standings

    async def set_channel(self, guild_id: int, channel_id: int | None) -> None:
        """Posts begin tomorrow."""
        async with self._context.database.transaction() as connection:
            await dailies.set_channel(connection, guild_id, channel_id, self._context.today())

    async def channels_due(self, day: date, limit: int) -> list[tuple[int, int]]:
        async with self._context.database.read() as connection:
            return await dailies.channels_due(connection, day, limit)

    async def mark_posted(self, guild_id: int, day: date) -> None:
        async with self._context.database.write() as connection:
            await dailies.mark_posted(connection, guild_id, day)

    async def _contest(self, day: date, variant: Variant) -> Contest:
        """The first to ask makes the day's deal. If two do so at once, the database keeps one."""
        while True:
            async with self._context.database.read() as connection:
                if contest := await dailies.load(connection, day, variant):
                    return contest
            seed = await self._deals.winnable(variant, secret=True)
            new = Contest(0, ContestKind.DAILY, variant, seed, True, day_end(day) + GRACE_SECONDS, day=day)
            async with self._context.database.write() as connection:
                await contests.add(connection, new)
