"""One secret deal of each variant, and one puzzle, for each day in each time zone."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.db import retention, uptime
from bot.db.batches import each_alone
from bot.db.database import Connection
from bot.errors import Refusal
from bot.i18n.arguments import Moment
from bot.model.calendar import Calendar, week_end, week_of
from bot.model.contest import Contest, ContestKind, ContestState, DailyDay, Rules
from bot.model.daily import LeagueLine, ServerDay
from bot.model.game import Deal, Origin, StoredGame
from bot.model.outbox import DayJob, Task
from bot.model.player import Actor
from bot.model.server import Server
from bot.model.session import GameSession
from bot.model.standings import PAGE_LENGTH, Page, Wanted
from bot.service.contests import attempts
from bot.service.contests import queries as contest_queries
from bot.service.contests.closing import close
from bot.service.context import Context
from bot.service.daily import league, post_content, reminders
from bot.service.daily.days import load_day, load_days
from bot.service.daily.mode import DailyMode
from bot.service.daily.parse_day import DAYS_BACK
from bot.service.daily.post_content import DailyPost
from bot.service.daily.queries import dailies as daily_queries
from bot.service.daily.queries import days as day_queries
from bot.service.daily.queries import league as league_queries
from bot.service.deals.queries import DealKind
from bot.service.deals.stock import DAILY_PUZZLE, Deals, daily_kind
from bot.service.games import queries as game_queries
from bot.service.games import start
from bot.service.games.progress import new_game
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.players.queries import players as player_queries
from bot.service.servers import queries as server_queries
from bot.service.stats import queries as stats_queries
from bot.service.stats import scoring
from bot.service.stats.service import server_of
from engine.phrases import phrase
from engine.variants import VARIANTS, Variant

# Some zone's date is a day behind the one by which rows are pruned.
KEPT_DAYS = DAYS_BACK + 1
_DAYS_AT_A_TIME = 100

DailyPages = dict[Variant, Page[StoredGame]]
_Fetch = Callable[[DealKind, date], Awaitable[Deal | None]]


class Recap(NamedTuple):
    """A server's day, once it is final."""

    day: date
    streak: int
    league: Page[LeagueLine]

    @property
    def ends_the_week(self) -> bool:
        return self.day == week_end(self.day)


class _DayMoved(Refusal):
    """A server changed its zone while its day's deal was being fetched."""

    def __init__(self, server: Server) -> None:
        super().__init__(phrase("This server's day has just changed. /daily deals today's."))
        self.server = server


class Daily:
    """Deals each day's games, and settles each server's day when it is over."""

    def __init__(self, context: Context, deals: Deals) -> None:
        self._context = context
        self._deals = deals
        # Whoever comes first in a zone makes its deal, and the others there wait for that one.
        # Each way of fetching has its own lock, so that no post queues behind a player's search.
        self._making = WeakValueDictionary[tuple[str, date, DealKind, _Fetch], asyncio.Lock]()

    async def today(self, actor: Actor) -> date:
        return Calendar.of(await self._server_of(actor)).day_of(self._context.clock())

    async def usual_variant(self, actor: Actor, day: date | None = None) -> Variant:
        """The one that scores here on this day, or today. Outside a server, it is the player's last."""
        server = await self._context.server(actor.guild_id)
        day = day or await self.today(actor)
        async with self._context.database.read() as connection:
            if server:
                return (await load_day(connection, server, day)).variant
            return (await player_queries.load(connection, actor.id)).variant

    async def play(self, actor: Actor, variant: Variant) -> GameSession:
        """The player's attempt at today's deal, begun now if it must be."""
        return await self._enter_today(actor, lambda day: daily_kind(day, variant))

    async def puzzle(self, actor: Actor) -> GameSession:
        """The player's attempt at today's puzzle, begun now if it must be."""
        return await self._enter_today(actor, lambda _: DAILY_PUZZLE)

    async def play_day(self, actor: Actor, variant: Variant, day: date) -> GameSession:
        """The attempt while that day is live, and afterwards its deal again, for fun."""
        now = self._context.clock()
        today = await self.today(actor)
        if day == today:
            return await self.play(actor, variant)
        place = await self._server_of(actor)
        async with self._context.database.read() as connection:
            that_day = await load_day(connection, place, day)
            contest = await _dealt(connection, that_day, daily_kind(day, variant))
            has_attempt = contest and await game_queries.attempt(connection, actor.id, contest.id, now)
        if not contest and that_day.message_id and day < today:
            # Its post offered it, but nobody asked in time.
            contest = await self._contest(that_day, daily_kind(day, variant))
        if not contest or day > today:
            raise Refusal(
                phrase("There was no daily of {variant} here on {day}.", variant=variant.name, day=day)
            )
        if contest.is_live(now) and has_attempt:
            return await self._enter(actor, contest)
        if contest.is_live(now):
            raise Refusal(
                phrase(
                    "That day is over, but others may still be finishing it. It can be played for fun from "
                    "{time}. /daily deals today's.",
                    time=Moment(contest.deadline),
                )
            )
        if recent := await start.just_dealt(self._context, actor, variant, None, contest.deal.game):
            return recent
        again = replace(
            new_game(actor.person, contest.deal, contest.deal.game, now, Origin.FUN), past_day=day
        )
        return await start.start(self._context, again)

    async def days_dealt(self, actor: Actor) -> list[date]:
        """The last days that had a deal here, the latest first."""
        today = await self.today(actor)
        place = await self._server_of(actor)
        days = [today - timedelta(back) for back in range(1, DAYS_BACK + 1)]
        async with self._context.database.read() as connection:
            found = await daily_queries.of_days(connection, await load_days(connection, place, days))
        dealt = {contest.day for contest in found if not contest.is_puzzle}
        return [day for day in days if day in dealt]

    async def unfinished_before(self, session: GameSession) -> list[GameSession]:
        """The player's attempts at earlier days than this table's, which can still be played."""
        assert session.contest
        assert session.contest.day
        async with self._context.database.read() as connection:
            return await game_queries.live_dailies(
                connection, session.player.id, session.contest.day, session.now
            )

    async def has_finished_puzzle(self, actor: Actor) -> bool:
        now = self._context.clock()
        today = await self._today(actor)
        async with self._context.database.read() as connection:
            if not (contest := await _dealt(connection, today, DAILY_PUZZLE)):
                return False
            session = await game_queries.attempt(connection, actor.id, contest.id, now)
            if session:
                return session.has_ended
            return await attempts.is_spent(connection, actor.id, contest.id, now)

    async def share(self, actor: Actor, session: GameSession) -> None:
        """Check that an attempt's figures may be posted, and note that they have been."""
        if not session.contest or session.challenge:
            raise Refusal(phrase("Only a daily can be shared."))
        if not session.stored.has_moved:
            raise Refusal(phrase("Make a move first. There is nothing to share yet."))
        figures = " ".join(map(str, (actor.channel_id, session.has_ended, *session.stored.ranking)))
        async with self._context.database.write() as connection:
            if not await game_queries.note_posted(connection, session.stored.id, figures):
                raise Refusal(phrase("You have posted this here already, and nothing has changed since."))

    async def daily_post(self, guild_id: int, day: date) -> DailyPost:
        """All that a server's post of this day shows. It lists the day's deals even before they are dealt."""
        async with self._context.database.read() as connection:
            server = await server_queries.load(connection, guild_id)
            this, before = await load_days(connection, server, [day, day - timedelta(1)])
            found = await daily_queries.of_days(connection, [this, before])
            coming = [
                _daily(this, deal_kind, Deal(deal_kind.variant, 0, level=deal_kind.level))
                for deal_kind in _yet_to_deal(server, this, found)
            ]
            return await post_content.compose(connection, server, this, before, [*found, *coming])

    async def with_what_is_ready(self, post: DailyPost) -> DailyPost:
        """Deal the game that a post is about to show, and what is set aside. The rest waits for a player."""
        dealt = [listing.contest for listing in post.today if listing.contest.id]
        missing = _yet_to_deal(post.server, post.day, dealt)
        if not missing:
            return post
        for deal_kind in missing:
            # Only a day's first message spends a deal, or hopping between zones would empty the stock.
            is_shown = deal_kind == daily_kind(post.day.day, post.day.variant) and not post.day.message_id
            await self._deal(
                post.day, deal_kind, self._deals.for_post if is_shown else self._deals.set_aside_for
            )
        return await self.daily_post(post.day.guild_id, post.day.day)

    async def toggle_reminder(self, actor: Actor) -> bool:
        return await reminders.toggle(self._context, actor)

    async def pages(self, guild_id: int, day: date, wanted: Wanted) -> DailyPages:
        """A page of each variant's standings on a server's day."""
        pages: DailyPages = dict.fromkeys(VARIANTS.values(), Page())
        async with self._context.database.snapshot() as connection:
            server_day = await load_day(connection, await server_queries.load(connection, guild_id), day)
            for contest in await daily_queries.of_days(connection, [server_day]):
                if not contest.is_puzzle:
                    pages[contest.deal.variant] = await daily_queries.page(
                        connection, guild_id, contest.id, wanted
                    )
        return pages

    async def league(self, actor: Actor, page: int, *, weeks_ago: int = 0) -> Page[LeagueLine]:
        week = week_of(await self._context.day_in(actor.guild_id)) - timedelta(weeks=weeks_ago)
        wanted = Wanted.page(page, actor.id)
        async with self._context.database.read() as connection:
            return await league_queries.page(connection, server_of(actor), week, wanted)

    async def recap(self, guild_id: int, day: date) -> Recap:
        async with self._context.database.read() as connection:
            server_day = await load_day(connection, await server_queries.load(connection, guild_id), day)
            leaders = await league_queries.leaders(connection, guild_id, week_of(day), PAGE_LENGTH)
        return Recap(day, server_day.streak, leaders)

    async def close_overdue(self) -> None:
        """Leaving an attempt to expire ends a run of wins, unless the bot was down at the time."""
        now = self._context.clock()

        async def step(connection: Connection, daily: Contest) -> None:
            has_closed = await close(connection, [daily.id], ContestState.CLOSED)
            if has_closed and not (daily.deal.start_log or await uptime.was_down(connection, daily.deadline)):
                unfinished = game_queries.players_unfinished(daily.id)
                await stats_queries.end_streaks(connection, daily.deal.variant, unfinished)

        await each_alone(
            self._context.database, lambda connection: daily_queries.overdue(connection, now), step
        )

    async def settle_days(self) -> None:
        """Make final every server's days on which no more can be played."""
        now = self._context.clock()
        await each_alone(
            self._context.database,
            lambda connection: day_queries.over(connection, now, _DAYS_AT_A_TIME),
            lambda connection, server_day: league.settle(connection, server_day, now),
        )

    async def prune(self) -> None:
        async with self._context.database.write(patient=True) as connection:
            await retention.prune(connection, self._context.today() - timedelta(KEPT_DAYS))

    async def set_channel(self, guild_id: int, channel_id: int | None, *, posted: bool = True) -> None:
        """Choose where a server's posts go, from tomorrow on. Today's is owed unless it is `posted`."""
        now = self._context.clock()
        async with self._context.database.transaction() as connection:
            await server_queries.lock(connection, [guild_id])
            server = await server_queries.load(connection, guild_id)
            today = await load_day(connection, server, Calendar.of(server).day_of(now))
            await daily_queries.set_channel(connection, guild_id, channel_id, today.day)
            if channel_id and not posted:
                # A post that stands in another channel keeps its place until it has moved.
                if not today.message_id:
                    await day_queries.begin(connection, [replace(today, channel_id=channel_id)], "channel_id")
                await outbox_queries.add(
                    connection, now, DayJob(Task.DAILY_POST, guild_id, today.day, channel_id)
                )

    async def channel(self, guild_id: int) -> int | None:
        async with self._context.database.read() as connection:
            return await daily_queries.channel(connection, guild_id)

    async def _server_of(self, actor: Actor) -> Server:
        """The player's server. Outside one, they keep the zone of their last daily."""
        if server := await self._context.server(actor.guild_id):
            return server
        async with self._context.database.read() as connection:
            return Server(0, zone=(await player_queries.load(connection, actor.id)).zone)

    async def _today(self, actor: Actor) -> ServerDay:
        place = await self._server_of(actor)
        async with self._context.database.read() as connection:
            return await load_day(connection, place, Calendar.of(place).day_of(self._context.clock()))

    async def _enter_today(self, actor: Actor, kind_on: Callable[[date], DealKind]) -> GameSession:
        while True:
            today = await self._today(actor)
            try:
                return await self._enter(actor, await self._contest(today, kind_on(today.day)))
            except _DayMoved as moved:
                self._context.known_servers[moved.server.guild_id] = moved.server

    async def _enter(self, actor: Actor, contest: Contest) -> GameSession:
        day, zone = contest.daily
        origin = Origin.DEALT
        if actor.guild_id and not league.scores_in_league(contest, await self.usual_variant(actor, day)):
            origin = Origin.FUN
        now = self._context.clock()
        async with self._context.database.transaction() as connection:
            session = await attempts.resume(connection, actor, contest.id, now)
            session = session or await attempts.begin(connection, actor, contest, now, origin)
            if session.player.zone != zone:
                session = replace(
                    session, player=await player_queries.change(connection, actor.id, zone=zone)
                )
            if actor.guild_id and origin == Origin.DEALT and session.stored.origin == Origin.FUN:
                session = await self._make_it_count(connection, actor, session, day)
            if actor.guild_id:
                session = replace(session, server=await _enter_in_server(connection, actor, session, contest))
            return await DailyMode().with_outcome(connection, session)

    async def _make_it_count(
        self, connection: Connection, actor: Actor, attempt: GameSession, day: date
    ) -> GameSession:
        """An attempt begun for fun is about to give stars in this server, and so becomes a game of it."""
        game_id = attempt.stored.id
        await game_queries.change(connection, game_id, origin=Origin.DEALT, guild_id=actor.guild_id)
        stored = await game_queries.load(connection, game_id)
        assert stored
        # A new revision stops a move that is under way from being stored as one for fun.
        stored = replace(stored.named(actor.name), revision=self._context.next_revision(stored))
        await game_queries.change(connection, game_id, revision=stored.revision)
        if stored.has_moved:
            await scoring.score(connection, actor.guild_id, stored, stored, day)
        return replace(attempt, stored=stored)

    async def _contest(self, day: ServerDay, deal_kind: DealKind) -> Contest:
        """A day's deal or puzzle, made now if it must be."""
        while True:
            async with self._context.database.read() as connection:
                if contest := await _dealt(connection, day, deal_kind):
                    return contest
            await self._deal(day, deal_kind, self._deals.for_contest)

    async def _deal(self, day: ServerDay, deal_kind: DealKind, fetch: _Fetch) -> None:
        """If two processes deal the same daily at once, the database keeps one."""
        async with self._making.setdefault((day.zone, day.day, deal_kind, fetch), asyncio.Lock()):
            async with self._context.database.read() as connection:
                if await _dealt(connection, day, deal_kind):
                    return
            if deal := await fetch(deal_kind, day.day):
                async with self._context.database.write() as connection:
                    await contest_queries.add(connection, _daily(day, deal_kind, deal))


async def _enter_in_server(
    connection: Connection, actor: Actor, attempt: GameSession, contest: Contest
) -> Server:
    """Let an attempt count in its player's server, whose day then keeps its zone. Gives that server."""
    assert actor.guild_id
    assert contest.day
    await server_queries.lock(connection, [actor.guild_id])
    server = await server_queries.load(connection, actor.guild_id)
    if (await load_day(connection, server, contest.day)).zone != contest.daily.zone:
        raise _DayMoved(server)
    if await daily_queries.add_entry(connection, actor, contest.id):
        await league.begin_day(connection, server, contest.day)
        if attempt.stored.has_moved:
            # An attempt begun in another server joins this one's standings as it stands.
            entries = await daily_queries.rank(connection, attempt.stored)
            [here] = [entry for entry in entries if entry.guild_id == server.guild_id]
            await league.attempt_changed(connection, attempt, here)
    return server


def _yet_to_deal(server: Server, day: ServerDay, found: Sequence[Contest]) -> list[DealKind]:
    """The deals and the puzzle of a day's post that are not among those found."""
    dealt = {(contest.deal.variant, contest.kind) for contest in found if contest.day == day.day}
    deal_kinds = {DAILY_PUZZLE, *(daily_kind(day.day, each) for each in (*server.variants, day.variant))}
    return [deal_kind for deal_kind in deal_kinds if (deal_kind.variant, _kind(deal_kind)) not in dealt]


def _daily(day: ServerDay, deal_kind: DealKind, deal: Deal) -> Contest:
    # One hint costs a puzzle its stars, so more need no limit.
    rules = Rules.UNLIMITED if deal_kind == DAILY_PUZZLE else Rules.LIMITED
    deadline = Calendar(day.zone).final_at(day.day)
    return Contest(0, DailyDay(day.day, day.zone), deal, _kind(deal_kind), True, deadline, rules)


def _kind(deal_kind: DealKind) -> ContestKind:
    if deal_kind == DAILY_PUZZLE:
        return ContestKind.PUZZLE
    return ContestKind.DAILY


async def _dealt(connection: Connection, day: ServerDay, deal_kind: DealKind) -> Contest | None:
    return await daily_queries.load(connection, day.day, deal_kind.variant, _kind(deal_kind), zone=day.zone)
