"""The kinds of contest. Each says who may join, when it is complete, and how it is announced and ranked.

Every method that takes a connection runs in its caller's transaction.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import date

from bot.errands import Errand, Task
from bot.phrases import Moment
from bot.records import Actor, Contest, ContestKind, ContestState, GameState, SavedGame, Table
from bot.service import league, scoring
from bot.service.calendar import day_end, day_of
from bot.service.history import placed
from bot.store import contests, dailies, errands, players
from bot.store.database import Connection
from engine.phrases import counted, phrase


class Kind(ABC):
    """The rules in which one kind of contest differs from another."""

    # With a card, it is announced there and by notices. Its row is locked for each move, and its scores
    # are hidden from all totals until it closes. Without one, its players can share their scores.
    has_card: bool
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

    async def joined(self, connection: Connection, contest: Contest, now: float) -> Contest:
        """Someone is about to begin an attempt."""
        return contest

    async def changed(
        self, connection: Connection, before: SavedGame, table: Table, contest: Contest
    ) -> None:
        """An attempt has had a move, a hint or its end."""
        return

    async def ended(
        self, connection: Connection, contest: Contest, now: float, seen_by: int | None
    ) -> Contest:
        """It has closed, or been called off."""
        return contest


class Challenge(Kind):
    """Posted by a player as a card, for anyone who sees it. All its entrants are ranked together."""

    has_card = True

    def name(self, contest: Contest) -> str:
        return phrase("Challenge {number}", number=str(contest.id))

    async def joined(self, connection: Connection, contest: Contest, now: float) -> Contest:
        return await card_changed(connection, contest.id, now)

    async def ended(
        self, connection: Connection, contest: Contest, now: float, seen_by: int | None
    ) -> Contest:
        entries = await contests.entries(connection, contest.id)
        if contest.state == ContestState.CLOSED:
            await contests.award(connection, {entry.id: place for place, entry in placed(entries)})
            await errands.add(connection, Errand(Task.RESULT, int(now), contest.id, seen_by=seen_by))
        # Players are locked in one order, so that two challenges that close at once cannot deadlock.
        for entry in sorted(entries, key=lambda entry: entry.player_id):
            if contest.is_a_person(entry.player_id):
                await players.lock(connection, entry.player_id)
                await scoring.settle(connection, contest, entry, day_of(now))
        return await card_changed(connection, contest.id, now)


class Duel(Challenge):
    """A challenge between two, which closes when both have finished."""

    is_head_to_head = True

    def name(self, contest: Contest) -> str:
        return phrase("Duel {number}", number=str(contest.id))

    def admits(self, contest: Contest, player_id: int) -> bool:
        return player_id in self.invited(contest)

    def invited(self, contest: Contest) -> set[int]:
        return {id_ for id_ in (contest.challenger_id, contest.friend_id) if id_ and contest.is_a_person(id_)}

    def is_complete(self, contest: Contest, entries: Sequence[SavedGame]) -> bool:
        return self.invited(contest) <= {entry.player_id for entry in entries if entry.is_finished}


class DailyDeal(Kind):
    """Made by the bot for everyone. It is announced on each server's post, and ranked in each apart."""

    has_card = False

    def name(self, contest: Contest) -> str:
        return phrase("Daily of {day}", day=contest.day)

    def terms(self, table: Table, contest: Contest) -> list[str]:
        day = _day(contest)
        days = table.player.streak_on(day)
        streak = [counted("{count}-day streak", "{count}-day streak", days)] if table.saved.has_moved else []
        if table.now < day_end(day):
            return [*streak, phrase("next deal {when}", when=Moment(day_end(day), relative=True))]
        return [*streak, *super().terms(table, contest)]

    async def changed(
        self, connection: Connection, before: SavedGame, table: Table, contest: Contest
    ) -> None:
        saved, day = table.saved, _day(contest)
        began, finished = not before.has_moved, saved.state != GameState.OPEN
        if not saved.has_moved or not (began or finished or saved.ranking != before.ranking):
            return
        if began:
            await scoring.extend_streak(connection, await players.lock(connection, saved.player_id), day)
        for guild_id, name in await dailies.rank(connection, saved):
            if began:
                await league.take_part(connection, Actor(saved.player_id, name, guild_id), day)
            if began or finished:
                await league.post_changed(connection, guild_id, day, table.now)

    async def ended(
        self, connection: Connection, contest: Contest, now: float, seen_by: int | None
    ) -> Contest:
        await scoring.expire_attempts(connection, contest)
        return contest


class DailyPuzzle(Kind):
    """Made by the bot for everyone, and offered on each server's post. It is shared, and not ranked."""

    has_card = False

    def name(self, contest: Contest) -> str:
        return phrase("Puzzle of {day}", day=contest.day)


_KINDS = {
    ContestKind.OPEN: Challenge(),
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
    await errands.add(connection, Errand(Task.CARD, int(now), contest_id))
    return await contests.change(connection, contest_id, unshown=1)


def _day(daily: Contest) -> date:
    assert daily.day
    return daily.day
