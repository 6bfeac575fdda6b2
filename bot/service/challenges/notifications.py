"""Who is told what about a challenge, and who of them is pinged."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.db.database import Connection
from bot.model.contest import Contest, ContestState
from bot.model.game import SavedGame
from bot.model.outbox import Errand, Task
from bot.service.challenges.matches import beaters, finishers, standings
from bot.service.contests import queries as contest_queries
from bot.service.contests.rules import kind_of
from bot.service.games import queries as game_queries
from bot.service.players.queries import players as player_queries

REMINDER_SECONDS = 6 * 3600
# Someone who has pressed within this time is taken to be looking at their table.
AWAY_SECONDS = 600
MAX_MENTIONS = 10


class Notice(NamedTuple):
    """News of a challenge for those whom it concerns. Whoever is not pinged is told when they next play."""

    task: Task
    contest: Contest
    entries: list[SavedGame]
    concerned: list[int]
    pinged: list[int]
    wait_until: int | None = None  # it is too soon, because its reader is still at their table

    @property
    def is_worth_posting(self) -> bool:
        """A result is news to the channel too. The others are worth a message only if they ping someone."""
        is_result = self.task == Task.RESULT and self.contest.state == ContestState.CLOSED
        return bool(self.concerned if is_result else self.pinged)

    @property
    def is_a_nudge(self) -> bool:
        """Whether it spends one of the few pings that its challenge has for someone who is not playing it."""
        return _rationed(self.task, self.contest, self.entries) in self.pinged


async def notice_for(connection: Connection, errand: Errand, now: float) -> Notice:
    """Work out, at the moment of sending, whom an errand's news concerns and who of them is pinged."""
    assert errand.contest_id
    task = errand.task
    contest = await contest_queries.load(connection, errand.contest_id)
    entries = await _entries_for(connection, errand, contest)
    concerned = [id_ for id_ in _concerned(errand, contest, entries, now) if id_ and contest.is_a_person(id_)]
    if task == Task.RESULT:
        yet_to_see = await contest_queries.yet_to_see(connection, contest.id)
        concerned = [id_ for id_ in concerned if id_ in yet_to_see]
    silent = await player_queries.without_pings(connection, concerned)
    if contest.friend_id and not contest.friend_can_view:
        silent.add(contest.friend_id)
    if not _has_a_nudge_to_spare(task, contest):
        silent.add(_rationed(task, contest, entries) or 0)
    pinged = [id_ for id_ in concerned if id_ not in silent][:MAX_MENTIONS]
    return Notice(task, contest, entries, concerned, pinged, _wait_until(task, contest, entries, now))


def yet_to_finish(contest: Contest, entries: list[SavedGame]) -> list[int]:
    """Those who were invited or have joined, and have not finished."""
    expected = [*sorted(kind_of(contest).invited(contest)), *(entry.player_id for entry in entries)]
    finished = finishers(contest, entries)
    return [id_ for id_ in dict.fromkeys(expected) if id_ not in finished]


async def _entries_for(connection: Connection, errand: Errand, contest: Contest) -> list[SavedGame]:
    # Each who beats a score has a notice of their own.
    if errand.game_id:
        beater = await game_queries.load(connection, errand.game_id)
        return await contest_queries.entries_by(
            connection, contest, contest.challenger_id, beater.player_id if beater else None
        )
    return await contest_queries.entries_of(connection, contest)


def _concerned(
    errand: Errand, contest: Contest, entries: list[SavedGame], now: float
) -> Sequence[int | None]:
    if errand.task == Task.RESULT:
        return _waiting_for_the_result(contest, entries, errand.seen_by)
    if not contest.is_live(now):
        return []
    if errand.task == Task.BEATEN:
        if beaters(contest, entries):
            return [contest.challenger_id]
        return []
    if errand.task == Task.YOUR_GO and not finishers(contest, entries):
        return []
    return [id_ for id_, moment in _away_from(contest, entries).items() if moment <= now]


def _waiting_for_the_result(
    contest: Contest, entries: list[SavedGame], seen_by: int | None
) -> Sequence[int | None]:
    if contest.state == ContestState.DECLINED:
        return [contest.challenger_id]
    return [entry.player_id for _, entry in standings(contest, entries) if entry.player_id != seen_by]


def _wait_until(task: Task, contest: Contest, entries: list[SavedGame], now: float) -> int | None:
    """Nobody is told that it is their go while they are at their table."""
    if task != Task.YOUR_GO or not contest.is_live(now) or not finishers(contest, entries):
        return None
    soonest = min(_away_from(contest, entries).values(), default=0)
    return soonest if soonest > now else None


def _away_from(contest: Contest, entries: list[SavedGame]) -> dict[int, int]:
    """For each who has yet to finish, the time from which they count as away."""
    moments = dict.fromkeys(yet_to_finish(contest, entries), 0)
    for entry in entries:
        if entry.player_id in moments:
            moments[entry.player_id] = max(moments[entry.player_id], entry.played_at + AWAY_SECONDS)
    return moments


def _has_a_nudge_to_spare(task: Task, contest: Contest) -> bool:
    # Where the invitation did not ping, the last nudge is kept for the reminder.
    kept = 1 if contest.quiet and task == Task.YOUR_GO else 0
    return contest.nudges > kept


def _rationed(task: Task, contest: Contest, entries: list[SavedGame]) -> int | None:
    """Whoever set a score to beat, or a friend who has not opened their duel."""
    if task == Task.BEATEN:
        return contest.challenger_id
    has_opened = any(entry.player_id == contest.friend_id for entry in entries)
    if has_opened or task == Task.RESULT:
        return None
    return contest.friend_id
