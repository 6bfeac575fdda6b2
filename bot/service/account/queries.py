"""Takes a player out of contests, in as many statements for five years of them as for one."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from bot.db.database import Connection
from bot.db.schema import challenges, contests, daily_entries, exclusions, games, winning_lines
from bot.model.contest import ContestKind
from bot.model.game import GameState
from bot.service.contests.queries import IS_OPEN
from bot.service.games.queries import HAS_MOVED


class Entry(NamedTuple):
    """One attempt of a player who is leaving."""

    game_id: int
    contest_id: int
    whole_id: int  # the same for all the deals of a match
    is_live: bool
    is_needed: bool  # another's place rests on it


async def lock_entries(connection: Connection, player_id: int, challenge_id: int | None) -> list[Entry]:
    """At this challenge, or else at every contest."""
    is_off = sa.exists().where(
        exclusions.c.guild_id == daily_entries.c.guild_id, exclusions.c.player_id == player_id
    )
    is_ranked = sa.exists().where(
        daily_entries.c.player_id == player_id, daily_entries.c.contest_id == contests.c.id, ~is_off
    )
    is_needed = HAS_MOVED & sa.case((contests.c.day.is_(None), _has_others(player_id)), else_=is_ranked)
    whole_id = sa.func.coalesce(contests.c.challenge_id, contests.c.id)
    query = (
        sa.select(games.c.id, contests.c.id, whole_id, IS_OPEN, is_needed)
        .join_from(games, contests, contests.c.id == games.c.contest_id)
        .outerjoin(challenges, challenges.c.id == contests.c.challenge_id)
        .where(games.c.player_id == player_id, _is_of(challenge_id))
    )
    return [Entry(*row) for row in await connection.execute(query.with_for_update(of=games))]


async def anonymise(connection: Connection, player_id: int, entries: Sequence[Entry]) -> None:
    """Keep these attempts with no name, and with a negative id that means nobody."""
    if not entries:
        return
    # All their attempts at one match get the same id, so that they stay one entrant.
    nobody = {entry.whole_id: -entry.game_id for entry in entries}
    rows = [
        {"nobody": nobody[each.whole_id], "contest": each.contest_id, "game": each.game_id}
        for each in entries
    ]
    new_id = sa.bindparam("nobody", type_=sa.BigInteger)
    ended = sa.case((games.c.state == GameState.OPEN, GameState.RESIGNED.value), else_=games.c.state)
    attempt = games.update().where(games.c.id == sa.bindparam("game"))
    nameless = {"player_id": new_id, "player_name": "", "handle": "", "played_at": 0}
    await connection.execute(attempt.values(**nameless, state=ended, revision=games.c.revision + 1), rows)
    await connection.execute(
        winning_lines.delete().where(winning_lines.c.game_id == sa.bindparam("game")), rows
    )
    # Where they are off the boards, their entry is left to be deleted.
    is_on = ~sa.exists().where(
        exclusions.c.guild_id == daily_entries.c.guild_id, exclusions.c.player_id == player_id
    )
    entry_rows = daily_entries.update().where(
        daily_entries.c.player_id == player_id, daily_entries.c.contest_id == sa.bindparam("contest"), is_on
    )
    await connection.execute(entry_rows.values(player_id=new_id, name=""), rows)


async def drop_entries(connection: Connection, entries: Sequence[Entry]) -> None:
    if rows := [{"game": entry.game_id} for entry in entries]:
        await connection.execute(
            winning_lines.delete().where(winning_lines.c.game_id == sa.bindparam("game")), rows
        )
        await connection.execute(games.delete().where(games.c.id == sa.bindparam("game")), rows)


async def drop_deserted(connection: Connection, player_id: int, challenge_id: int | None) -> None:
    """Where this player is the last person in a challenge, no nameless attempt is needed any more."""
    is_party = (challenges.c.challenger_id == player_id) | (challenges.c.friend_id == player_id)
    entered = sa.select(games.c.contest_id).where(games.c.player_id == player_id).correlate(None)
    deserted = (
        sa.select(contests.c.id)
        .join(challenges, challenges.c.id == contests.c.challenge_id)
        .where(is_party | challenges.c.id.in_(entered), _is_of(challenge_id), ~_has_others(player_id))
    )
    await connection.execute(games.delete().where(games.c.player_id < 0, games.c.contest_id.in_(deserted)))


async def erase_as_a_party(connection: Connection, player_id: int, challenge_id: int | None) -> None:
    these = (
        challenges.update().where(challenges.c.id == challenge_id) if challenge_id else challenges.update()
    )
    await connection.execute(
        these.filter_by(challenger_id=player_id).values(challenger_id=None, challenger_name="")
    )
    await connection.execute(these.filter_by(friend_id=player_id).values(friend_id=None, friend_name=""))


def _is_of(challenge_id: int | None) -> sa.ColumnElement[bool]:
    return contests.c.challenge_id == challenge_id if challenge_id else sa.true()


def _has_others(player_id: int) -> sa.ColumnElement[bool]:
    """Whether any other person has entered a challenge, or is a party to it as a duel."""
    other = games.alias()
    is_bot = challenges.c.against_bot & (other.c.player_id == challenges.c.friend_id)
    has_entered = sa.exists().where(
        other.c.contest_id == challenges.c.id, other.c.player_id > 0, other.c.player_id != player_id, ~is_bot
    )
    is_a_duel_of_two = (contests.c.kind == ContestKind.DUEL) & ~challenges.c.against_bot
    has_a_rival = challenges.c.challenger_id.is_not(None) & challenges.c.friend_id.is_not(None)
    return has_entered.correlate(challenges) | (is_a_duel_of_two & has_a_rival)
