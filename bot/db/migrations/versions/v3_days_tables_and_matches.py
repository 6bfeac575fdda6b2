"""Each server's own day, shared tables and matches."""

from collections import Counter
from datetime import date, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

_NEW_COLUMNS: dict[str, list[tuple[str, Any, Any]]] = {
    "players": [("zone", sa.Text, "UTC"), ("shared_game", sa.BigInteger, None)],
    "errands": [("game_id", sa.BigInteger, None)],
    "games": [
        ("par", sa.Integer, "0"),
        ("streak", sa.Integer, "0"),
        ("secret_until", sa.BigInteger, "0"),
        ("came_from", sa.Integer, "-1"),
        ("handle", sa.Text, ""),
        ("posted_as", sa.Text, ""),
    ],
    "contests": [
        ("language", sa.Text, ""),
        ("counted_to", sa.BigInteger, None),
        ("zone", sa.Text, "UTC"),
        ("rules", sa.String(16), "earlier"),
        ("deal_ids", sa.Text, ""),
        ("match_id", sa.BigInteger, None),
        ("record", sa.Text, ""),
        ("nudges", sa.Integer, "1"),
        ("par", sa.Integer, "0"),
    ],
    "server_days": [
        ("zone", sa.Text, "UTC"),
        ("variant", sa.Text, "batsford"),
        ("final_at", sa.BigInteger, "0"),
    ],
    "servers": [
        ("poster_language", sa.Text, ""),
        ("zone", sa.Text, "UTC"),
        ("league_variant", sa.Text, "batsford"),
        ("held_day", sa.Date, None),
        ("held_zone", sa.Text, "UTC"),
        ("held_variant", sa.Text, "batsford"),
        ("post_at", sa.BigInteger, None),
    ],
    "winning_lines": [("looked_harder", sa.Boolean, sa.false())],
}
_DAY = sa.bindparam("day", type_=sa.Date)


def upgrade() -> None:
    for table, columns in _NEW_COLUMNS.items():
        for name, kind, default in columns:
            op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))
    op.create_index("contests_to_count", "contests", ["counted_to"])
    op.create_index("errands_by_contest", "errands", ["contest_id"])
    op.create_index("games_by_seed", "games", ["seed"])
    op.drop_index("one_daily")
    op.create_index("one_daily", "contests", ["day", "zone", "variant", "kind"], unique=True)
    op.drop_index("server_days_to_settle")
    op.create_index("server_days_to_settle", "server_days", ["final", "final_at"])
    _create_tables()
    op.create_index("shared_by_server", "shared_tables", ["guild_id"])
    _count_the_day_under_way()
    _date_server_days()
    _store_streaks()


def _create_tables() -> None:
    op.create_table(
        "blocks",
        sa.Column("player_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("blocked", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "shared_tables",
        sa.Column("game_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("mode", sa.String(16), nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("is_reachable", sa.Boolean, nullable=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("dealer", sa.BigInteger, nullable=False),
        sa.Column("hands", sa.Text, nullable=False),
        sa.Column("run_from", sa.Integer, nullable=False),
        sa.Column("last_by", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "movers",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("game_id", sa.BigInteger, nullable=False),
        sa.Column("player_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("handle", sa.Text, nullable=False),
        sa.Column("has_moved", sa.Boolean, nullable=False),
        sa.Column("seen_revision", sa.Integer, nullable=False),
        sa.Column("seen_actions", sa.Integer, nullable=False),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("one_mover", "movers", ["game_id", "player_id"], unique=True)
    op.create_index("movers_by_player", "movers", ["player_id"])


def _count_the_day_under_way() -> None:
    """Version 2 gave no points for playing to an attempt that version 1 had begun."""
    played = Counter(
        (guild, day, player, name)
        for guild, day, player, name in _read(
            "SELECT seats.guild_id, day, player_id, name FROM seats "
            "JOIN contests ON contests.id = contest_id "
            "WHERE state = 'open' AND kind = 'daily' AND merit IS NOT NULL AND player_id > 0"
        )
    )
    for guild, day in {key[:2] for key in played}:
        for each, is_played in ((day + timedelta(6 - day.weekday()), False), (day, True)):
            _write(
                "INSERT INTO server_days (guild_id, day, played, final, streak, edited_at, refused) "
                "VALUES (:guild, :day, :played, FALSE, 0, 0, FALSE) ON CONFLICT (guild_id, day) "
                "DO UPDATE SET played = server_days.played OR excluded.played",
                [{"guild": guild, "day": each, "played": is_played}],
            )
    weeks = {
        (guild, week, player): [*map(int, days.split())]
        for guild, week, player, days in _read("SELECT guild_id, week AS day, player_id, days FROM league")
    }
    for (guild, day, player, name), attempts in played.items():
        week = day - timedelta(day.weekday())
        days = weeks.setdefault((guild, week, player), [0] * 7)
        if days[day.weekday()] < 2 * attempts:
            days[day.weekday()] = 2 * attempts
            line = {"days": " ".join(map(str, days)), "points": sum(sorted(days)[-5:])}
            _write(
                "INSERT INTO league (player_id, guild_id, week, name, days, points) "
                "VALUES (:player, :guild, :day, :name, :days, :points) "
                "ON CONFLICT (player_id, guild_id, week) "
                "DO UPDATE SET days = excluded.days, points = excluded.points",
                [{"player": player, "guild": guild, "day": week, "name": name, **line}],
            )


def _date_server_days() -> None:
    days = [day for (day,) in _read("SELECT DISTINCT day FROM server_days")]
    _write(
        "UPDATE server_days SET final_at = :at WHERE day = :day",
        [{"day": day, "at": ((day - date(1970, 1, 1)).days * 24 + 26) * 3600} for day in days],
    )
    op.execute(
        "UPDATE server_days SET variant = 'again' "
        "WHERE guild_id IN (SELECT guild_id FROM servers WHERE only_variant = 'again')"
    )


def _store_streaks() -> None:
    """Each attempt at a daily gets the streak that it made. No player's streak becomes shorter."""
    rows, last = [], (0, date.min, 0)
    for game, player, day in _read(
        "SELECT games.id, player_id, day FROM games JOIN contests ON contests.id = contest_id "
        "WHERE kind = 'daily' AND player_id > 0 AND (done <> '' OR undone <> '') ORDER BY player_id, day"
    ):
        gap = (day - last[1]).days
        last = (player, day, last[2] + gap if player == last[0] and gap <= 1 else 1)
        rows.append({"game": game, "streak": last[2]})
    if rows:
        op.get_bind().execute(sa.text("UPDATE games SET streak = :streak WHERE id = :game"), rows)
    latest = (
        "FROM players, contests WHERE players.id = games.player_id AND contests.id = games.contest_id "
        "AND kind = 'daily' AND day = last_daily AND (done <> '' OR undone <> '')"
    )
    op.execute(f"UPDATE games SET streak = daily_streak {latest} AND streak < daily_streak")


def _read(query: str) -> list[Any]:
    return [*op.get_bind().execute(sa.text(query).columns(day=sa.Date))]


def _write(statement: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(sa.text(statement).bindparams(_DAY), rows)
