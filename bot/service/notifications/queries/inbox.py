"""The inbox: a row for each player and challenge with news, until they are pinged with it or shown it."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import challenges, contests, games, inbox
from bot.model.challenge import Challenge


async def add(connection: Connection, challenge_id: int, player_ids: Collection[int]) -> None:
    """It leaves out anyone who has been forgotten meanwhile."""
    if not player_ids:
        return
    invited = sa.select(challenges.c.friend_id).where(challenges.c.id == challenge_id)
    challenger = sa.select(challenges.c.challenger_id).where(challenges.c.id == challenge_id)
    entered = sa.select(games.c.player_id).where(games.c.contest_id == challenge_id)
    stored = set(await connection.scalars(sa.union(invited, challenger, entered)))
    if rows := [{"player_id": id_, "contest_id": challenge_id} for id_ in player_ids if id_ in stored]:
        await connection.execute(upsert(connection, inbox).on_conflict_do_nothing(), rows)


async def has_news(connection: Connection, player_id: int) -> bool:
    return bool(await count(connection, player_id))


async def count(connection: Connection, player_id: int) -> int:
    return await connection.scalar(sa.select(sa.func.count()).where(inbox.c.player_id == player_id)) or 0


async def take(connection: Connection, player_id: int, limit: int) -> list[int]:
    """Remove the player's oldest rows, and give their challenges."""
    own = inbox.c.player_id == player_id
    oldest = sa.select(inbox.c.contest_id).where(own).order_by(inbox.c.contest_id).limit(limit)
    taken = inbox.delete().where(own, inbox.c.contest_id.in_(oldest.correlate(None)))
    return sorted(await connection.scalars(taken.returning(inbox.c.contest_id)))


async def readers(connection: Connection, challenge_id: int) -> set[int]:
    query = sa.select(inbox.c.player_id).where(inbox.c.contest_id == challenge_id)
    return set(await connection.scalars(query))


async def drop(connection: Connection, challenge_id: int, player_ids: Collection[int]) -> None:
    theirs = (inbox.c.contest_id == challenge_id, inbox.c.player_id.in_(player_ids))
    await connection.execute(inbox.delete().where(*theirs))


async def drop_shown(connection: Connection, shown: Challenge, player_id: int) -> None:
    """The row stays if the challenge has ended since it was shown."""
    is_unchanged = sa.exists().where(contests.c.id == shown.id, contests.c.state == shown.state)
    own = (inbox.c.contest_id == shown.id, inbox.c.player_id == player_id)
    await connection.execute(inbox.delete().where(*own, is_unchanged))


async def drop_all(connection: Connection, challenge_id: int) -> None:
    await connection.execute(inbox.delete().where(inbox.c.contest_id == challenge_id))
