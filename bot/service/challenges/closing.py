"""How a challenge ends, and what a finish does until then. The caller holds the challenge's lock."""

from dataclasses import replace

from bot.db.database import Connection
from bot.model.calendar import Calendar
from bot.model.challenge import Challenge
from bot.model.contest import ContestState
from bot.model.game import GameState, StoredGame
from bot.model.outbox import ChallengeJob, Task
from bot.service.challenges import matches
from bot.service.challenges import queries as challenge_queries
from bot.service.contests import queries as contest_queries
from bot.service.contests.closing import close
from bot.service.notifications.queries import inbox as inbox_queries
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.players.queries import players as player_queries
from bot.service.servers import queries as server_queries
from bot.service.stats import queries as stats_queries
from bot.service.stats import scoring

_ENTRANTS_A_STEP = 10


async def note_finish(
    connection: Connection, challenge: Challenge, player_id: int, now: float, by: int
) -> None:
    """This player has finished one of its deals, or has been forgotten. `by` is as in `end`."""
    # More may always join an open challenge, so only a duel looks at everyone's attempts.
    known = () if challenge.is_duel else (player_id, challenge.challenger.id)
    entries = await contest_queries.entries(connection, challenge.deal_ids, *known)
    finishers = matches.finishers(challenge, entries)
    if challenge.is_duel and challenge.invited <= finishers:
        await end(connection, challenge, ContestState.CLOSED, now, by)
        return
    has_played = any(entry.player_id == player_id and entry.has_moved for entry in entries)
    if challenge.is_duel and player_id in finishers and has_played and by == player_id:
        await outbox_queries.add(connection, now, ChallengeJob(Task.YOUR_GO, challenge.id))
    if matches.beaters(challenge, entries) and not challenge.is_beaten:
        await challenge_queries.change(connection, challenge.id, is_beaten=True)
        await outbox_queries.add(connection, now, ChallengeJob(Task.BEATEN, challenge.id))
    await post_changed(connection, challenge.id, now)


async def end(connection: Connection, challenge: Challenge, how: ContestState, now: float, by: int) -> None:
    """Close it or call it off. It is no news to the player `by` whom that is done."""
    await close(connection, challenge.deal_ids, how)
    await contest_queries.change(connection, challenge.deal_ids, counted_to=0)
    entries = await contest_queries.entries(connection, challenge.deal_ids)
    # Each deal locks those who played it. Taking both first keeps the order from one deal to the next.
    for player_id in sorted(challenge.invited & {entry.player_id for entry in entries}):
        await player_queries.lock(connection, player_id)
    await count_some(connection, challenge, now)
    if how == ContestState.CLOSED:
        await _place(connection, challenge, entries)
        concerned = {entry.player_id for entry in entries if entry.has_moved}
    elif how == ContestState.DECLINED:
        concerned = challenge.invited
    else:
        concerned = {entry.player_id for entry in entries}
    # Its end outdates all other news of it.
    await inbox_queries.drop_all(connection, challenge.id)
    await inbox_queries.add(connection, challenge.id, [*filter(challenge.is_a_person, concerned - {by})])
    if how != ContestState.CANCELLED:
        await outbox_queries.add(connection, now, ChallengeJob(Task.RESULT, challenge.id))
    await post_changed(connection, challenge.id, now)


async def count_some(connection: Connection, challenge: Challenge, now: float) -> None:
    """Add the next few attempts at an ended challenge to their players' totals. A crowd takes many steps."""
    guild_id = challenge.post.guild_id
    day = Calendar.of(await server_queries.load(connection, guild_id or 0)).day_of(now)
    for deal_id in challenge.deal_ids:
        deal = await contest_queries.load(connection, deal_id)
        if deal.counted_to is None:
            continue
        entries = await challenge_queries.entries_after(
            connection, deal_id, deal.counted_to, _ENTRANTS_A_STEP
        )
        # Players are locked in one order, so that two challenges that close at once cannot deadlock.
        for entry in entries:
            # Only a rival's declining excuses an unfinished attempt.
            has_expired = not entry.is_finished and deal.state != ContestState.DECLINED
            after = replace(entry, state=GameState.RESIGNED) if has_expired else entry
            if _counts(challenge, entry) and scoring.is_scored(entry, after):
                await player_queries.lock(connection, entry.player_id)
                await scoring.score(connection, guild_id, entry, after, day)
        reached = entries[-1].player_id if len(entries) == _ENTRANTS_A_STEP else None
        await contest_queries.change(connection, [deal_id], counted_to=reached)
        # Only a duel has locked all its players beforehand.
        if not challenge.is_duel:
            return


async def post_changed(connection: Connection, challenge_id: int, now: float) -> None:
    await challenge_queries.raise_version(connection, challenge_id)
    await outbox_queries.add(connection, now, ChallengeJob(Task.CHALLENGE_POST, challenge_id))


async def note_running_score(connection: Connection, duel: Challenge) -> bool:
    """True if it has changed."""
    record = await stats_queries.head_to_head(connection, duel.challenger.id, duel.opponent.id)
    await challenge_queries.change(connection, duel.id, record=record)
    return record != duel.record


def _counts(challenge: Challenge, entry: StoredGame) -> bool:
    """A score to beat was counted as the game that it is a copy of."""
    is_the_target = challenge.has_target_score and entry.player_id == challenge.challenger.id
    return challenge.is_a_person(entry.player_id) and not is_the_target


async def _place(connection: Connection, challenge: Challenge, entries: list[StoredGame]) -> None:
    """Store each entrant's place, with the first deal alone, so that a match counts once."""
    first = {entry.player_id: entry.id for entry in entries if entry.contest_id == challenge.id}
    places = {entry.player_id: place for place, entry in matches.standings(challenge, entries)}
    await challenge_queries.award(
        connection, {first[id_]: place for id_, place in places.items() if id_ in first}
    )
    if challenge.challenger.id and challenge.opponent.id:
        await note_running_score(connection, challenge)
