"""Errands, the league, levels, puzzles, servers' settings, and what decides how a game counts."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_NEW_COLUMNS: dict[str, list[tuple[str, Any, Any]]] = {
    "players": [
        ("pings", sa.Boolean, sa.true()),
        ("level", sa.String(16), "medium"),
        ("tips", sa.Boolean, sa.true()),
        # Whoever is stored has had their first game, so all six count as seen.
        ("tips_seen", sa.Integer, "63"),
        ("language", sa.Text, ""),
    ],
    "games": [
        ("origin", sa.String(16), "chosen"),
        ("credit", sa.String(16), "none"),
        ("help_elsewhere", sa.Integer, "0"),
        ("late_help", sa.Integer, "0"),
        ("listing", sa.Boolean, sa.false()),
        ("kept_private", sa.Boolean, sa.false()),
        ("level", sa.String(16), None),
        ("setup", sa.Text, ""),
        ("guide", sa.Text, ""),
        ("guided", sa.Boolean, sa.false()),
        ("dead_from", sa.Integer, "0"),
    ],
    "contests": [
        ("guild_id", sa.BigInteger, None),
        ("version", sa.Integer, "0"),
        ("quiet", sa.Boolean, sa.false()),
        ("carried", sa.Boolean, sa.false()),
        ("rematch_of", sa.BigInteger, None),
        ("level", sa.String(16), None),
        ("setup", sa.Text, ""),
    ],
    "ready_deals": [("level", sa.String(16), None), ("setup", sa.Text, ""), ("day", sa.Date, None)],
    "tallies": [(name, sa.Integer, "0") for name in ("hard_wins", "medium_wins", "hard_helped")],
    "winning_lines": [("played", sa.Text, ""), ("verdict", sa.Text, ""), ("first_lost", sa.Integer, None)],
    "seats": [("merit", sa.BigInteger, None)],
}


def upgrade() -> None:
    for table, columns in _NEW_COLUMNS.items():
        for name, kind, default in columns:
            op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))
    op.create_index("seats_in_order", "seats", ["guild_id", "contest_id", "merit", "player_id"])
    op.drop_index("one_daily")
    op.create_index("one_daily", "contests", ["day", "variant", "kind"], unique=True)
    op.drop_index("tallies_in_order")
    order = ["hard_wins", "medium_wins", "wins", "hard_helped", "helped_wins", "best_home"]
    op.create_index("tallies_in_order", "tallies", ["guild_id", "period", *order, "player_id"])
    _create_tables()
    _classify_games()
    _rank_seats()
    _queue_errands()


def _create_tables() -> None:
    op.create_table(
        "errands",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("task", sa.String(16), nullable=False),
        sa.Column("arose", sa.BigInteger, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Column("contest_id", sa.BigInteger),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("day", sa.Date),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("seen_by", sa.BigInteger),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
    )
    op.create_index("errands_by_time", "errands", ["due"])
    op.create_table(
        "server_days",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("played", sa.Boolean, nullable=False),
        sa.Column("final", sa.Boolean, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("edited_at", sa.BigInteger, nullable=False),
        sa.Column("refused", sa.Boolean, nullable=False),
    )
    op.create_index("server_days_to_settle", "server_days", ["final", "day"])
    op.create_table(
        "league",
        sa.Column("player_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("week", sa.Date, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("days", sa.Text, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
    )
    op.create_index("league_in_order", "league", ["guild_id", "week", "points", "player_id"])
    op.create_table(
        "puzzle_careers",
        sa.Column("player_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("helped", sa.Integer, nullable=False),
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("public_channels", sa.Text, nullable=False),
        sa.Column("hour", sa.Integer, nullable=False),
        sa.Column("only_variant", sa.Text),
        sa.Column("role_id", sa.BigInteger),
        sa.Column("failed_on", sa.Date),
        sa.Column("failure", sa.Integer, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("locale", sa.Text, nullable=False),
    )
    op.create_table(
        "benched",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "activity",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("week", sa.Date, primary_key=True),
        sa.Column("player_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("games", sa.Integer, nullable=False),
    )
    op.create_table(
        "titles",
        sa.Column("player_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("week", sa.Date, primary_key=True),
    )


def _classify_games() -> None:
    op.execute(
        "UPDATE games SET kept_private = TRUE WHERE player_id IN (SELECT id FROM players WHERE private)"
    )
    # Version 1 counted a game at its first change, and a win at once.
    op.execute(
        "UPDATE games SET origin = CASE WHEN proven THEN 'dealt' ELSE 'chosen' END, "
        "credit = CASE WHEN revision = 0 THEN 'none' WHEN best_home = 104 THEN 'won' ELSE 'played' END"
    )
    # It did not count the analysis of a sealed attempt, but it kept the line that was found.
    op.execute(
        "UPDATE games SET late_help = 1 WHERE analyses = 0 AND id IN (SELECT game_id FROM winning_lines)"
    )
    op.execute(
        "UPDATE games SET help_elsewhere = (SELECT coalesce(sum(hints + analyses + late_help), 0) "
        "FROM games AS other WHERE other.player_id = games.player_id AND other.seed = games.seed "
        "AND other.variant = games.variant AND other.id <> games.id) "
        "WHERE best_home < 104 AND (contest_id IS NULL "
        "OR state = 'open' AND contest_id IN (SELECT id FROM contests WHERE state = 'open'))"
    )


def _rank_seats() -> None:
    op.execute(
        "UPDATE seats SET merit = (SELECT (((CAST(best_home AS BIGINT) * 100 - best_down) * 10000 - peeks) "
        "* 10000 - hints - analyses) * 10000 - best_moves FROM games "
        "WHERE games.player_id = seats.player_id AND games.contest_id = seats.contest_id "
        "AND (done <> '' OR undone <> ''))"
    )


def _queue_errands() -> None:
    # An edit that outlasted its lease could be subtracted twice, which hid every later change.
    op.execute("UPDATE contests SET unshown_changes = 1 WHERE unshown_changes < 0")
    op.execute("UPDATE contests SET version = unshown_changes")
    for task, due, which in (
        ("card", "0", "unshown_changes > 0"),
        ("result", "0", "unshown_changes > 0 AND state = 'closed'"),
        ("reminder", "deadline - 6 * 3600", "state = 'open' AND day IS NULL"),
    ):
        op.execute(
            "INSERT INTO errands (name, task, arose, due, contest_id, tries, version) "
            f"SELECT '{task}' || ':' || id, '{task}', {due}, {due}, id, 0, 0 FROM contests WHERE {which}"
        )
