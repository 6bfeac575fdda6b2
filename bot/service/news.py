"""Keeps track of Discord's messages: where they are, which are owed, and the news that none could carry."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from typing_extensions import deprecated

from bot.errands import Errand, Task
from bot.records import Actor
from bot.service.calendar import Calendar
from bot.service.context import Context
from bot.service.days import blank_day
from bot.service.league import REFILL_SECONDS
from bot.service.notices import Notice, notice_for
from bot.service.scoreboard import Scoreboard
from bot.standings import ServerDay
from bot.store import contests, dailies, errands, games, mending, server_days, servers

LEASE_SECONDS = 60
_LONGEST_WAIT_SECONDS = 3600
REFUSALS_TO_DROP = 3
_POSTS_AT_A_TIME = 100
_OVERDUE_SECONDS = 60


class News:
    """The stored side of the courier, which does the calls to Discord."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database

    async def place_table(self, game_id: int, channel_id: int | None, message_id: int | None) -> None:
        async with self._database.write() as connection:
            await games.place_table(connection, game_id, channel_id, message_id)

    async def keep_private(self, game_id: int, is_private: bool) -> None:
        async with self._database.write() as connection:
            await games.change(connection, game_id, kept_private=is_private)

    async def place_card(
        self, contest_id: int, channel_id: int | None, message_id: int | None, guild_id: int | None = None
    ) -> None:
        server = {"guild_id": guild_id} if guild_id else {}
        async with self._database.write() as connection:
            await contests.change(
                connection, contest_id, unshown=0, channel_id=channel_id, message_id=message_id, **server
            )

    async def place_post(self, guild_id: int, day: date, channel_id: int, message_id: int) -> None:
        async with self._database.write() as connection:
            await server_days.change(
                connection, guild_id, day, channel_id=channel_id, message_id=message_id, refused=False
            )
            await servers.clear_failure(connection, guild_id)

    async def begin_post(self, day: ServerDay) -> None:
        """For a post that no errand brings."""
        async with self._database.write() as connection:
            await server_days.begin(connection, [day])

    @deprecated("Use Daily.bulletin.")
    async def is_posted(self, guild_id: int, day: date) -> bool:
        async with self._database.read() as connection:
            return (await server_days.load(connection, guild_id, day)).message_id is not None

    async def post_failed(self, guild_id: int, day: date, failure: int) -> None:
        async with self._database.write() as connection:
            await servers.change(connection, guild_id, failed_on=day, failure=failure)

    async def undelivered(self) -> int:
        async with self._database.read() as connection:
            return await errands.count_undelivered(connection, self._context.clock())

    async def overdue(self) -> int:
        """How many errands have been due for a minute, and not been started."""
        async with self._database.read() as connection:
            return await errands.count_due(connection, self._context.clock() - _OVERDUE_SECONDS)

    async def mend_after_a_wrong_clock(self) -> None:
        moment = (self._context.today(), self._context.clock())
        async with self._database.read() as connection:
            is_ahead = await mending.is_ahead(connection, *moment)
        if is_ahead:
            async with self._database.transaction() as connection:
                await mending.mend(connection, *moment)

    async def post_to_edit(self, guild_id: int, day: date) -> ServerDay:
        async with self._database.write() as connection:
            return await server_days.change(connection, guild_id, day, edited_at=int(self._context.clock()))

    async def post_refused(self, guild_id: int, day: date, *, is_gone: bool) -> bool:
        """Drop a channel that is gone or has refused several days running. True if it was dropped."""
        async with self._database.transaction() as connection:
            channel_id = (await server_days.change(connection, guild_id, day, refused=True)).channel_id
            days = [
                await server_days.load(connection, guild_id, day - timedelta(n))
                for n in range(REFUSALS_TO_DROP)
            ]
            is_hopeless = is_gone or all(each.refused and each.channel_id == channel_id for each in days)
            if dropped := is_hopeless and channel_id == await dailies.channel(connection, guild_id):
                await dailies.set_channel(connection, guild_id, None, day)
        return dropped

    async def queue_posts(self) -> None:
        """Give each server that lacks today's post an errand for it."""
        now = int(self._context.clock())
        while True:
            async with self._database.read() as connection:
                if not await dailies.channels_to_look_at(connection, now, 1):
                    return
            async with self._database.transaction() as connection:
                days = []
                plans = []
                for server, channel_id, posted_on in await dailies.channels_to_look_at(
                    connection, now, _POSTS_AT_A_TIME
                ):
                    calendar = Calendar.of(server)
                    today = calendar.day_of(now)
                    if posted_on < today and calendar.time_of(today, server.hour) <= now:
                        days.append(replace(blank_day(server, posted_on := today), channel_id=channel_id))
                    next_at = calendar.time_of(max(posted_on + timedelta(1), today), server.hour)
                    plans.append((server.guild_id, posted_on, max(next_at, now + 1)))
                if plans:
                    await dailies.plan_posts(connection, plans)
                if days:
                    await server_days.begin(connection, days, "channel_id")
                    await errands.add(
                        connection,
                        *(
                            Errand(Task.POST, now, None, day.guild_id, day.day, day.channel_id)
                            for day in days
                        ),
                    )

    async def due(self, limit: int, busy_channels: Collection[int] = ()) -> Sequence[Errand]:
        async with self._database.read() as connection:
            return await errands.due(connection, self._context.clock(), limit, busy_channels)

    async def due_for(self, contest_id: int) -> Sequence[Errand]:
        async with self._database.read() as connection:
            return await errands.due_for(connection, contest_id, self._context.clock())

    async def take(self, errand: Errand) -> Errand | None:
        """Have an errand to oneself. Unless it is done, it comes up again, each time after a longer wait."""
        now = self._context.clock()
        wait = min(LEASE_SECONDS * 2**errand.tries, _LONGEST_WAIT_SECONDS)
        async with self._database.write() as connection:
            return await errands.take(connection, errand, now, now + wait)

    async def done(self, errand: Errand, *, waiting: Iterable[int] = ()) -> None:
        """`waiting` are the players whom it did not reach, and who are told at their next interaction."""
        async with self._database.write() as connection:
            if errand.contest_id:
                await contests.leave_notices(connection, errand.contest_id, set(waiting))
            if not await errands.drop(connection, errand):
                pause = REFILL_SECONDS if errand.task == Task.REFILL else 0
                await errands.put_off(connection, errand, self._context.clock() + pause)

    async def give_up(self, errand: Errand) -> None:
        """Drop an errand that keeps failing. If it is a notice, its news is told privately."""
        is_notice = errand.contest_id and errand.task != Task.CARD
        await self.done(errand, waiting=(await self.notice(errand)).concerned if is_notice else ())

    async def put_off(self, errand: Errand, until: float) -> None:
        async with self._database.write() as connection:
            await errands.put_off(connection, errand, until)

    async def nudged(self, notice: Notice) -> None:
        async with self._database.write() as connection:
            await contests.change(connection, notice.contest.id, nudges=notice.contest.nudges - 1)

    async def notice(self, errand: Errand) -> Notice:
        async with self._database.snapshot() as connection:
            return await notice_for(connection, errand, self._context.clock())

    @deprecated("A card that is behind has an errand: use News.due.")
    async def stale_cards(self) -> list[int]:
        async with self._database.read() as connection:
            return await contests.with_stale_cards(connection)  # type: ignore[deprecated]

    async def card_done(self, card: Scoreboard, *, shown: bool) -> bool:
        """Note that this version of a card was shown, or never can be. True if there is a later one."""
        async with self._database.transaction() as connection:
            latest = await contests.mark_shown(connection, card.contest.id, card.contest.version)
            if latest.unshown_changes:
                await errands.add(connection, Errand(Task.CARD, int(self._context.clock()), latest.id))
        return latest.unshown_changes > 0

    async def waiting_for(self, actor: Actor, limit: int) -> list[int]:
        """The challenges of which a player who is here now must be told. Quiet news is old from now on."""
        async with self._database.read() as connection:
            if not await contests.has_notices(connection, actor.id):
                return []
        async with self._database.write() as connection:
            await contests.drop_quiet_notices(connection, actor.id)
            return await contests.notices_for(connection, actor.id, limit)

    async def told(self, actor: Actor, contest_id: int) -> None:
        async with self._database.write() as connection:
            await contests.drop_notice(connection, actor.id, contest_id)
