"""Games, and the winning lines found for them."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.fast_path import FastStatement
from bot.db.rows import CHALLENGE, CONTEST, GAME, game_values, read_challenge, read_contest, read_game
from bot.db.schema import (
    challenges,
    columns_for,
    contests,
    games,
    inbox,
    participants,
    players,
    winning_lines,
)
from bot.model.contest import ContestState
from bot.model.game import GameState, Origin, StoredGame, WinningLine
from bot.model.player import Player
from bot.model.session import GameSession
from engine.cards import CARDS_IN_PLAY

_PLAYER_AT = len(GAME)
_CONTEST_AT = _PLAYER_AT + len(fields(Player))
_CHALLENGE_AT = _CONTEST_AT + len(CONTEST)


_SOURCE = contests.alias("source")
# The contest that a game goes on from. The game is hidden no longer than that lasts, however early it ends.
_IS_ITS_SOURCE = (
    (_SOURCE.c.state == sa.literal_column(f"'{ContestState.OPEN}'"))
    & (_SOURCE.c.deadline == games.c.secret_until)
    & (_SOURCE.c.seed == games.c.seed)
)
_HIDDEN_UNTIL = sa.case(
    (sa.exists().where(_IS_ITS_SOURCE), games.c.secret_until), else_=sa.literal_column("0")
).label("secret_until")


# A press needs one read and one write. Both are built once, since building costs as much as running.
_SESSIONS = sa.select(
    *(_HIDDEN_UNTIL if column is games.c.secret_until else column for column in GAME),
    *columns_for(Player, players),
    *CONTEST,
    *CHALLENGE,
    sa.exists().where(inbox.c.player_id == games.c.player_id),
    sa.exists().where(_IS_ITS_SOURCE, _SOURCE.c.secret),
).select_from(
    games.outerjoin(players, players.c.id == games.c.player_id)
    .outerjoin(contests, contests.c.id == games.c.contest_id)
    .outerjoin(challenges, challenges.c.id == contests.c.challenge_id)
)
_BY_ID = FastStatement(_SESSIONS.where(games.c.id == sa.bindparam("game")))
_CURRENT = _SESSIONS.where(players.c.id == sa.bindparam("player"), games.c.id == players.c.current_game)
_SAVE = games.update().where(games.c.id == sa.bindparam("game"), games.c.revision == sa.bindparam("was"))
_PLAYED = (
    "done",
    "undone",
    "revision",
    "state",
    "peeks",
    "played_at",
    "best_home",
    "best_down",
    "best_moves",
    "best_log",
    "guide",
    "guided",
    "dead_from",
    "came_from",
)
_SAVE_PLAYED = FastStatement(
    _SAVE.values({name: sa.bindparam(f"new_{name}") for name in _PLAYED}).returning(games.c.id)
)

HAS_MOVED = (games.c.done != "") | (games.c.undone != "")
_IS_LIVE = (games.c.state == GameState.OPEN) & (
    contests.c.id.is_(None) | (contests.c.state == ContestState.OPEN)
)


async def session(connection: Connection, game_id: int, now: float) -> GameSession | None:
    row = await _BY_ID.first(connection, {"game": game_id})
    return _session(row, now) if row else None


async def load(connection: Connection, game_id: int) -> StoredGame | None:
    row = (await connection.execute(sa.select(*GAME).where(games.c.id == game_id))).first()
    return read_game(row) if row else None


async def current_session(connection: Connection, player_id: int, now: float) -> GameSession | None:
    row = (await connection.execute(_CURRENT, {"player": player_id})).first()
    return _session(row, now) if row else None


async def newest_session(connection: Connection, player_id: int, now: float) -> GameSession | None:
    newest = await connection.scalar(sa.select(sa.func.max(games.c.id)).where(games.c.player_id == player_id))
    if not newest:
        return None
    return await session(connection, newest, now)


async def attempt(connection: Connection, player_id: int, contest_id: int, now: float) -> GameSession | None:
    query = _SESSIONS.where(games.c.player_id == player_id, games.c.contest_id == contest_id)
    row = (await connection.execute(query)).first()
    return _session(row, now) if row else None


async def sessions_of(
    connection: Connection, player_id: int, now: float, offset: int, limit: int
) -> list[GameSession]:
    """Those with a deadline first, then the other open ones, then the rest; the latest first in each."""
    group = sa.case((_IS_LIVE & contests.c.id.is_not(None), 0), (_IS_LIVE, 1), else_=2)
    own = sa.union(
        sa.select(games.c.id).where(games.c.player_id == player_id).correlate(None),
        sa.select(participants.c.game_id).where(
            participants.c.player_id == player_id, participants.c.has_moved
        ),
    )
    query = _SESSIONS.where(games.c.id.in_(own)).order_by(group, games.c.played_at.desc(), games.c.id.desc())
    return [_session(row, now) for row in await connection.execute(query.offset(offset).limit(limit))]


async def open_at_close(connection: Connection, by: float) -> list[GameSession]:
    """The unfinished attempts in contests that are due to close by then."""
    query = _SESSIONS.where(
        contests.c.state == ContestState.OPEN,
        contests.c.deadline <= int(by),
        games.c.state == GameState.OPEN,
    )
    return [_session(row, by) for row in await connection.execute(query)]


async def live_dailies(connection: Connection, player_id: int, before: date, now: float) -> list[GameSession]:
    query = _SESSIONS.where(
        games.c.player_id == player_id, _IS_LIVE, contests.c.day < before, contests.c.deadline > int(now)
    )
    return [_session(row, now) for row in await connection.execute(query.order_by(games.c.id))]


async def note_posted(connection: Connection, game_id: int, posted_as: str) -> bool:
    """False if that is what was posted last."""
    changed = games.update().where(games.c.id == game_id, games.c.posted_as != posted_as)
    return (await connection.execute(changed.values(posted_as=posted_as))).rowcount == 1


async def count_open(connection: Connection, player_id: int) -> int:
    own = (games.c.player_id == player_id, games.c.contest_id.is_(None), games.c.state == GameState.OPEN)
    return await connection.scalar(sa.select(sa.func.count()).where(*own)) or 0


async def of_same_deal(connection: Connection, stored: StoredGame) -> list[StoredGame]:
    """The player's games of this deal, this one among them."""
    query = sa.select(*GAME).where(*_same_shuffle(stored), games.c.start_log == stored.deal.start_log)
    return [read_game(row) for row in await connection.execute(query)]


async def seeds_among(connection: Connection, player_id: int, seeds: Sequence[int]) -> set[int]:
    """Those of these seeds that the player has had."""
    return set(
        await connection.scalars(
            sa.select(games.c.seed).where(games.c.player_id == player_id, games.c.seed.in_(seeds))
        )
    )


async def seeds_in_use(connection: Connection, seeds: Sequence[int], player_ids: Sequence[int]) -> set[int]:
    """Those that an open contest has, or that these players have had: any players, if none is named."""
    had = sa.select(games.c.seed).where(games.c.seed.in_(seeds))
    live = sa.select(contests.c.seed).where(contests.c.state == ContestState.OPEN, contests.c.seed.in_(seeds))
    return set(
        await connection.scalars(
            sa.union(had.where(games.c.player_id.in_(player_ids)) if player_ids else had, live)
        )
    )


async def add(connection: Connection, stored: StoredGame) -> StoredGame:
    """Store a new game, and give it back with its id."""
    result = await connection.execute(games.insert().returning(games.c.id), game_values(stored))
    return replace(stored, id=result.scalar_one())


async def save(connection: Connection, stored: StoredGame, was: int) -> bool:
    """Store a game's next revision, unless it has left the one that it `was` at."""
    found = game_values(stored)
    values = {f"new_{name}": found[name] for name in _PLAYED}
    return await _SAVE_PLAYED.first(connection, {"game": stored.id, "was": was, **values}) is not None


async def count_hint(connection: Connection, stored: StoredGame, **values: object) -> bool:
    """Count a hint, unless this very table has had one. False if the game has moved on."""
    hints = games.c.hints + sa.case((games.c.hinted_revision == games.c.revision, 0), else_=1)
    return await _count(connection, stored, hints=hints, hinted_revision=games.c.revision, **values)


async def count_analysis(connection: Connection, stored: StoredGame, amount: int) -> bool:
    """False if the game has moved on."""
    return await _count(connection, stored, analyses=games.c.analyses + amount)


async def annotate(connection: Connection, stored: StoredGame, **values: object) -> bool:
    """Store what a search found out about a game. False if the game has moved on."""
    return await _count(connection, stored, **values)


async def count_late_help(connection: Connection, stored: StoredGame) -> bool:
    return await _count(connection, stored, late_help=games.c.late_help + 1)


async def help_on_deal(connection: Connection, stored: StoredGame) -> int:
    """All that the player has taken on this deal. A score to beat only repeats another game's."""
    is_copy = sa.exists().where(
        challenges.c.id == games.c.contest_id,
        challenges.c.has_target_score,
        challenges.c.challenger_id == games.c.player_id,
    )
    taken = games.c.late_help + sa.case((is_copy, 0), else_=games.c.hints + games.c.analyses)
    return int(await connection.scalar(sa.select(sa.func.sum(taken)).where(*_same_shuffle(stored))) or 0)


async def spread_help(connection: Connection, stored: StoredGame, now: float) -> None:
    """Count help on the player's other games of the deal, unless their result is settled."""
    live = sa.select(contests.c.id).where(
        contests.c.id == games.c.contest_id,
        contests.c.state == ContestState.OPEN,
        contests.c.deadline > int(now),
    )
    is_alone = games.c.contest_id.is_(None) & (games.c.best_home < CARDS_IN_PLAY)
    unsettled = (games.c.state == GameState.OPEN) & (is_alone | live.exists())
    others = games.update().where(*_same_shuffle(stored), games.c.id != stored.id, unsettled)
    await connection.execute(others.values(help_elsewhere=games.c.help_elsewhere + 1))


async def change(connection: Connection, game_id: int, **values: object) -> None:
    """Change what is no part of a game's revision."""
    await connection.execute(games.update().where(games.c.id == game_id).values(values))


def players_unfinished(contest_id: int) -> sa.Select[Any]:
    return sa.select(games.c.player_id).where(
        games.c.contest_id == contest_id,
        games.c.state == GameState.OPEN,
        HAS_MOVED,
        games.c.origin != Origin.FUN,
    )


async def keep_line(connection: Connection, game_id: int, line: WinningLine) -> None:
    insert = upsert(connection, winning_lines).values(game_id=game_id, **line._asdict())
    await connection.execute(insert.on_conflict_do_update(index_elements=["game_id"], set_=line._asdict()))


async def line(connection: Connection, game_id: int) -> WinningLine | None:
    query = sa.select(*winning_lines.c[WinningLine._fields]).where(winning_lines.c.game_id == game_id)
    row = (await connection.execute(query)).first()
    return WinningLine(*row) if row else None


def _same_shuffle(stored: StoredGame) -> tuple[sa.ColumnElement[bool], ...]:
    """Wherever each starts: a record leads to the same cards as the quick game that it was taken from."""
    return (
        games.c.player_id == stored.player_id,
        games.c.seed == stored.deal.seed,
        games.c.variant == stored.deal.variant,
    )


async def _count(connection: Connection, stored: StoredGame, **values: object) -> bool:
    result = await connection.execute(_SAVE.values(values), {"game": stored.id, "was": stored.revision})
    return result.rowcount == 1


def _session(row: Sequence[Any], now: float) -> GameSession:
    # A shared game has no player, and so the default settings.
    player = Player(*row[_PLAYER_AT:_CONTEST_AT]) if row[_PLAYER_AT] else Player(0)
    contest = read_contest(row[_CONTEST_AT:_CHALLENGE_AT]) if row[_CONTEST_AT] else None
    challenge = read_challenge(row[_CHALLENGE_AT:-2], contest) if contest and row[_CHALLENGE_AT] else None
    return GameSession(
        read_game(row), player, contest, now, challenge, has_news=row[-2], has_secret_source=row[-1]
    )
