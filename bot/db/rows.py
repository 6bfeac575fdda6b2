"""How games, contests and challenges lie in their rows."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import sqlalchemy as sa

from bot.db.schema import challenges, contests, games, shared_tables
from bot.model.challenge import Challenge, Post
from bot.model.contest import ChallengeDeal, Contest, ContestKind, DailyDay
from bot.model.game import Assists, Attempt, Best, CoachState, Deal, Shown, StoredGame
from bot.model.parties import Anyone, Bot, Channel, Erased, Person
from bot.model.server import UTC

_PLAIN = (
    "played_at",
    "origin",
    "done",
    "undone",
    "came_from",
    "revision",
    "state",
    "credit",
    "secret_until",
    "past_day",
)
_BEST = ("best_home", "best_down", "best_moves", "best_log")
_ASSISTS = ("peeks", "hints", "analyses", "help_elsewhere", "late_help")
_GAME_PARTS = (Deal._fields, _PLAIN, _BEST, _ASSISTS, CoachState._fields, Shown._fields, Attempt._fields)
_SHARED_IN = sa.case(
    (
        games.c.player_id.is_(None),
        sa.select(shared_tables.c.channel_id)
        .where(shared_tables.c.game_id == games.c.id)
        .correlate(games)
        .scalar_subquery(),
    )
).label("shared_in")
_CONTEST_PLAIN = ("kind", "secret", "deadline", "rules", "strict", "state", "bot_log", "counted_to")
_CHALLENGE_PLAIN = (
    *("days", "deal_ids", "has_target_score", "is_beaten", "invitation_pings", "friend_can_view"),
    *("record", "rematch_of", "rematched"),
)

GAME: list[Any] = [
    *games.c["id", "player_id", "player_name", "handle"],
    _SHARED_IN,
    *(games.c[name] for part in _GAME_PARTS for name in part),
]
CONTEST: list[Any] = [
    *contests.c["id", "day", "zone", "challenge_id", "variant", "seed", "start_log", "level", "par"],
    *contests.c[_CONTEST_PLAIN],
]
CHALLENGE: list[Any] = [
    *challenges.c["id", "challenger_id", "challenger_name", "friend_id", "friend_name", "against_bot"],
    *challenges.c[Post._fields],
    *challenges.c[_CHALLENGE_PLAIN],
]


def read_game(row: Sequence[Any]) -> StoredGame:
    values = iter(row)
    id_, player_id, name, handle, shared_in = islice(values, 5)
    deal, plain, best, assists, coach, shown, attempt = ([*islice(values, len(part))] for part in _GAME_PARTS)
    owner: Person | Channel | Erased
    if shared_in:
        owner = Channel(shared_in)
    elif player_id < 0:
        owner = Erased(player_id)
    else:
        owner = Person(player_id, name, handle)
    return StoredGame(
        id_,
        owner,
        Deal(*deal),
        **dict(zip(_PLAIN, plain, strict=True)),
        best=Best(*best),
        assists=Assists(*assists),
        coach=CoachState(*coach),
        shown=Shown(*shown),
        attempt=Attempt(*attempt) if attempt[0] else None,
    )


def game_values(stored: StoredGame) -> dict[str, Any]:
    return {
        "player_id": None if stored.shared_in else stored.player_id,
        "player_name": stored.owner.name,
        "handle": stored.handle,
        "posted_as": "",
        **stored.deal._asdict(),
        **{name: getattr(stored, name) for name in _PLAIN},
        **dict(zip(_BEST, stored.best, strict=True)),
        **dict(zip(_ASSISTS, stored.assists, strict=True)),
        **stored.coach._asdict(),
        **stored.shown._asdict(),
        **(stored.attempt._asdict() if stored.attempt else {"streak": 0}),
    }


def read_contest(row: Sequence[Any]) -> Contest:
    id_, day, zone, challenge_id, variant, seed, start_log, level, par, kind, secret, *rest = row
    host = DailyDay(day, zone) if day else ChallengeDeal(challenge_id)
    # Only a deal that the bot chose is secret, and it proves each of those.
    return Contest(id_, host, Deal(variant, seed, start_log, level, secret, par), kind, secret, *rest)


def contest_values(contest: Contest) -> dict[str, Any]:
    return {
        "zone": UTC,
        **contest.host._asdict(),
        **{name: getattr(contest.deal, name) for name in ("variant", "seed", "start_log", "level", "par")},
        **{name: getattr(contest, name) for name in _CONTEST_PLAIN},
    }


def read_challenge(row: Sequence[Any], contest: Contest) -> Challenge:
    id_, challenger_id, challenger_name, friend_id, friend_name, against_bot, *rest = row
    challenger = Person(challenger_id, challenger_name) if challenger_id else Erased()
    opponent: Person | Bot | Anyone | Erased
    if contest.kind == ContestKind.OPEN:
        opponent = Anyone()
    elif not friend_id:
        opponent = Erased()
    elif against_bot:
        opponent = Bot(friend_id, friend_name)
    else:
        opponent = Person(friend_id, friend_name)
    split = len(Post._fields)
    return Challenge(id_, contest, challenger, opponent, Post(*rest[:split]), *rest[split:])


def challenge_values(challenge: Challenge) -> dict[str, Any]:
    return {
        "id": challenge.id,
        "challenger_id": challenge.challenger.id or None,
        "challenger_name": challenge.challenger.name,
        "friend_id": challenge.opponent.id or None,
        "friend_name": challenge.opponent.name,
        "against_bot": isinstance(challenge.opponent, Bot),
        **challenge.post._asdict(),
        **{name: getattr(challenge, name) for name in _CHALLENGE_PLAIN},
    }
