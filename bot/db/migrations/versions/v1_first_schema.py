"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("autoplay", sa.Boolean, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("display", sa.String(16), nullable=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("current_game", sa.BigInteger),
        sa.Column("last_daily", sa.Date),
        sa.Column("daily_streak", sa.Integer, nullable=False),
        sa.Column("best_daily_streak", sa.Integer, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("player_id", sa.BigInteger, nullable=False),
        sa.Column("player_name", sa.Text, nullable=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("proven", sa.Boolean, nullable=False),
        sa.Column("contest_id", sa.BigInteger),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("peeks", sa.Integer, nullable=False),
        sa.Column("hints", sa.Integer, nullable=False),
        sa.Column("analyses", sa.Integer, nullable=False),
        sa.Column("hinted_revision", sa.Integer, nullable=False),
        sa.Column("best_home", sa.Integer, nullable=False),
        sa.Column("best_down", sa.Integer, nullable=False),
        sa.Column("best_moves", sa.Integer, nullable=False),
        sa.Column("place", sa.Integer),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("done", sa.Text, nullable=False),
        sa.Column("undone", sa.Text, nullable=False),
        sa.Column("best_log", sa.Text, nullable=False),
        sa.Index("games_by_contest", "contest_id"),
        sa.Index("games_by_deal", "player_id", "seed"),
        sa.Index("one_attempt", "player_id", "contest_id", unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "contests",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("deadline", sa.BigInteger, nullable=False),
        sa.Column("strict", sa.Boolean, nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("day", sa.Date),
        sa.Column("days", sa.Integer, nullable=False),
        sa.Column("challenger_id", sa.BigInteger),
        sa.Column("challenger_name", sa.Text, nullable=False),
        sa.Column("friend_id", sa.BigInteger),
        sa.Column("friend_name", sa.Text, nullable=False),
        sa.Column("against_bot", sa.Boolean, nullable=False),
        sa.Column("bot_log", sa.Text),
        sa.Column("rematched", sa.Boolean, nullable=False),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("unshown_changes", sa.Integer, nullable=False),
        sa.Index("contests_by_challenger", "challenger_id"),
        sa.Index("contests_by_deadline", "state", "deadline"),
        sa.Index("contests_by_friend", "friend_id"),
        sa.Index("contests_to_show", "unshown_changes"),
        sa.Index("one_daily", "day", "variant", unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seats",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("contest_id", sa.BigInteger, primary_key=True),
        sa.Column("player_id", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Index("seats_by_player", "player_id"),
    )
    op.create_table(
        "notices",
        sa.Column("player_id", sa.BigInteger, primary_key=True),
        sa.Column("contest_id", sa.BigInteger, primary_key=True),
    )
    op.create_table(
        "careers",
        sa.Column("player_id", sa.BigInteger, primary_key=True),
        sa.Column("variant", sa.Text, primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("helped_wins", sa.Integer, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("best_streak", sa.Integer, nullable=False),
        sa.Column("best_home", sa.Integer, nullable=False),
        sa.Column("fewest_moves", sa.Integer),
    )
    op.create_table(
        "tallies",
        sa.Column("player_id", sa.BigInteger, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("period", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("helped_wins", sa.Integer, nullable=False),
        sa.Column("best_home", sa.Integer, nullable=False),
        sa.Index("tallies_in_order", "guild_id", "period", "wins", "helped_wins", "best_home", "player_id"),
    )
    op.create_table(
        "winning_lines",
        sa.Column("game_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
    )
    op.create_table(
        "ready_deals",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
    )
    op.create_table(
        "daily_channels",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("posted_on", sa.Date, nullable=False),
        sa.Index("daily_channels_by_post", "posted_on"),
    )
    op.create_table(
        "claims",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("expires", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "synced_commands",
        sa.Column("application_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.Text, nullable=False),
    )
