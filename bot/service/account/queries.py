"""Takes a player out of contests, in as many statements for five years of them as for one."""

from collections.abc import Sequence

import sqlalchemy as sa

from bot.db.database import Connection
from bot.db.schema import benched, contests, games, seats, winning_lines
from bot.model.contest import ContestKind
from bot.model.game import GameState
from bot.service.games.queries import HAS_MOVED

_CARD = sa.func.coalesce(contests.c.match_id, contests.c.id)
_NOBODY = sa.bindparam("nobody", type_=sa.BigInteger)
_CONTEST = sa.bindparam("contest", type_=sa.BigInteger)


async def leave(connection: Connection, player_id: int, contest_ids: Sequence[int] = ()) -> bool:
    """Of these contests, or else of all. True if they had an attempt.

    An attempt on which another's place rests stays, with no name and with a negative id that means nobody.
    """
    these = contests.c.id.in_(contest_ids) if contest_ids else sa.true()
    own = games.c.player_id == player_id
    joined = sa.select(games.c.id).join(contests, contests.c.id == games.c.contest_id).where(own, these)
    is_party = (contests.c.challenger_id == player_id) | (contests.c.friend_id == player_id)
    entered = contests.c.id.in_(sa.select(games.c.contest_id).where(own).correlate(None))
    deserted = sa.select(contests.c.id).where(
        is_party | entered, these, contests.c.day.is_(None), ~_has_others(player_id)
    )
    is_off = sa.exists().where(benched.c.guild_id == seats.c.guild_id, benched.c.player_id == player_id)
    seated = (seats.c.player_id == player_id, *([seats.c.contest_id.in_(contest_ids)] if contest_ids else []))
    is_ranked = sa.exists().where(*seated, seats.c.contest_id == contests.c.id).correlate(contests)
    is_needed = HAS_MOVED & sa.case((contests.c.day.is_(None), _has_others(player_id)), else_=is_ranked)

    await connection.execute(
        games.update().where(games.c.id.in_(joined.correlate(None))).values(revision=games.c.revision + 1)
    )
    await connection.execute(seats.delete().where(*seated, is_off))
    attempts = (await connection.execute(joined.add_columns(contests.c.id, _CARD, is_needed))).all()
    # All their attempts at one match get the same id, so that they stay one entrant.
    nobody = {card: -game for game, _, card, _ in attempts}
    await connection.execute(winning_lines.delete().where(winning_lines.c.game_id.in_(joined)))
    await connection.execute(games.delete().where(games.c.player_id < 0, games.c.contest_id.in_(deserted)))
    if kept := [
        {"nobody": nobody[card], "contest": contest} for _, contest, card, needed in attempts if needed
    ]:
        state = sa.case((games.c.state == GameState.OPEN, GameState.RESIGNED.value), else_=games.c.state)
        nameless = games.update().values(
            player_id=_NOBODY, player_name="", handle="", state=state, played_at=0
        )
        await connection.execute(nameless.where(own, games.c.contest_id == _CONTEST), kept)
        unnamed = seats.update().values(player_id=_NOBODY, name="")
        await connection.execute(unnamed.where(seated[0], seats.c.contest_id == _CONTEST), kept)
    await connection.execute(games.delete().where(games.c.id.in_(joined.correlate(None))))
    await connection.execute(seats.delete().where(*seated))
    for id_, name in ((contests.c.challenger_id, "challenger_name"), (contests.c.friend_id, "friend_name")):
        await connection.execute(
            contests.update().where(id_ == player_id, these).values({id_.name: None, name: ""})
        )
    return bool(attempts)


def _has_others(player_id: int) -> sa.ColumnElement[bool]:
    """Whether any other person has entered a contest, or is a party to it as a duel."""
    other = games.alias()
    is_bot = contests.c.against_bot & (other.c.player_id == contests.c.friend_id)
    entered = sa.exists().where(
        other.c.contest_id == _CARD, other.c.player_id > 0, other.c.player_id != player_id, ~is_bot
    )
    parties = (
        sa.func.coalesce(id_, player_id) != player_id for id_ in contests.c["challenger_id", "friend_id"]
    )
    is_duel = (contests.c.kind == ContestKind.DUEL) & ~contests.c.against_bot
    return entered.correlate(contests) | (is_duel & sa.or_(*parties))
