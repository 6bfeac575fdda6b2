"""The kinds of contest. Each says who may join, when it is complete, and how it is announced and ranked.

Every method that takes a connection runs in its caller's transaction.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot.db.database import Connection
from bot.errors import Refusal
from bot.i18n.arguments import Moment
from bot.model.calendar import Calendar
from bot.model.contest import Contest, ContestKind, ContestState
from bot.model.game import SavedGame
from bot.model.outbox import Errand, Task
from bot.model.player import Actor
from bot.model.session import Table
from bot.service.challenges import matches
from bot.service.contests import queries as contest_queries
from bot.service.daily import league, streaks
from bot.service.daily.day_result import has_just_scored, is_for_fun, scoring_instead, with_day
from bot.service.daily.queries import dailies as daily_queries
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.players.queries import players as player_queries
from bot.service.servers import queries as server_queries
from bot.service.stats import queries as stats_queries
from bot.service.stats import scoring
from engine.phrases import counted, phrase

# A move that is begun this late may be stored after its day has been settled.
_LAST_SECONDS = 120


class Kind(ABC):
    """The rules in which one kind of contest differs from another."""

    # With a card, it is announced there and by notices, and its scores are hidden from all totals until it
    # closes. Without one, its players can share their scores.
    has_card = False
    is_head_to_head = False

    @abstractmethod
    def name(self, contest: Contest) -> str: ...

    def admits(self, contest: Contest, player_id: int) -> bool:
        return True

    def invited(self, contest: Contest) -> set[int]:
        """The people who are expected to play, whether or not they have joined."""
        return set()

    def is_complete(self, contest: Contest, entries: Sequence[SavedGame]) -> bool:
        """Whether it can close before its deadline without anyone's asking."""
        return False

    def terms(self, table: Table, contest: Contest) -> list[str]:
        """What a table's heading says about its contest."""
        closes = phrase("closes {when}", when=Moment(contest.deadline, relative=True))
        return [closes] if table.in_live_contest else []

    def rival_of(self, contest: Contest, player_id: int) -> Actor | None:
        """Whom this player's rematch challenges, if not everyone."""
        return None

    async def hold(self, connection: Connection, contest: Contest) -> Contest:
        """Lock it, which puts a join or a move before or after its close, never across it."""
        return await contest_queries.load(connection, contest.id, lock=True)

    async def is_over(self, connection: Connection, contest: Contest) -> bool:
        return self.is_complete(contest, await contest_queries.entries_of(connection, contest))

    async def with_outcome(self, connection: Connection, table: Table, contest: Contest) -> Table:
        """An attempt's table, with whatever it needs to say how its player did."""
        return table

    async def joined(self, connection: Connection, contest: Contest, now: float) -> Contest:
        """Someone is about to begin an attempt."""
        return contest

    async def finished(
        self, connection: Connection, contest: Contest, now: float, player_id: int | None
    ) -> Contest:
        """This player has finished, or someone has left, and it goes on."""
        return contest

    async def changed(
        self, connection: Connection, before: SavedGame, table: Table, contest: Contest
    ) -> None:
        """An attempt has had a move, a hint or its end."""
        return

    async def began(self, connection: Connection, table: Table, contest: Contest) -> Table:
        """An attempt has had its first move."""
        return table

    async def ended(
        self, connection: Connection, contest: Contest, now: float, seen_by: int | None
    ) -> Contest:
        """It has closed, or been called off."""
        return contest


class Challenge(Kind):
    """Posted by a player as a card, for anyone who sees it. All its entrants are ranked together."""

    has_card = True

    def name(self, contest: Contest) -> str:
        return phrase("Challenge")

    async def hold(self, connection: Connection, contest: Contest) -> Contest:
        """Lock the whole challenge, by its card."""
        card = await contest_queries.load(connection, contest.card_id, lock=True)
        if card.id == contest.id:
            return card
        return await contest_queries.load(connection, contest.id)

    async def with_outcome(self, connection: Connection, table: Table, contest: Contest) -> Table:
        if contest.state != ContestState.OPEN:
            return replace(table, entries=await contest_queries.entries_of(connection, contest))
        if not table.has_ended:
            return table
        # Until the close, a table speaks only of its player's other deals, and of a score to beat.
        known = await contest_queries.entries_by(
            connection, contest, table.saved.player_id, contest.challenger_id
        )
        return replace(table, entries=known)

    async def joined(self, connection: Connection, contest: Contest, now: float) -> Contest:
        if contest.id != contest.card_id:
            return contest
        return await card_changed(connection, contest.id, now)

    async def finished(
        self, connection: Connection, contest: Contest, now: float, player_id: int | None
    ) -> Contest:
        if contest.carried and player_id:
            entries = await contest_queries.entries_by(connection, contest, player_id, contest.challenger_id)
            for entry in matches.beaters(contest, entries):
                if entry.player_id == player_id:
                    await outbox_queries.add(
                        connection, Errand(Task.BEATEN, int(now), contest.id, game_id=entry.id)
                    )
        return await card_changed(connection, contest.id, now)

    async def ended(
        self, connection: Connection, contest: Contest, now: float, seen_by: int | None
    ) -> Contest:
        later = await contest_queries.change_all(
            connection, contest.whole.deal_ids[1:], state=contest.state, counted_to=0
        )
        await self._count(connection, [replace(contest, counted_to=0), *later], now)
        onlookers = set() if contest.state == ContestState.CANCELLED else self.invited(contest)
        if contest.state == ContestState.CLOSED:
            entries = await contest_queries.entries_of(connection, contest)
            await self._place(connection, contest, entries)
            onlookers |= {entry.player_id for entry in entries if entry.has_moved}
        # Its end outdates all other news of it, and is in the welcome of whoever stays away from now on.
        await contest_queries.drop_notices_of(connection, contest.id)
        await contest_queries.leave_notices(connection, contest.id, onlookers - {seen_by or 0}, is_quiet=True)
        if contest.state != ContestState.CANCELLED:
            await outbox_queries.add(connection, Errand(Task.RESULT, int(now), contest.id, seen_by=seen_by))
        return await card_changed(connection, contest.id, now)

    async def _count(self, connection: Connection, deals: Sequence[Contest], now: float) -> None:
        """Add the first few attempts to their players' totals. `Challenges.close_overdue` adds the rest."""
        await scoring.count_some(connection, deals[0], now)

    async def _place(self, connection: Connection, contest: Contest, entries: Sequence[SavedGame]) -> None:
        """Store each entrant's place, with the first deal alone, so that a match counts once."""
        first = {entry.player_id: entry.id for entry in entries if entry.contest_id == contest.id}
        places = {entry.player_id: place for place, entry in matches.standings(contest, entries)}
        await contest_queries.award(
            connection, {first[id_]: place for id_, place in places.items() if id_ in first}
        )


class _Open(Challenge):
    """A challenge to anyone. More may always join, so no finish needs a look at the others' attempts."""

    async def is_over(self, connection: Connection, contest: Contest) -> bool:
        return False


class Duel(Challenge):
    """A challenge between two, which closes when both have finished."""

    is_head_to_head = True

    def name(self, contest: Contest) -> str:
        return phrase("Duel")

    def admits(self, contest: Contest, player_id: int) -> bool:
        return player_id in self.invited(contest)

    def invited(self, contest: Contest) -> set[int]:
        return {id_ for id_ in (contest.challenger_id, contest.friend_id) if id_ and contest.is_a_person(id_)}

    def is_complete(self, contest: Contest, entries: Sequence[SavedGame]) -> bool:
        return self.invited(contest) <= matches.finishers(contest, entries)

    async def _count(self, connection: Connection, deals: Sequence[Contest], now: float) -> None:
        # Each deal locks those who played it. Taking both first keeps the order from one deal to the next.
        if deals[0].whole.is_match:
            for player_id in sorted(self.invited(deals[0])):
                await player_queries.lock(connection, player_id)
        for deal in deals:
            await scoring.count_some(connection, deal, now)

    async def _place(self, connection: Connection, contest: Contest, entries: Sequence[SavedGame]) -> None:
        await super()._place(connection, contest, entries)
        if contest.challenger_id and contest.friend_id:
            record = await stats_queries.head_to_head(connection, contest.challenger_id, contest.friend_id)
            await contest_queries.change(connection, contest.id, record=record)

    def rival_of(self, contest: Contest, player_id: int) -> Actor | None:
        parties = {contest.challenger_id: contest.challenger_name, contest.friend_id: contest.friend_name}
        for id_, name in parties.items():
            if id_ and id_ != player_id:
                return Actor(id_, name)
        raise Refusal(phrase("Your rival no longer plays. Start another with /challenge."))

    async def finished(
        self, connection: Connection, contest: Contest, now: float, player_id: int | None
    ) -> Contest:
        if player_id:
            await outbox_queries.add(connection, Errand(Task.YOUR_GO, int(now), contest.id))
        return await super().finished(connection, contest, now, player_id)


class _Daily(Kind):
    """Made by the bot for everyone. Only its deadline ends it, so its crowd need not queue for one lock."""

    async def hold(self, connection: Connection, contest: Contest) -> Contest:
        return contest

    async def is_over(self, connection: Connection, contest: Contest) -> bool:
        return False

    def terms(self, table: Table, contest: Contest) -> list[str]:
        terms: list[str] = []
        if days := table.saved.streak:
            terms.append(counted("{count}-day streak", "{count}-day streak", days))
        if (scoring := scoring_instead(table)) and not contest.is_puzzle:
            terms.append(phrase("for fun: here only {variant} scores", variant=scoring.name))
        elif is_for_fun(table):
            terms.append(phrase("for fun"))
        if not table.has_ended:
            return terms + super().terms(table, contest)
        end = Calendar(contest.zone).end_of(_day(contest))
        if table.now < end:
            terms.append(phrase("next deal {when}", when=Moment(end, relative=True)))
        return terms

    async def with_outcome(self, connection: Connection, table: Table, contest: Contest) -> Table:
        if table.has_ended or has_just_scored(table):
            return await with_day(connection, table, contest)
        return table

    async def began(self, connection: Connection, table: Table, contest: Contest) -> Table:
        return await streaks.recount(connection, table, _day(contest))

    async def changed(
        self, connection: Connection, before: SavedGame, table: Table, contest: Contest
    ) -> None:
        saved = table.saved
        has_scored = league.points_for_cards(contest, saved.best_home) > league.points_for_cards(
            contest, before.best_home
        )
        is_news = not before.has_moved or saved.is_finished or has_scored
        if not saved.has_moved or (saved.ranking == before.ranking and not is_news):
            return
        guild_ids = [guild_id for guild_id, _ in await daily_queries.rank(connection, saved)]
        if is_news or table.now > contest.deadline - _LAST_SECONDS:
            await server_queries.lock(connection, guild_ids)
            for guild_id in guild_ids:
                await league.attempt_changed(connection, guild_id, _day(contest), saved.player_id, table.now)


class DailyDeal(_Daily):
    """It is announced on each server's post, and ranked in each apart."""

    def name(self, contest: Contest) -> str:
        return phrase("Daily of {day}", day=contest.day)

    async def ended(
        self, connection: Connection, contest: Contest, now: float, seen_by: int | None
    ) -> Contest:
        await scoring.expire_attempts(connection, contest)
        return contest


class DailyPuzzle(_Daily):
    """It has its line on each server's post."""

    def name(self, contest: Contest) -> str:
        return phrase("Puzzle of {day}", day=contest.day)


_KINDS = {
    ContestKind.OPEN: _Open(),
    ContestKind.DUEL: Duel(),
    ContestKind.DAILY: DailyDeal(),
    ContestKind.PUZZLE: DailyPuzzle(),
}


def kind_of(contest: Contest) -> Kind:
    return _KINDS[contest.kind]


def hides_score(table: Table) -> bool:
    """Whether this is an attempt of which nothing may show in public yet."""
    return table.contest is not None and table.in_live_contest and kind_of(table.contest).has_card


async def card_changed(connection: Connection, contest_id: int, now: float) -> Contest:
    await outbox_queries.add(connection, Errand(Task.CARD, int(now), contest_id))
    return await contest_queries.change(connection, contest_id, unshown=1)


def _day(daily: Contest) -> date:
    assert daily.day
    return daily.day
