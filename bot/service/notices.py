"""Who is told what about a challenge, and who of them is pinged."""

from typing import NamedTuple

from bot.errands import Errand, Task
from bot.records import Contest, ContestState, SavedGame
from bot.service.kinds import kind_of
from bot.service.matches import beaters, finishers, standings
from bot.store import contests, players
from bot.store.database import Connection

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
    assert errand.contest_id
    task = errand.task
    contest = await contests.load(connection, errand.contest_id)
    entries = await contests.entries_of(connection, contest)
    if errand.game_id:
        # Each who beats a score has a notice of their own.
        entries = [
            each for each in entries if each.id == errand.game_id or each.player_id == contest.challenger_id
        ]
    people, wait_until = _concerned(errand, contest, entries, now)
    concerned = [id_ for id_ in people if id_ and contest.is_a_person(id_)]
    silent = await players.without_pings(connection, concerned)
    # Where the invitation did not ping, the last nudge is kept for the reminder.
    if contest.nudges <= (contest.quiet and task == Task.YOUR_GO):
        silent.add(_rationed(task, contest, entries) or 0)
    pinged = [id_ for id_ in concerned if id_ not in silent][:MAX_MENTIONS]
    return Notice(task, contest, entries, concerned, pinged, wait_until)


def yet_to_finish(contest: Contest, entries: list[SavedGame]) -> list[int]:
    """Those who were invited or have joined, and have not finished."""
    expected = [*sorted(kind_of(contest).invited(contest)), *(entry.player_id for entry in entries)]
    finished = finishers(contest, entries)
    return [id_ for id_ in dict.fromkeys(expected) if id_ not in finished]


def _concerned(
    errand: Errand, contest: Contest, entries: list[SavedGame], now: float
) -> tuple[list[int | None], int | None]:
    """And the time until which the news must wait, if it must."""
    if errand.task == Task.RESULT and contest.state == ContestState.DECLINED:
        return [contest.challenger_id], None
    if errand.task == Task.RESULT:
        return [
            entry.player_id for _, entry in standings(contest, entries) if entry.player_id != errand.seen_by
        ], None
    if not contest.is_live(now) or (errand.task == Task.YOUR_GO and not finishers(contest, entries)):
        return [], None
    if errand.task == Task.BEATEN:
        return [contest.challenger_id] if beaters(contest, entries) else [], None
    by_time = sorted(entries, key=lambda entry: entry.played_at)
    away_from = {each.player_id: each.played_at + AWAY_SECONDS for each in by_time}
    unfinished = yet_to_finish(contest, entries)
    people: list[int | None] = [id_ for id_ in unfinished if away_from.get(id_, 0) <= now]
    must_wait = errand.task == Task.YOUR_GO and unfinished and not people
    return people, away_from[unfinished[0]] if must_wait else None


def _rationed(task: Task, contest: Contest, entries: list[SavedGame]) -> int | None:
    """Whoever set a score to beat, or a friend who has not opened their duel."""
    if task == Task.BEATEN:
        return contest.challenger_id
    has_opened = any(entry.player_id == contest.friend_id for entry in entries)
    return None if has_opened or task == Task.RESULT else contest.friend_id
