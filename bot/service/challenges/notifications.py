"""Whom a challenge's notice concerns, and who is pinged. Each kind comes once, and only if it is true."""

from collections.abc import Collection
from typing import NamedTuple

from bot.model.challenge import Challenge
from bot.model.contest import ContestState
from bot.model.game import StoredGame
from bot.model.outbox import ChallengeJob, Task
from bot.service.challenges import queries as challenge_queries
from bot.service.challenges.matches import beaters, finishers, standings
from bot.service.contests import queries as contest_queries
from bot.service.context import Context
from bot.service.notifications.queries import inbox as inbox_queries
from bot.service.players.queries import players as player_queries

# Someone who has pressed within this time is taken to be looking at their table.
AWAY_SECONDS = 600
MAX_MENTIONS = 10


class Notice(NamedTuple):
    """News of a challenge for those whom it concerns. Whoever is not pinged is told when they next play."""

    task: Task
    challenge: Challenge
    entries: list[StoredGame]
    concerned: list[int]
    pinged: list[int]
    wait_until: int | None  # it is too soon, because its reader is still at their table

    @property
    def is_worth_posting(self) -> bool:
        """A result is news to the channel too. The others are worth a message only if they ping someone."""
        is_result = self.task == Task.RESULT and self.challenge.state == ContestState.CLOSED
        return bool(self.concerned if is_result else self.pinged)


class Notices:
    """Works a notice out at the moment of sending."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def notice(self, job: ChallengeJob) -> Notice:
        now = self._context.clock()
        async with self._context.database.snapshot() as connection:
            challenge = await challenge_queries.load(connection, job.challenge_id)
            entries = await contest_queries.entries(connection, challenge.deal_ids)
            if job.task == Task.RESULT:
                concerned = _best_first(
                    challenge, entries, await inbox_queries.readers(connection, challenge.id)
                )
            else:
                concerned = _concerned_while_live(job.task, challenge, entries, now)
            silent = await player_queries.without_pings(connection, concerned)
        if not challenge.friend_can_view:
            silent.add(challenge.opponent.id)
        pinged = [id_ for id_ in concerned if id_ not in silent][:MAX_MENTIONS]
        wait_until = None
        if job.task == Task.YOUR_GO and challenge.contest.is_live(now) and not concerned:
            later = (moment for moment in _away_from(challenge, entries).values() if moment > now)
            wait_until = min(later, default=None)
        return Notice(job.task, challenge, entries, concerned, pinged, wait_until)

    async def note_sent(self, notice: Notice, pinged: Collection[int]) -> None:
        """Whoever was not pinged finds it in their inbox, where a result is already."""
        async with self._context.database.write() as connection:
            if notice.task != Task.RESULT:
                await inbox_queries.add(connection, notice.challenge.id, {*notice.concerned} - {*pinged})
            if pinged:
                await inbox_queries.drop(connection, notice.challenge.id, pinged)


def yet_to_finish(challenge: Challenge, entries: list[StoredGame]) -> list[int]:
    """Those who were invited or have joined, and have not finished."""
    expected = [*sorted(challenge.invited), *(entry.player_id for entry in entries)]
    finished = finishers(challenge, entries)
    return [id_ for id_ in dict.fromkeys(expected) if id_ not in finished]


def _best_first(challenge: Challenge, entries: list[StoredGame], player_ids: set[int]) -> list[int]:
    places = {entry.player_id: place for place, entry in standings(challenge, entries)}
    return sorted(player_ids, key=lambda id_: (places.get(id_, 0), id_))


def _concerned_while_live(
    task: Task, challenge: Challenge, entries: list[StoredGame], now: float
) -> list[int]:
    if not challenge.contest.is_live(now):
        return []
    if task == Task.BEATEN:
        return [challenge.challenger.id] if beaters(challenge, entries) else []
    if task == Task.YOUR_GO and not finishers(challenge, entries):
        return []
    return [id_ for id_, moment in _away_from(challenge, entries).items() if moment <= now]


def _away_from(challenge: Challenge, entries: list[StoredGame]) -> dict[int, int]:
    """For each who has yet to finish, the time from which they count as away."""
    moments = dict.fromkeys(yet_to_finish(challenge, entries), 0)
    for entry in entries:
        if entry.player_id in moments:
            moments[entry.player_id] = max(moments[entry.player_id], entry.played_at + AWAY_SECONDS)
    return moments
