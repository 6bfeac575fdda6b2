"""Who is told what about a challenge, and who of them is pinged."""

from typing import NamedTuple

from bot.errands import Errand, Task
from bot.records import Contest, SavedGame
from bot.service.history import placed
from bot.service.kinds import kind_of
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
        return bool(self.concerned if self.task == Task.RESULT else self.pinged)


async def notice_for(connection: Connection, errand: Errand, now: float) -> Notice:
    assert errand.contest_id
    contest = await contests.load(connection, errand.contest_id)
    entries = await contests.entries(connection, contest.id)
    away_from = {entry.player_id: entry.played_at + AWAY_SECONDS for entry in entries}
    wait_until = None
    if errand.task == Task.RESULT:
        people = [entry.player_id for _, entry in placed(entries) if entry.player_id != errand.seen_by]
    else:
        unfinished = yet_to_finish(contest, entries) if contest.is_live(now) else []
        people = [id_ for id_ in unfinished if away_from.get(id_, 0) <= now]
        if errand.task == Task.YOUR_GO and unfinished and not people:
            wait_until = away_from[unfinished[0]]
    concerned = [id_ for id_ in people if contest.is_a_person(id_)]
    silent = await players.without_pings(connection, concerned)
    if contest.quiet and contest.friend_id and contest.friend_id not in away_from:
        silent.add(contest.friend_id)
    pinged = [id_ for id_ in concerned if id_ not in silent][:MAX_MENTIONS]
    return Notice(errand.task, contest, entries, concerned, pinged, wait_until)


def yet_to_finish(contest: Contest, entries: list[SavedGame]) -> list[int]:
    """Those who were invited or have joined, and have not finished."""
    expected = [*sorted(kind_of(contest).invited(contest)), *(entry.player_id for entry in entries)]
    finished = {entry.player_id for entry in entries if entry.is_finished}
    return [id_ for id_ in dict.fromkeys(expected) if id_ not in finished]
