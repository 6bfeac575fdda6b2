"""What the finished bot keeps besides."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

# Each with its type, and its value in the rows that are there.
_NEW_COLUMNS: dict[str, list[tuple[str, Any, Any]]] = {
    "notices": [("is_quiet", sa.Boolean, sa.false())],
    "shared_tables": [("caretaker", sa.BigInteger, "0"), ("for_help", sa.Boolean, sa.false())],
    "contests": [("edition", sa.Integer, "3"), ("is_mute", sa.Boolean, sa.false())],
    "games": [("hinted_at", sa.Text, "")],
    "servers": [("settled", sa.Integer, "0")],
    "ready_deals": [("short", sa.Boolean, sa.false())],
}


def upgrade() -> None:
    for table, columns in _NEW_COLUMNS.items():
        for name, kind, default in columns:
            op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.add_column("games", sa.Column("past_day", sa.Date))
    # An hour other than midnight was chosen (1). So were the variants (2) of any server that has posted.
    op.execute("UPDATE servers SET settled = 1 WHERE hour != 0")
    op.execute(
        "UPDATE servers SET settled = settled + 2 WHERE poster_language != '' OR only_variant IS NOT NULL"
        " OR league_variant != 'batsford' OR guild_id IN (SELECT guild_id FROM daily_channels)"
    )
    # A result's notice now goes only to those with a row of news. `seen_by` has no need of one.
    op.execute(
        "INSERT INTO notices (player_id, contest_id, is_quiet)"
        " SELECT player_id, errands.contest_id, true FROM errands JOIN ("
        "  SELECT player_id, contest_id FROM games UNION SELECT challenger_id, id FROM contests"
        " ) AS parties ON parties.contest_id = errands.contest_id"
        " WHERE task = 'result' AND player_id > 0 AND player_id != coalesce(seen_by, 0)"
        " ON CONFLICT DO NOTHING"
    )
    # A puzzle that was set aside for a daily may be too long for one now.
    op.execute("UPDATE ready_deals SET day = NULL WHERE level = 'puzzle'")
