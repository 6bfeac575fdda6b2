"""Challenges, and who has entered them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from bot.db.database import Connection
from bot.db.rows import CHALLENGE, CONTEST, GAME, challenge_values, read_challenge, read_contest, read_game
from bot.db.schema import challenges, contests, games
from bot.model.challenge import Challenge, Headway, Turnout
from bot.model.contest import ChallengeDeal, Contest
from bot.model.game import GameState, StoredGame
from bot.model.outage import Outage
from bot.service.contests import queries as contest_queries
from bot.service.contests.queries import IS_OPEN, NoSuchContest
from bot.service.games.queries import HAS_MOVED

_CHALLENGES = sa.select(*CONTEST, *CHALLENGE).join_from(
    challenges, contests, contests.c.id == challenges.c.id
)


async def load(connection: Connection, challenge_id: int, *, lock: bool = False) -> Challenge:
    """The lock puts a join or a move before or after the close, never across it."""
    query = _CHALLENGES.where(challenges.c.id == challenge_id)
    if not (found := await _all(connection, query.with_for_update() if lock else query)):
        raise NoSuchContest
    return found[0]


async def add(connection: Connection, challenge: Challenge, deals: Sequence[Contest]) -> Challenge:
    """Store a new challenge with its contests, and give it back with their ids."""
    stored = [await contest_queries.add(connection, deal) for deal in deals]
    ids = tuple(deal.id for deal in stored)
    await contest_queries.change(connection, ids, challenge_id=ids[0])
    first = replace(stored[0], host=ChallengeDeal(ids[0]))
    challenge = replace(challenge, id=first.id, contest=first, deal_ids=ids)
    await connection.execute(challenges.insert().values(challenge_values(challenge)))
    return challenge


async def change(connection: Connection, challenge_id: int, **values: object) -> None:
    await connection.execute(challenges.update().where(challenges.c.id == challenge_id).values(values))


async def raise_version(connection: Connection, challenge_id: int) -> None:
    await change(connection, challenge_id, version=challenges.c.version + 1)


async def lock_involving(connection: Connection, player_id: int) -> None:
    """Every challenge that the player issued, was invited to or entered."""
    await connection.execute(
        _CHALLENGES.where(_involves(player_id)).order_by(challenges.c.id).with_for_update()
    )


async def live_with(connection: Connection, player_id: int, now: float) -> list[Challenge]:
    return await _all(connection, _live(now).where(_involves(player_id)).order_by(challenges.c.id))


async def invitations(connection: Connection, player_id: int, now: float, limit: int) -> list[Challenge]:
    """The live challenges with a deal that this player has yet to begin, the most urgent first.

    Each is given with that deal.
    """
    query = (
        sa.select(*CONTEST, *CHALLENGE)
        .join_from(challenges, contests, contests.c.challenge_id == challenges.c.id)
        .where(_is_party(player_id), IS_OPEN, contests.c.deadline > int(now), ~_has_entered(player_id))
        .order_by(contests.c.deadline, contests.c.id)
    )
    first: dict[int, Challenge] = {}
    for challenge in await _all(connection, query.limit(limit * 7)):
        first.setdefault(challenge.id, challenge)
    return [*first.values()][:limit]


async def to_call_off(connection: Connection, player_id: int, now: float, limit: int) -> list[Challenge]:
    """The live challenges that this player could cancel or decline, the newest first."""
    is_own = games.c.player_id == player_id
    is_free = challenges.c.has_target_score | ~_has_a_move(is_own)
    may_cancel = (challenges.c.challenger_id == player_id) & (
        challenges.c.against_bot | ~_has_a_move(~is_own)
    )
    query = _live(now).where(is_free, may_cancel | (challenges.c.friend_id == player_id))
    return await _all(connection, query.order_by(challenges.c.id.desc()).limit(limit))


async def has_unanswered(connection: Connection, challenger_id: int, friend_id: int, now: float) -> bool:
    between = (challenges.c.challenger_id == challenger_id, challenges.c.friend_id == friend_id)
    return bool(await _all(connection, _live(now).where(*between, ~_has_entered(friend_id)).limit(1)))


async def count_open(connection: Connection, challenger_id: int) -> int:
    query = _CHALLENGES.with_only_columns(sa.func.count())
    return await connection.scalar(query.where(challenges.c.challenger_id == challenger_id, IS_OPEN)) or 0


async def open_duels_among(connection: Connection, challenge_id: int) -> list[int]:
    """Those between two people who were placed in this challenge."""
    placed = sa.select(games.c.player_id).where(
        games.c.contest_id == challenge_id, games.c.place.is_not(None)
    )
    between = (challenges.c.challenger_id.in_(placed), challenges.c.friend_id.in_(placed))
    return list(
        await connection.scalars(_CHALLENGES.with_only_columns(challenges.c.id).where(IS_OPEN, *between))
    )


async def open_ids(connection: Connection) -> list[int]:
    return list(await connection.scalars(_CHALLENGES.with_only_columns(challenges.c.id).where(IS_OPEN)))


async def overdue(connection: Connection, now: float) -> list[int]:
    query = _CHALLENGES.with_only_columns(challenges.c.id).where(IS_OPEN, contests.c.deadline <= int(now))
    return list(await connection.scalars(query))


async def uncounted(connection: Connection) -> list[int]:
    """Those that have ended, and whose attempts are not all in their players' totals yet."""
    return list(
        await connection.scalars(sa.select(contests.c.challenge_id).where(contests.c.counted_to >= 0))
    )


async def entries_after(
    connection: Connection, contest_id: int, player_id: int, limit: int
) -> list[StoredGame]:
    """Of those who have moved, in the order of the players' ids."""
    query = sa.select(*GAME).where(games.c.contest_id == contest_id, games.c.player_id > player_id, HAS_MOVED)
    return [*map(read_game, await connection.execute(query.order_by(games.c.player_id).limit(limit)))]


async def turnout(connection: Connection, challenge: Challenge, limit: int) -> Turnout:
    """Counts a challenge's entrants, and names only the first so many."""
    deals_done = sa.func.count().filter(games.c.state != GameState.OPEN)
    # Someone who has been forgotten will play no more.
    is_done = (deals_done == challenge.deals) | (games.c.player_id < 0)
    query = (
        sa.select(games.c.player_id, sa.func.max(games.c.player_name), deals_done)
        .add_columns(sa.func.count().over(), sa.func.count(sa.case((is_done, 1))).over())
        .where(games.c.contest_id.in_(challenge.deal_ids))
        .group_by(games.c.player_id)
        .order_by(sa.func.min(games.c.id))
    )
    rows = (await connection.execute(query.limit(limit))).all()
    if not rows:
        return Turnout()
    *_, entrants, finishers = rows[0]
    return Turnout([Headway(*row[:3]) for row in rows], entrants, finishers)


async def award(connection: Connection, places: dict[int, int]) -> None:
    """Store each game's place, by the game's id."""
    if rows := [{"game": game_id, "place": place} for game_id, place in places.items()]:
        await connection.execute(games.update().where(games.c.id == sa.bindparam("game")), rows)


async def extend(connection: Connection, outage: Outage, most: int) -> list[int]:
    """Give each open challenge at least the time that it had left, up to `most`. Gives those that gained."""
    left = contests.c.deadline - outage.began
    deadline = outage.ended + sa.case((left < most, left), else_=most)
    gains = (IS_OPEN, contests.c.day.is_(None), left > 0, deadline > contests.c.deadline)
    locking = _CHALLENGES.where(*gains).order_by(challenges.c.id).with_for_update()
    ids = [challenge.id for challenge in await _all(connection, locking)]
    # A game that goes on from one of them is known by its seed and that deadline.
    same_deal = (contests.c.seed == games.c.seed, contests.c.deadline == games.c.secret_until)
    secret_until = sa.select(sa.func.max(deadline)).where(*gains, *same_deal).scalar_subquery()
    seeds = sa.select(contests.c.seed).where(*gains).correlate(None)
    going_on = games.update().where(games.c.seed.in_(seeds), secret_until.is_not(None))
    await connection.execute(going_on.values(secret_until=secret_until))
    changed = challenges.update().where(challenges.c.id.in_(sa.select(contests.c.id).where(*gains)))
    await connection.execute(changed.values(version=challenges.c.version + 1))
    await connection.execute(contests.update().where(*gains).values(deadline=deadline))
    return ids


def _live(now: float) -> sa.Select[*tuple[Any, ...]]:
    return _CHALLENGES.where(IS_OPEN, contests.c.deadline > int(now))


def _is_party(player_id: int) -> sa.ColumnElement[bool]:
    return (challenges.c.friend_id == player_id) | (challenges.c.challenger_id == player_id)


def _has_entered(player_id: int) -> sa.ColumnElement[bool]:
    return sa.exists().where(games.c.contest_id == contests.c.id, games.c.player_id == player_id)


def _has_a_move(by: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    deals = contests.alias()
    return sa.exists().where(
        deals.c.challenge_id == challenges.c.id, games.c.contest_id == deals.c.id, HAS_MOVED, by
    )


def _involves(player_id: int) -> sa.ColumnElement[bool]:
    entered = sa.select(games.c.contest_id).where(games.c.player_id == player_id)
    issued = sa.select(challenges.c.id).where(challenges.c.challenger_id == player_id).correlate(None)
    invited = sa.select(challenges.c.id).where(challenges.c.friend_id == player_id).correlate(None)
    return challenges.c.id.in_(sa.union(entered, issued, invited))


async def _all(connection: Connection, query: sa.Select[*tuple[Any, ...]]) -> list[Challenge]:
    split = len(CONTEST)
    return [read_challenge(row[split:], read_contest(row[:split])) for row in await connection.execute(query)]
