"""What version 2.0 stores."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

revision = "5"
down_revision = "4"

_YEAR_SECONDS = 365 * 86_400
# The claim named "served" was renewed for so long each time.
_SERVED_SECONDS = 300


def upgrade() -> None:
    _keep_nicknames()
    _keep_short_careers()
    _keep_reminders()
    _keep_uptime()
    _keep_ages_of_copies()
    _widen_revisions()
    _add_columns()
    _move_daily_channels_into_servers()
    _give_tallies_a_variant()
    _keep_challenges_apart()
    _keep_one_inbox()
    _keep_channels_apart()
    _turn_points_into_stars()
    _note_what_each_attempt_gave()


def _keep_nicknames() -> None:
    op.create_table(
        "nicknames",
        sa.Column("place_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("handle", sa.Text, nullable=False),
        sa.Column("likeness", sa.Text, nullable=False),
    )
    op.create_index("namesakes", "nicknames", ["place_id", "likeness"])
    op.create_index("nicknames_by_player", "nicknames", ["player_id"])
    # Those on the boards count as namesakes at once. Their next press gives the exact values.
    op.execute(
        "INSERT INTO nicknames (place_id, player_id, name, handle, likeness)"
        " SELECT guild_id, player_id, max(name), '', lower(max(name)) FROM tallies"
        " WHERE player_id > 0 GROUP BY guild_id, player_id"
    )


def _keep_short_careers() -> None:
    op.create_table(
        "short_careers",
        sa.Column("player_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("level", sa.String(16), primary_key=True),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("helped", sa.Integer, nullable=False),
    )
    op.execute(
        "INSERT INTO short_careers SELECT player_id, 'puzzle', played, solved, helped FROM puzzle_careers"
    )
    op.drop_table("puzzle_careers")


def _keep_reminders() -> None:
    op.create_table(
        "reminders",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("day", sa.Date, nullable=False),
    )
    op.create_index("reminders_by_player", "reminders", ["player_id"])


def _keep_uptime() -> None:
    op.create_table(
        "installation",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("hash_key", sa.Text),
        sa.Column("served_until", sa.BigInteger),
    )
    op.create_table(
        "outages",
        sa.Column("began", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("ended", sa.BigInteger, nullable=False),
    )
    op.execute(
        "INSERT INTO installation (id, served_until)"
        f" SELECT 1, expires - {_SERVED_SECONDS} FROM claims WHERE name = 'served'"
    )
    op.execute("DELETE FROM claims WHERE name = 'served'")
    # A spent attempt must outlast a deadline that an outage puts off. The close deletes it.
    op.execute(f"UPDATE claims SET expires = expires + {_YEAR_SECONDS} WHERE name LIKE 'spent:%'")


def _keep_ages_of_copies() -> None:
    op.create_table(
        "seen_copies",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
    )


def _move_daily_channels_into_servers() -> None:
    op.add_column("servers", sa.Column("daily_channel_id", sa.BigInteger))
    op.add_column("servers", sa.Column("posted_on", sa.Date))
    op.execute(
        "INSERT INTO servers (guild_id, public_channels, hour, failure, language, locale)"
        " SELECT guild_id, '', 0, 0, '', '' FROM daily_channels"
        " WHERE guild_id NOT IN (SELECT guild_id FROM servers)"
    )
    op.execute(
        "UPDATE servers SET (daily_channel_id, posted_on) ="
        " (SELECT channel_id, posted_on FROM daily_channels WHERE daily_channels.guild_id = servers.guild_id)"
    )
    op.drop_table("daily_channels")


def _give_tallies_a_variant() -> None:
    """It was the end of `period`, as in "all:again". It may be null, so it cannot be in the primary key."""
    scores = ["hard_wins", "medium_wins", "wins", "hard_helped", "helped_wins", "best_home"]
    op.execute("CREATE TABLE old_tallies AS SELECT * FROM tallies")
    op.drop_table("tallies")
    op.create_table(
        "tallies",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("player_id", sa.BigInteger, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("variant", sa.Text),
        sa.Column("name", sa.Text, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in scores),
    )
    kept = ", ".join(["player_id", "guild_id", "name", *scores])
    op.execute(
        f"INSERT INTO tallies (period, variant, {kept})"
        r" SELECT replace(replace(period, '\:batsford', ''), '\:again', ''),"
        " CASE WHEN period LIKE '%batsford' THEN 'batsford' WHEN period LIKE '%again' THEN 'again' END,"
        f" {kept} FROM old_tallies"
    )
    op.drop_table("old_tallies")
    op.create_index("one_tally", "tallies", ["player_id", "guild_id", "period", "variant"], unique=True)
    op.create_index("tallies_in_order", "tallies", ["guild_id", "period", "variant", *scores, "player_id"])


def _widen_revisions() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER TABLE games ALTER revision TYPE bigint, ALTER hinted_revision TYPE bigint")
        op.execute("ALTER TABLE movers ALTER seen_revision TYPE bigint")
        op.execute("ALTER TABLE winning_lines ALTER revision TYPE bigint")


def _add_columns() -> None:
    op.add_column(
        "shared_tables", sa.Column("is_replaced", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.drop_column("movers", "seen_actions")
    op.add_column("games", sa.Column("guild_id", sa.BigInteger))
    op.execute(
        "UPDATE games SET guild_id = coalesce("
        "  (SELECT guild_id FROM contests WHERE contests.id = games.contest_id),"
        "  (SELECT min(guild_id) FROM seats"
        "   WHERE seats.contest_id = games.contest_id AND seats.player_id = games.player_id))"
        " WHERE contest_id IS NOT NULL"
    )


def _keep_challenges_apart() -> None:
    ids = ("challenger_id", "friend_id", "guild_id", "channel_id", "message_id", "rematch_of")
    texts = ("challenger_name", "friend_name", "language", "record")
    numbers = ("version", "days")
    flags = ("against_bot", "rematched")
    # Each new flag, and what it is made from.
    derived = {
        "can_post": "NOT is_mute",
        "has_target_score": "carried",
        "is_beaten": "carried AND nudges < 3",
        "invitation_pings": "NOT quiet",
        "friend_can_view": "true",
    }
    op.create_table(
        "challenges",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.BigInteger) for name in ids),
        *(sa.Column(name, sa.Text, nullable=False) for name in (*texts, "deal_ids")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in numbers),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in (*flags, *derived)),
    )
    op.create_index("challenges_by_challenger", "challenges", ["challenger_id"])
    op.create_index("challenges_by_friend", "challenges", ["friend_id"])
    moved = (*ids, *texts, *numbers, *flags)
    # Only from the first deal: the later ones hold a stale version and record.
    op.execute(
        f"INSERT INTO challenges (id, deal_ids, {', '.join([*moved, *derived])})"
        " SELECT id, CASE WHEN deal_ids = '' THEN CAST(id AS TEXT) ELSE deal_ids END,"
        f" {', '.join([*moved, *derived.values()])} FROM contests WHERE day IS NULL AND match_id IS NULL"
    )
    op.add_column("contests", sa.Column("challenge_id", sa.BigInteger))
    op.execute("UPDATE contests SET challenge_id = coalesce(match_id, id) WHERE day IS NULL")
    op.execute("UPDATE contests SET rules = 'unlimited' WHERE rules = 'earlier'")
    for index in ("contests_to_show", "contests_by_challenger", "contests_by_friend"):
        op.drop_index(index, "contests")
    gone = ("deal_ids", "match_id", "is_mute", "carried", "nudges", "quiet", "unshown_changes", "edition")
    with _rebuilding("contests") as contests:
        for name in (*moved, *gone):
            contests.drop_column(name)
    op.create_index("contests_by_challenge", "contests", ["challenge_id"])


def _keep_one_inbox() -> None:
    # Quiet news had been pinged already, unless its notice was still owed.
    op.execute(
        "DELETE FROM notices WHERE is_quiet"
        " AND contest_id NOT IN (SELECT contest_id FROM errands WHERE task = 'result')"
    )
    op.drop_column("notices", "is_quiet")
    op.drop_column("errands", "seen_by")
    op.execute(
        "UPDATE challenges SET is_beaten = true"
        " WHERE id IN (SELECT contest_id FROM errands WHERE task = 'beaten')"
    )


def _keep_channels_apart() -> None:
    op.add_column("shared_tables", sa.Column("channel_id", sa.BigInteger, nullable=False, server_default="0"))
    op.execute("UPDATE shared_tables SET channel_id = (SELECT player_id FROM games WHERE games.id = game_id)")
    op.create_index("shared_by_channel", "shared_tables", ["channel_id", "game_id"])
    op.execute("DELETE FROM players WHERE id IN (SELECT channel_id FROM shared_tables)")
    with _rebuilding("games") as games:
        games.alter_column("player_id", existing_type=sa.BigInteger, nullable=True)
    op.execute("UPDATE games SET player_id = NULL WHERE origin = 'shared'")
    # Where it was not known, the last change is taken to be one step: back if there is something to redo.
    spaces = "length(done) - length(replace(done, ' ', ''))"
    op.execute(
        f"UPDATE games SET came_from = {spaces}"
        " + CASE WHEN undone = '' THEN 0 WHEN done = '' THEN 1 ELSE 2 END WHERE came_from < 0"
    )


def _turn_points_into_stars() -> None:
    op.drop_index("league_in_order", "league")
    op.alter_column("league", "points", new_column_name="stars")
    op.add_column("league", sa.Column("spare", sa.Integer, nullable=False, server_default="0"))
    op.add_column("league", sa.Column("was_ranked", sa.Boolean))
    op.create_index("league_in_order", "league", ["guild_id", "week", "stars", "spare", "player_id"])

    crowned = {(guild, week) for guild, week in _read("SELECT guild_id, week AS day FROM titles")}
    for guild, day in _read("SELECT guild_id, day FROM server_days WHERE final"):
        if day.weekday() == 6:
            crowned.add((guild, day - timedelta(6)))
    lines = _read(
        "SELECT guild_id, week AS day, player_id, days, stars,"
        " EXISTS (SELECT 1 FROM benched"
        "  WHERE benched.guild_id = league.guild_id AND benched.player_id = league.player_id) AS is_off,"
        " titles.week IS NOT NULL AS has_title"
        " FROM league LEFT JOIN titles USING (player_id, guild_id, week)"
    )
    winning = {(line.guild_id, line.day): line.stars for line in lines if line.has_title}
    rows = []
    for line in lines:
        week = line.guild_id, line.day
        row = {"guild": line.guild_id, "day": line.day, "player": line.player_id, "spare": 0, "ranked": None}
        if week in crowned:
            # It had no tie-break, and whoever matched its champion with no title was off the boards then.
            was_off = line.is_off or (week in winning and line.stars >= winning[week])
            row["ranked"] = bool(line.has_title or not was_off)
        else:
            row["spare"] = sum(map(int, line.days.split())) - line.stars
        rows.append(row)
    if rows:
        change = sa.text(
            "UPDATE league SET spare = :spare, was_ranked = :ranked"
            " WHERE guild_id = :guild AND week = :day AND player_id = :player"
        )
        op.get_bind().execute(change.bindparams(sa.bindparam("day", type_=sa.Date)), rows)


def _note_what_each_attempt_gave() -> None:
    """Of a day that goes on, 2 points may be the puzzle's, and the rest are the deal's."""
    op.add_column("seats", sa.Column("stars", sa.Integer, nullable=False, server_default="0"))
    weeks = {
        (guild, week, player): days.split()
        for guild, week, player, days in _read("SELECT guild_id, week AS day, player_id, days FROM league")
    }
    seats = _read(
        "SELECT seats.guild_id, seats.player_id, seats.contest_id, contests.day, kind,"
        " best_home = 104 AND hints + analyses + help_elsewhere = 0 AS won_unaided"
        " FROM seats JOIN contests ON contests.id = seats.contest_id"
        " JOIN games ON games.contest_id = seats.contest_id AND games.player_id = seats.player_id"
        " WHERE contests.state = 'open'"
    )
    puzzles = {
        (guild, player, day): 2 for guild, player, _, day, kind, won in seats if kind == "puzzle" and won
    }
    rows = []
    for guild, player, contest, day, kind, _ in seats:
        stars = puzzles.get((guild, player, day), 0)
        if kind != "puzzle":
            days = weeks.get((guild, day - timedelta(day.weekday()), player), ["0"] * 7)
            stars = max(int(days[day.weekday()]) - stars, 0)
        rows.append({"guild": guild, "player": player, "contest": contest, "stars": stars})
    if rows:
        change = sa.text(
            "UPDATE seats SET stars = :stars"
            " WHERE guild_id = :guild AND player_id = :player AND contest_id = :contest"
        )
        op.get_bind().execute(change, rows)


def _read(query: str) -> list[Any]:
    return [*op.get_bind().execute(sa.text(query).columns(day=sa.Date))]


@contextmanager
def _rebuilding(table: str) -> Iterator[BatchOperations]:
    """SQLite makes the table anew, which would forget how far its ids have counted."""
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    if is_sqlite:
        op.execute(f"UPDATE sqlite_sequence SET name = 'kept' WHERE name = '{table}'")
    with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": True}) as batch:
        yield batch
    if is_sqlite:
        op.execute(f"DELETE FROM sqlite_sequence WHERE name = '{table}'")
        op.execute(f"UPDATE sqlite_sequence SET name = '{table}' WHERE name = 'kept'")
