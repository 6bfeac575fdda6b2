"""The tables. A change here needs a migration, and a test holds the two together."""

from dataclasses import fields
from enum import StrEnum
from typing import Any

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Date, Index, Integer, Table, Text

from bot.model.contest import ContestKind, ContestState, Rules
from bot.model.game import Credit, GameState, Origin
from bot.model.outbox import Task
from bot.model.player import Display
from bot.model.shared import Together
from engine.coach.levels import Level
from engine.variants import VARIANTS, Variant

VERSION = 5


class Seed(sa.TypeDecorator[int]):
    """Text, because seeds outgrow SQL's integers."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else int(value)


class VariantKey(sa.TypeDecorator[Variant]):
    """A variant, stored as its key."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Variant | None, dialect: sa.Dialect) -> str | None:
        return value.key if value else None

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Variant | None:
        return VARIANTS[value] if value else None


class Ids(sa.TypeDecorator[tuple[int, ...]]):
    """Numbers, with spaces between."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: tuple[int, ...] | None, dialect: sa.Dialect) -> str:
        return " ".join(map(str, value or ()))

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> tuple[int, ...]:
        return tuple(map(int, (value or "").split()))


# SQLite's integers all have 64 bits, and it counts rows only in a column of this name.
_LONG = BigInteger().with_variant(Integer, "sqlite")


def _required(name: str, kind: Any, *, key: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, primary_key=key, autoincrement=False)


def _serial() -> sa.Column[Any]:
    return sa.Column("id", _LONG, primary_key=True)


def _one_of(choices: type[StrEnum]) -> sa.Enum:
    return sa.Enum(choices, native_enum=False, length=16, values_callable=lambda _: [*map(str, choices)])


def columns_for(record: Any, table: sa.FromClause) -> list[Any]:
    """A table's columns in the order of a dataclass's fields."""
    return [table.c[field.name] for field in fields(record)]


metadata = sa.MetaData()

players = Table(
    "players",
    metadata,
    _required("id", BigInteger, key=True),
    _required("autoplay", Boolean),
    _required("private", Boolean),
    _required("display", _one_of(Display)),
    _required("variant", VariantKey),
    sa.Column("current_game", BigInteger),
    sa.Column("last_daily", Date),
    _required("daily_streak", Integer),
    _required("best_daily_streak", Integer),
    _required("pings", Boolean),
    _required("level", _one_of(Level)),
    _required("tips", Boolean),
    _required("tips_seen", Integer),
    _required("language", Text),
    _required("zone", Text),
    sa.Column("shared_game", BigInteger),
)

# The names that Discord last gave for each person in a server, or in a chat outside any.
nicknames = Table(
    "nicknames",
    metadata,
    _required("place_id", BigInteger, key=True),
    _required("player_id", BigInteger, key=True),
    _required("name", Text),
    _required("handle", Text),
    _required("likeness", Text),
    Index("namesakes", "place_id", "likeness"),
    Index("nicknames_by_player", "player_id"),
)

# Ids of games and contests are never used again, because old buttons hold them.
games = Table(
    "games",
    metadata,
    _serial(),
    sa.Column("player_id", BigInteger),  # null for a shared game, and negative once its player is forgotten
    _required("player_name", Text),
    _required("variant", VariantKey),
    _required("seed", Seed),
    _required("played_at", BigInteger),
    _required("proven", Boolean),
    sa.Column("contest_id", BigInteger),
    _required("revision", _LONG),
    _required("state", _one_of(GameState)),
    _required("peeks", Integer),
    _required("hints", Integer),
    _required("analyses", Integer),
    _required("hinted_revision", _LONG),
    _required("best_home", Integer),
    _required("best_down", Integer),
    _required("best_moves", Integer),
    sa.Column("place", Integer),
    sa.Column("channel_id", BigInteger),
    sa.Column("message_id", BigInteger),
    _required("done", Text),
    _required("undone", Text),
    _required("best_log", Text),
    _required("origin", _one_of(Origin)),
    _required("credit", _one_of(Credit)),
    _required("help_elsewhere", Integer),
    _required("late_help", Integer),
    _required("listing", Boolean),
    _required("kept_private", Boolean),
    sa.Column("level", _one_of(Level)),
    sa.Column("setup", Text, nullable=False, key="start_log"),
    _required("guide", Text),
    _required("guided", Boolean),
    _required("dead_from", Integer),
    _required("par", Integer),
    _required("streak", Integer),
    _required("secret_until", BigInteger),
    _required("came_from", Integer),
    _required("handle", Text),
    _required("posted_as", Text),
    _required("hinted_at", Ids),
    sa.Column("past_day", Date),
    sa.Column("guild_id", BigInteger),
    Index("games_by_seed", "seed"),
    Index("games_by_deal", "player_id", "seed"),
    Index("one_attempt", "player_id", "contest_id", unique=True),
    Index("games_by_contest", "contest_id"),
    sqlite_autoincrement=True,
)

contests = Table(
    "contests",
    metadata,
    _serial(),
    _required("kind", _one_of(ContestKind)),
    _required("variant", VariantKey),
    _required("seed", Seed),
    sa.Column("setup", Text, nullable=False, key="start_log"),
    sa.Column("level", _one_of(Level)),
    _required("par", Integer),
    _required("secret", Boolean),
    _required("deadline", BigInteger),
    _required("rules", _one_of(Rules)),
    _required("strict", Boolean),
    _required("state", _one_of(ContestState)),
    sa.Column("bot_log", Text),
    sa.Column("counted_to", BigInteger),
    sa.Column("day", Date),
    _required("zone", Text),
    sa.Column("challenge_id", BigInteger),
    Index("contests_to_count", "counted_to"),
    Index("one_daily", "day", "zone", "variant", "kind", unique=True),
    Index("contests_by_deadline", "state", "deadline"),
    Index("contests_by_challenge", "challenge_id"),
    sqlite_autoincrement=True,
)

# A party's id is null, and their name empty, once they have asked to be forgotten.
challenges = Table(
    "challenges",
    metadata,
    _required("id", BigInteger, key=True),
    sa.Column("challenger_id", BigInteger),
    _required("challenger_name", Text),
    sa.Column("friend_id", BigInteger),
    _required("friend_name", Text),
    _required("against_bot", Boolean),
    sa.Column("guild_id", BigInteger),
    sa.Column("channel_id", BigInteger),
    sa.Column("message_id", BigInteger),
    _required("language", Text),
    _required("can_post", Boolean),
    _required("version", Integer),
    _required("days", Integer),
    _required("deal_ids", Ids),
    _required("has_target_score", Boolean),
    _required("is_beaten", Boolean),
    _required("invitation_pings", Boolean),
    _required("friend_can_view", Boolean),
    _required("record", Ids),
    sa.Column("rematch_of", BigInteger),
    _required("rematched", Boolean),
    Index("challenges_by_challenger", "challenger_id"),
    Index("challenges_by_friend", "friend_id"),
)

shared_tables = Table(
    "shared_tables",
    metadata,
    _required("game_id", BigInteger, key=True),
    _required("channel_id", BigInteger),
    _required("mode", _one_of(Together)),
    _required("secret", Boolean),
    _required("language", Text),
    _required("is_reachable", Boolean),
    sa.Column("guild_id", BigInteger),
    _required("dealer", BigInteger),
    sa.Column("hands", Ids, nullable=False, key="authors"),
    _required("run_from", Integer),
    _required("last_by", BigInteger),
    _required("caretaker", BigInteger),
    _required("for_help", Boolean),
    _required("is_replaced", Boolean),
    Index("shared_by_channel", "channel_id", "game_id"),
    Index("shared_by_server", "guild_id"),
)

participants = Table(
    "movers",
    metadata,
    _serial(),
    _required("game_id", BigInteger),
    _required("player_id", BigInteger),
    _required("name", Text),
    _required("handle", Text),
    _required("has_moved", Boolean),
    _required("seen_revision", _LONG),
    _required("seen_at", BigInteger),
    Index("one_mover", "game_id", "player_id", unique=True),
    Index("movers_by_player", "player_id"),
    sqlite_autoincrement=True,
)

# The servers in which a player opened a daily. `merit` is their ranking as one number, once they have moved.
# `stars` are those that the attempt has given in that server's league.
daily_entries = Table(
    "seats",
    metadata,
    _required("guild_id", BigInteger, key=True),
    _required("contest_id", BigInteger, key=True),
    _required("player_id", BigInteger, key=True),
    _required("name", Text),
    sa.Column("merit", BigInteger),
    _required("stars", Integer),
    Index("seats_by_player", "player_id"),
    Index("seats_in_order", "guild_id", "contest_id", "merit", "player_id"),
)

blocks = Table(
    "blocks",
    metadata,
    _required("player_id", BigInteger, key=True),
    _required("blocked", Text, key=True),
    _required("name", Text),
)

# The inbox: news of a challenge that a player has been neither pinged with nor shown.
inbox = Table(
    "notices",
    metadata,
    _required("player_id", BigInteger, key=True),
    _required("contest_id", BigInteger, key=True),
)

careers = Table(
    "careers",
    metadata,
    _required("player_id", BigInteger, key=True),
    _required("variant", VariantKey, key=True),
    _required("games", Integer),
    _required("wins", Integer),
    _required("helped_wins", Integer),
    _required("streak", Integer),
    _required("best_streak", Integer),
    _required("best_home", Integer),
    sa.Column("fewest_moves", Integer),
)

BOARD_ORDER = ("hard_wins", "medium_wins", "wins", "hard_helped", "helped_wins", "best_home")
TALLY_KEY = ("player_id", "guild_id", "period", "variant")

tallies = Table(
    "tallies",
    metadata,
    _serial(),
    _required("player_id", BigInteger),
    _required("guild_id", BigInteger),
    _required("period", Text),
    sa.Column("variant", VariantKey),  # null for version 1's totals, which were of both
    _required("name", Text),
    _required("wins", Integer),
    _required("helped_wins", Integer),
    _required("best_home", Integer),
    _required("hard_wins", Integer),
    _required("medium_wins", Integer),
    _required("hard_helped", Integer),
    Index("one_tally", *TALLY_KEY, unique=True),
    Index("tallies_in_order", "guild_id", "period", "variant", *BOARD_ORDER, "player_id"),
)

short_careers = Table(
    "short_careers",
    metadata,
    _required("player_id", BigInteger, key=True),
    _required("level", _one_of(Level), key=True),
    _required("played", Integer),
    _required("won", Integer),
    _required("helped", Integer),
)

winning_lines = Table(
    "winning_lines",
    metadata,
    _required("game_id", BigInteger, key=True),
    _required("revision", _LONG),
    _required("start", Integer),
    _required("log", Text),
    _required("played", Text),
    _required("verdict", Text),
    sa.Column("first_lost", Integer),
    _required("looked_harder", Boolean),
)

ready_deals = Table(
    "ready_deals",
    metadata,
    _serial(),
    _required("variant", VariantKey),
    _required("secret", Boolean),
    _required("seed", Seed),
    sa.Column("level", _one_of(Level)),
    sa.Column("setup", Text, nullable=False, key="start_log"),
    sa.Column("day", Date),  # of the daily for which it is set aside
    _required("short", Boolean),
)

# The copies that the bot made unasked, and when it first saw each by Discord's clock.
seen_copies = Table(
    "seen_copies",
    metadata,
    _required("name", Text, key=True),
    _required("seen_at", BigInteger),
)

server_days = Table(
    "server_days",
    metadata,
    _required("guild_id", BigInteger, key=True),
    _required("day", Date, key=True),
    _required("played", Boolean),
    _required("final", Boolean),
    _required("streak", Integer),
    sa.Column("channel_id", BigInteger),
    sa.Column("message_id", BigInteger),
    _required("edited_at", BigInteger),
    _required("refused", Boolean),
    _required("zone", Text),
    _required("variant", VariantKey),
    _required("final_at", BigInteger),
    Index("server_days_to_settle", "final", "final_at"),
)

# `days` holds the stars of each day from Monday on: `stars` are the best five, and `spare` the other two.
# `was_ranked` is null until the week is crowned, and then says for good whether the line is in its standings.
league = Table(
    "league",
    metadata,
    _required("player_id", BigInteger, key=True),
    _required("guild_id", BigInteger, key=True),
    _required("week", Date, key=True),
    _required("name", Text),
    _required("days", Ids),
    _required("stars", Integer),
    _required("spare", Integer),
    sa.Column("was_ranked", Boolean),
    Index("league_in_order", "guild_id", "week", "stars", "spare", "player_id"),
)

titles = Table(
    "titles",
    metadata,
    _required("player_id", BigInteger, key=True),
    _required("guild_id", BigInteger, key=True),
    _required("week", Date, key=True),
)

# Those whom a server's daily posts mention. `day` is the last on which they asked for it, or played there.
reminders = Table(
    "reminders",
    metadata,
    _required("guild_id", BigInteger, key=True),
    _required("player_id", BigInteger, key=True),
    _required("day", Date),
    Index("reminders_by_player", "player_id"),
)

servers = Table(
    "servers",
    metadata,
    _required("guild_id", BigInteger, key=True),
    _required("public_channels", Ids),
    _required("hour", Integer),
    sa.Column("only_variant", VariantKey),
    sa.Column("role_id", BigInteger),
    sa.Column("failed_on", Date),
    _required("failure", Integer),
    _required("language", Text),
    _required("locale", Text),
    _required("poster_language", Text),
    _required("zone", Text),
    _required("league_variant", VariantKey),
    sa.Column("held_day", Date),
    _required("held_zone", Text),
    _required("held_variant", VariantKey),
    sa.Column("post_at", BigInteger),  # no daily post is due before this
    _required("settled", Integer),
    sa.Column("daily_channel_id", BigInteger),
    sa.Column("posted_on", Date),
)

# Those whom a server's managers have taken off its boards. Someone who is forgotten is there by an alias.
exclusions = Table(
    "benched",
    metadata,
    _required("guild_id", BigInteger, key=True),
    _required("player_id", BigInteger, key=True),
    _required("name", Text),
)

activity = Table(
    "activity",
    metadata,
    _required("guild_id", BigInteger, key=True),
    _required("week", Date, key=True),
    _required("player_id", BigInteger, key=True),
    _required("games", Integer),
)

outbox = Table(
    "errands",
    metadata,
    _required("name", Text, key=True),
    _required("task", _one_of(Task)),
    _required("arose", BigInteger),
    _required("due", BigInteger),
    sa.Column("contest_id", BigInteger),
    sa.Column("guild_id", BigInteger),
    sa.Column("day", Date),
    sa.Column("channel_id", BigInteger),
    _required("tries", Integer),
    _required("version", Integer),
    sa.Column("game_id", BigInteger),
    Index("errands_by_time", "due"),
    Index("errands_by_contest", "contest_id"),
)

# Work that only one process may do at a time, and whatever else may happen only once in a while.
leases = Table(
    "claims",
    metadata,
    _required("name", Text, key=True),
    _required("expires", BigInteger),
)

synced_commands = Table(
    "synced_commands",
    metadata,
    _required("application_id", BigInteger, key=True),
    _required("digest", Text),
)


# Its one row has the key of the hashes that recognise a forgotten player, and when play was last possible.
installation = Table(
    "installation",
    metadata,
    _required("id", Integer, key=True),
    sa.Column("hash_key", Text),
    sa.Column("served_until", BigInteger),
)

outages = Table(
    "outages",
    metadata,
    _required("began", BigInteger, key=True),
    _required("ended", BigInteger),
)
