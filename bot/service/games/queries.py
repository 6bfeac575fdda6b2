"""Games, and the winning lines found for them."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.fast_path import Quick
from bot.db.schema import columns_for, contests, games, movers, notices, players, winning_lines
from bot.model.contest import Contest, ContestState
from bot.model.game import GameState, Origin, SavedGame, WinningLine
from bot.model.player import Player
from bot.model.session import Table
from engine.cards import CARDS_IN_PLAY

COLUMNS = columns_for(SavedGame, games)
_PLAYER_AT = len(COLUMNS)
_CONTEST_AT = _PLAYER_AT + len(fields(Player))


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
_TABLES = sa.select(
    *(_HIDDEN_UNTIL if column is games.c.secret_until else column for column in COLUMNS),
    *columns_for(Player, players),
    *columns_for(Contest, contests),
    sa.exists().where(notices.c.player_id == games.c.player_id),
    sa.exists().where(_IS_ITS_SOURCE, _SOURCE.c.secret),
).select_from(
    games.join(players, players.c.id == games.c.player_id).outerjoin(
        contests, contests.c.id == games.c.contest_id
    )
)
_BY_ID = Quick(_TABLES.where(games.c.id == sa.bindparam("game")))
_CURRENT = _TABLES.where(players.c.id == sa.bindparam("player"), games.c.id == players.c.current_game)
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
_SAVE_PLAYED = Quick(
    _SAVE.values({name: sa.bindparam(f"new_{name}") for name in _PLAYED}).returning(games.c.id)
)

HAS_MOVED = (games.c.done != "") | (games.c.undone != "")
_IS_LIVE = (games.c.state == GameState.OPEN) & (
    contests.c.id.is_(None) | (contests.c.state == ContestState.OPEN)
)


async def table(connection: Connection, game_id: int, now: float) -> Table | None:
    row = await _BY_ID.first(connection, {"game": game_id})
    return _table(row, now) if row else None


async def load(connection: Connection, game_id: int) -> SavedGame | None:
    row = (await connection.execute(sa.select(*COLUMNS).where(games.c.id == game_id))).first()
    return SavedGame(*row) if row else None


async def current_table(connection: Connection, player_id: int, now: float) -> Table | None:
    row = (await connection.execute(_CURRENT, {"player": player_id})).first()
    return _table(row, now) if row else None


async def newest_table(connection: Connection, player_id: int, now: float) -> Table | None:
    newest = await connection.scalar(sa.select(sa.func.max(games.c.id)).where(games.c.player_id == player_id))
    if not newest:
        return None
    return await table(connection, newest, now)


async def attempt(connection: Connection, player_id: int, contest_id: int, now: float) -> Table | None:
    query = _TABLES.where(games.c.player_id == player_id, games.c.contest_id == contest_id)
    row = (await connection.execute(query)).first()
    return _table(row, now) if row else None


async def tables_of(
    connection: Connection, player_id: int, now: float, offset: int, limit: int
) -> list[Table]:
    """Those with a deadline first, then the other open ones, then the rest; the latest first in each."""
    group = sa.case((_IS_LIVE & contests.c.id.is_not(None), 0), (_IS_LIVE, 1), else_=2)
    own = sa.union(
        sa.select(games.c.id).where(games.c.player_id == player_id).correlate(None),
        sa.select(movers.c.game_id).where(movers.c.player_id == player_id, movers.c.has_moved),
    )
    query = _TABLES.where(games.c.id.in_(own)).order_by(group, games.c.played_at.desc(), games.c.id.desc())
    return [_table(row, now) for row in await connection.execute(query.offset(offset).limit(limit))]


async def live_dailies(connection: Connection, player_id: int, before: date, now: float) -> list[Table]:
    query = _TABLES.where(
        games.c.player_id == player_id, _IS_LIVE, contests.c.day < before, contests.c.deadline > int(now)
    )
    return [_table(row, now) for row in await connection.execute(query.order_by(games.c.id))]


async def last_played(connection: Connection, player_id: int) -> int:
    """At a table of their own or a shared one; 0 if never."""
    own = sa.select(sa.func.max(games.c.played_at)).where(games.c.player_id == player_id)
    shared = sa.select(sa.func.max(movers.c.seen_at)).where(movers.c.player_id == player_id)
    times = (await connection.execute(sa.select(own.scalar_subquery(), shared.scalar_subquery()))).one()
    return max(time or 0 for time in times)


async def note_posted(connection: Connection, game_id: int, posted_as: str) -> bool:
    """False if that is what was posted last."""
    changed = games.update().where(games.c.id == game_id, games.c.posted_as != posted_as)
    return (await connection.execute(changed.values(posted_as=posted_as))).rowcount == 1


async def count_open(connection: Connection, player_id: int) -> int:
    own = (games.c.player_id == player_id, games.c.contest_id.is_(None), games.c.state == GameState.OPEN)
    return await connection.scalar(sa.select(sa.func.count()).where(*own)) or 0


async def of_same_deal(connection: Connection, saved: SavedGame) -> list[SavedGame]:
    """The player's games of this deal, this one among them."""
    return [
        SavedGame(*row) for row in await connection.execute(sa.select(*COLUMNS).where(*_same_deal(saved)))
    ]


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


async def add(connection: Connection, saved: SavedGame) -> SavedGame:
    """Store a new game, and give it back with its id."""
    values = {column.name: getattr(saved, column.name) for column in COLUMNS[1:]}
    result = await connection.execute(games.insert().returning(games.c.id), values)
    return replace(saved, id=result.scalar_one())


async def save(connection: Connection, saved: SavedGame, was: int) -> bool:
    """Store a game's next revision, unless it has left the one that it `was` at."""
    values = {f"new_{name}": getattr(saved, name) for name in _PLAYED}
    return await _SAVE_PLAYED.first(connection, {"game": saved.id, "was": was, **values}) is not None


async def count_hint(connection: Connection, saved: SavedGame, **values: object) -> bool:
    """Count a hint, unless this very table has had one. False if the game has moved on."""
    hints = games.c.hints + sa.case((games.c.hinted_revision == games.c.revision, 0), else_=1)
    return await _count(connection, saved, hints=hints, hinted_revision=games.c.revision, **values)


async def count_analysis(connection: Connection, saved: SavedGame, amount: int) -> bool:
    """False if the game has moved on."""
    return await _count(connection, saved, analyses=games.c.analyses + amount)


async def annotate(connection: Connection, saved: SavedGame, **values: object) -> bool:
    """Store what a search found out about a game. False if the game has moved on."""
    return await _count(connection, saved, **values)


async def count_late_help(connection: Connection, saved: SavedGame) -> bool:
    return await _count(connection, saved, late_help=games.c.late_help + 1)


async def help_on_deal(connection: Connection, saved: SavedGame) -> int:
    """All that the player has taken on this deal. A score to beat only repeats another game's."""
    is_copy = sa.exists().where(
        contests.c.id == games.c.contest_id, contests.c.carried, contests.c.challenger_id == games.c.player_id
    )
    taken = games.c.late_help + sa.case((is_copy, 0), else_=games.c.hints + games.c.analyses)
    return int(await connection.scalar(sa.select(sa.func.sum(taken)).where(*_same_deal(saved))) or 0)


async def spread_help(connection: Connection, saved: SavedGame, now: float) -> None:
    """Count help on the player's other games of the deal, unless their result is settled."""
    live = sa.select(contests.c.id).where(
        contests.c.id == games.c.contest_id,
        contests.c.state == ContestState.OPEN,
        contests.c.deadline > int(now),
    )
    is_alone = games.c.contest_id.is_(None) & (games.c.best_home < CARDS_IN_PLAY)
    unsettled = (games.c.state == GameState.OPEN) & (is_alone | live.exists())
    others = games.update().where(*_same_deal(saved), games.c.id != saved.id, unsettled)
    await connection.execute(others.values(help_elsewhere=games.c.help_elsewhere + 1))


async def change(connection: Connection, game_id: int, **values: object) -> None:
    """Change what is no part of a game's revision."""
    await connection.execute(games.update().where(games.c.id == game_id).values(values))


async def place_table(
    connection: Connection, game_id: int, channel_id: int | None, message_id: int | None
) -> None:
    await change(connection, game_id, channel_id=channel_id, message_id=message_id)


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


def _same_deal(saved: SavedGame) -> tuple[sa.ColumnElement[bool], ...]:
    return (
        games.c.player_id == saved.player_id,
        games.c.seed == saved.seed,
        games.c.variant == saved.variant,
        games.c.setup == saved.setup,
    )


async def _count(connection: Connection, saved: SavedGame, **values: object) -> bool:
    result = await connection.execute(_SAVE.values(values), {"game": saved.id, "was": saved.revision})
    return result.rowcount == 1


def _table(row: Sequence[Any], now: float) -> Table:
    saved = SavedGame(*row[:_PLAYER_AT])
    player = Player(*row[_PLAYER_AT:_CONTEST_AT])
    contest = Contest(*row[_CONTEST_AT:-2]) if row[_CONTEST_AT] else None
    return Table(saved, player, contest, now, has_news=row[-2], has_secret_source=row[-1])
