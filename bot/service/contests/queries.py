"""Challenges and dailies, and the news that waits to be told."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import columns_for, contests, errands, games, notices
from bot.errors import Refusal
from bot.model.contest import Contest, ContestState, Headway, Turnout
from bot.model.game import GameState, SavedGame
from bot.model.outage import Outage
from bot.model.outbox import Task
from bot.service.games import queries as game_queries
from engine.phrases import phrase

COLUMNS = columns_for(Contest, contests)
_IS_OPEN = contests.c.state == ContestState.OPEN
# One row for each whole contest: the deal that has the card. Whatever lists or counts them starts from this.
_WHOLES = sa.select(*COLUMNS).where(contests.c.match_id.is_(None))
_ATTEMPTS = sa.select(*game_queries.COLUMNS).order_by(games.c.id)
# Quiet news is left to a public notice. But whoever comes before that has gone out is told in person.
_RESULT_IS_OWED = sa.exists().where(
    errands.c.contest_id == notices.c.contest_id, errands.c.task == Task.RESULT
)
_IS_UNTOLD = ~notices.c.is_quiet | _RESULT_IS_OWED


class NoSuchContest(Refusal):
    """A button names a contest that is not stored, as after a backup was restored."""

    def __init__(self) -> None:
        super().__init__(
            phrase("I have no record of that challenge. It may have been lost when a backup was restored.")
        )


async def load(connection: Connection, contest_id: int, *, lock: bool = False) -> Contest:
    query = sa.select(*COLUMNS).where(contests.c.id == contest_id)
    return _contest(await connection.execute(query.with_for_update() if lock else query))


async def load_challenge(connection: Connection, card_id: int, *, lock: bool = False) -> Contest:
    """The challenge whose card has this id. A daily has no card, and nor has a later deal of a match."""
    query = _WHOLES.where(contests.c.id == card_id, contests.c.day.is_(None))
    return _contest(await connection.execute(query.with_for_update() if lock else query))


async def lock_involving(connection: Connection, player_id: int) -> list[Contest]:
    """Every challenge that the player issued, was invited to or entered. A daily is too many others' too."""
    query = sa.select(*COLUMNS).where(_involves(player_id), contests.c.day.is_(None))
    return await _all(connection, query.order_by(contests.c.id).with_for_update())


async def live_with(connection: Connection, player_id: int, now: float) -> list[Contest]:
    query = _WHOLES.where(_involves(player_id), _IS_OPEN, contests.c.deadline > int(now))
    return await _all(connection, query.order_by(contests.c.id))


async def ignored_lately(connection: Connection, friend_id: int, limit: int) -> list[Contest]:
    """Of the last duels to this friend that ran their course, those never opened, the latest first."""
    opened = sa.exists().where(games.c.contest_id == contests.c.id, games.c.player_id == friend_id)
    is_ignored = (contests.c.state == ContestState.CLOSED) & ~opened
    query = _WHOLES.add_columns(is_ignored).where(
        contests.c.friend_id == friend_id, contests.c.state.in_([ContestState.CLOSED, ContestState.DECLINED])
    )
    rows = await connection.execute(query.order_by(contests.c.id.desc()).limit(limit))
    return [Contest(*row) for *row, was_ignored in rows if was_ignored]


async def invitations(connection: Connection, player_id: int, now: float, limit: int) -> list[Contest]:
    """The live challenges that wait for this player to begin, the most urgent first."""
    waits = (contests.c.friend_id == player_id) | (contests.c.challenger_id == player_id)
    query = sa.select(*COLUMNS).where(waits, *_live_without(player_id, now))
    first: dict[int, Contest] = {}
    for deal in await _all(connection, query.order_by(contests.c.deadline, contests.c.id).limit(limit * 7)):
        first.setdefault(deal.card_id, deal)
    return [*first.values()][:limit]


async def unplayed(connection: Connection, player_id: int, now: float, limit: int) -> list[Contest]:
    """The live challenges that this player posted or was invited to, and has made no move in."""
    deals = contests.alias()
    has_moved = sa.exists().where(
        sa.func.coalesce(deals.c.match_id, deals.c.id) == contests.c.id,
        games.c.contest_id == deals.c.id,
        games.c.player_id == player_id,
        game_queries.HAS_MOVED,
    )
    is_party = (contests.c.friend_id == player_id) | (contests.c.challenger_id == player_id)
    query = _WHOLES.where(is_party, _IS_OPEN, contests.c.deadline > int(now), contests.c.carried | ~has_moved)
    return await _all(connection, query.order_by(contests.c.id.desc()).limit(limit))


async def has_movers(connection: Connection, contest: Contest, besides: int) -> bool:
    others = (games.c.contest_id.in_(contest.whole.deal_ids), games.c.player_id != besides)
    return bool(await connection.scalar(sa.select(sa.exists().where(*others, game_queries.HAS_MOVED))))


async def open_duels_among(connection: Connection, contest_id: int) -> list[int]:
    """Those between two people who were placed in this challenge."""
    placed = sa.select(games.c.player_id).where(games.c.contest_id == contest_id, games.c.place.is_not(None))
    between = (contests.c.challenger_id.in_(placed), contests.c.friend_id.in_(placed))
    return list(await connection.scalars(_WHOLES.with_only_columns(contests.c.id).where(_IS_OPEN, *between)))


async def has_unanswered(connection: Connection, challenger_id: int, friend_id: int, now: float) -> bool:
    between = (contests.c.challenger_id == challenger_id, contests.c.friend_id == friend_id)
    query = _WHOLES.where(*between, *_live_without(friend_id, now)).limit(1)
    return await connection.scalar(query) is not None


async def add(connection: Connection, contest: Contest) -> Contest | None:
    """Store a new contest, and give it back with its id; None if that day has its daily already."""
    values = {column.name: getattr(contest, column.name) for column in COLUMNS[1:]}
    insert = upsert(connection, contests).values(values).on_conflict_do_nothing()
    contest_id = await connection.scalar(insert.returning(contests.c.id))
    return replace(contest, id=contest_id) if contest_id else None


async def add_whole(connection: Connection, deals: Sequence[Contest]) -> list[Contest]:
    """Store the deals of a new challenge, and give them back with their ids."""
    first = await add(connection, deals[0])
    assert first
    later = [await add(connection, replace(deal, match_id=first.id)) for deal in deals[1:]]
    if not later:
        return [first]
    ids = tuple(deal.id for deal in (first, *later) if deal)
    return await change_all(connection, ids, deal_ids=ids)


async def change(connection: Connection, contest_id: int, *, unshown: int = 0, **values: object) -> Contest:
    """`unshown` is added to the number of changes that the card has yet to show."""
    values["unshown_changes"] = contests.c.unshown_changes + unshown
    values["version"] = contests.c.version + unshown
    return await _update(connection, contest_id, values)


async def mark_shown(connection: Connection, contest_id: int, version: int) -> Contest:
    """Whichever edit lands last says how far the card is behind, so a late one is made good by another."""
    return await _update(connection, contest_id, {"unshown_changes": contests.c.version - version})


async def entries(connection: Connection, contest_id: int) -> list[SavedGame]:
    """The attempts at one deal."""
    return await _attempts(connection, games.c.contest_id == contest_id)


async def entries_of(connection: Connection, contest: Contest) -> list[SavedGame]:
    """Every attempt at the whole challenge."""
    return await _attempts(connection, games.c.contest_id.in_(contest.whole.deal_ids))


async def entries_by(connection: Connection, contest: Contest, *player_ids: int | None) -> list[SavedGame]:
    """These players' attempts at the whole challenge."""
    is_theirs = games.c.player_id.in_([*filter(None, player_ids)])
    return await _attempts(connection, is_theirs & games.c.contest_id.in_(contest.whole.deal_ids))


async def turnout(connection: Connection, contest: Contest, limit: int) -> Turnout:
    """Counts a challenge's entrants, and names only the first so many."""
    deals_done = sa.func.count().filter(games.c.state != GameState.OPEN)
    # Someone who has been forgotten will play no more.
    is_done = (deals_done == contest.deals) | (games.c.player_id < 0)
    query = (
        sa.select(games.c.player_id, sa.func.max(games.c.player_name), deals_done)
        .add_columns(sa.func.count().over(), sa.func.count(sa.case((is_done, 1))).over())
        .where(games.c.contest_id.in_(contest.whole.deal_ids))
        .group_by(games.c.player_id)
        .order_by(sa.func.min(games.c.id))
    )
    rows = (await connection.execute(query.limit(limit))).all()
    if not rows:
        return Turnout()
    *_, entrants, finishers = rows[0]
    return Turnout([Headway(*row[:3]) for row in rows], entrants, finishers)


async def change_all(connection: Connection, ids: Sequence[int], **values: object) -> list[Contest]:
    if not ids:
        return []
    rows = await connection.execute(
        contests.update().where(contests.c.id.in_(ids)).values(values).returning(*COLUMNS)
    )
    return sorted((Contest(*row) for row in rows), key=lambda contest: contest.id)


async def award(connection: Connection, places: dict[int, int]) -> None:
    """Store each game's place, by the game's id."""
    if rows := [{"game": game_id, "place": place} for game_id, place in places.items()]:
        await connection.execute(games.update().where(games.c.id == sa.bindparam("game")), rows)


async def uncounted(connection: Connection) -> list[int]:
    return list(await connection.scalars(sa.select(contests.c.id).where(contests.c.counted_to >= 0)))


async def entries_after(
    connection: Connection, contest_id: int, player_id: int, limit: int
) -> list[SavedGame]:
    """Of those who have moved, in the order of the players' ids."""
    query = sa.select(*game_queries.COLUMNS).where(
        games.c.contest_id == contest_id, games.c.player_id > player_id, game_queries.HAS_MOVED
    )
    return [
        SavedGame(*row) for row in await connection.execute(query.order_by(games.c.player_id).limit(limit))
    ]


async def count_open(connection: Connection, challenger_id: int) -> int:
    query = _WHOLES.with_only_columns(sa.func.count()).where(
        contests.c.challenger_id == challenger_id, _IS_OPEN
    )
    return await connection.scalar(query) or 0


async def overdue(connection: Connection, now: float) -> list[int]:
    query = _WHOLES.with_only_columns(contests.c.id).where(_IS_OPEN, contests.c.deadline <= int(now))
    return list(await connection.scalars(query))


async def extend_challenges(connection: Connection, outage: Outage, most: int) -> list[int]:
    """Give each open challenge at least the time that it had left, up to `most`. Gives those that gained."""
    left = contests.c.deadline - outage.began
    deadline = outage.ended + sa.case((left < most, left), else_=most)
    gains = (_IS_OPEN, contests.c.day.is_(None), left > 0, deadline > contests.c.deadline)
    # The order of locks: contests before games.
    await connection.execute(sa.select(contests.c.id).where(*gains).order_by(contests.c.id).with_for_update())
    same_deal = (contests.c.seed == games.c.seed, contests.c.deadline == games.c.secret_until)
    secret_until = sa.select(sa.func.max(deadline)).where(*gains, *same_deal).scalar_subquery()
    seeds = sa.select(contests.c.seed).where(*gains).correlate(None)
    await connection.execute(
        games.update()
        .where(games.c.seed.in_(seeds), secret_until.is_not(None))
        .values(secret_until=secret_until)
    )
    changed = {"version": contests.c.version + 1, "unshown_changes": contests.c.unshown_changes + 1}
    extended = contests.update().where(*gains).values(deadline=deadline, **changed)
    rows = await connection.execute(extended.returning(contests.c.id, contests.c.match_id))
    return [row.id for row in rows if not row.match_id]


async def leave_notices(
    connection: Connection, contest_id: int, player_ids: set[int], *, is_quiet: bool = False
) -> None:
    """Keep news for these players' next interaction, but for anyone who has been forgotten meanwhile."""
    if not player_ids:
        return
    invited = sa.select(contests.c.friend_id).where(contests.c.id == contest_id, ~contests.c.against_bot)
    challenger = sa.select(contests.c.challenger_id).where(contests.c.id == contest_id)
    entered = sa.select(games.c.player_id).where(games.c.contest_id == contest_id, games.c.player_id > 0)
    stored = set(await connection.scalars(sa.union(invited, challenger, entered)))
    rows = [{"player_id": id_, "contest_id": contest_id, "is_quiet": is_quiet} for id_ in player_ids & stored]
    if rows:
        insert = upsert(connection, notices)
        again = insert.on_conflict_do_update(index_elements=notices.primary_key, set_={"is_quiet": is_quiet})
        await connection.execute(again, rows)


async def notices_for(connection: Connection, player_id: int, limit: int) -> list[int]:
    """The challenges of which the player has yet to be told."""
    query = sa.select(notices.c.contest_id).where(notices.c.player_id == player_id, _IS_UNTOLD)
    return list(await connection.scalars(query.order_by(notices.c.contest_id).limit(limit)))


async def has_notices(connection: Connection, player_id: int) -> bool:
    return bool(await connection.scalar(sa.select(sa.exists().where(notices.c.player_id == player_id))))


async def ended_unseen(connection: Connection, player_id: int, limit: int) -> list[Contest]:
    """The challenges that have ended since the player last looked in. Those never told come first."""
    query = sa.select(*COLUMNS).join(notices, notices.c.contest_id == contests.c.id)
    theirs = query.where(notices.c.player_id == player_id, ~_IS_OPEN)
    rows = await connection.execute(theirs.order_by(notices.c.is_quiet, contests.c.id.desc()).limit(limit))
    return [Contest(*row) for row in rows]


async def drop_quiet_notices(connection: Connection, player_id: int) -> None:
    """Drop the news that a public notice has carried. Any whose notice is still owed stays."""
    await connection.execute(notices.delete().where(notices.c.player_id == player_id, ~_IS_UNTOLD))


async def yet_to_see(connection: Connection, contest_id: int) -> set[int]:
    """The players for whom news of this challenge waits."""
    query = sa.select(notices.c.player_id).where(notices.c.contest_id == contest_id)
    return set(await connection.scalars(query))


async def drop_notices_of(connection: Connection, contest_id: int) -> None:
    await connection.execute(notices.delete().where(notices.c.contest_id == contest_id))


async def drop_notice(connection: Connection, player_id: int, contest_id: int) -> None:
    await connection.execute(
        notices.delete().where(notices.c.player_id == player_id, notices.c.contest_id == contest_id)
    )


def _involves(player_id: int) -> sa.ColumnElement[bool]:
    entered = sa.select(games.c.contest_id).where(games.c.player_id == player_id)
    issued = sa.select(contests.c.id).where(contests.c.challenger_id == player_id).correlate(None)
    invited = sa.select(contests.c.id).where(contests.c.friend_id == player_id).correlate(None)
    return contests.c.id.in_(sa.union(entered, issued, invited))


async def _all(connection: Connection, query: sa.Select[*tuple[Any, ...]]) -> list[Contest]:
    return [Contest(*row) for row in await connection.execute(query)]


async def _attempts(connection: Connection, condition: sa.ColumnElement[bool]) -> list[SavedGame]:
    return [SavedGame(*row) for row in await connection.execute(_ATTEMPTS.where(condition))]


def _live_without(player_id: int, now: float) -> tuple[sa.ColumnElement[bool], ...]:
    attempt = sa.exists().where(games.c.contest_id == contests.c.id, games.c.player_id == player_id)
    return _IS_OPEN, contests.c.deadline > int(now), ~attempt


async def _update(connection: Connection, contest_id: int, values: dict[str, object]) -> Contest:
    statement = contests.update().where(contests.c.id == contest_id).values(values)
    return _contest(await connection.execute(statement.returning(*COLUMNS)))


def _contest(result: sa.CursorResult[*tuple[Any, ...]]) -> Contest:
    if not (row := result.first()):
        raise NoSuchContest
    return Contest(*row)
