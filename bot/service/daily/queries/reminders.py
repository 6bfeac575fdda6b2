"""Those who have asked a server's daily posts to mention them."""

from datetime import date, timedelta

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import players, reminders
from bot.model.daily import REMINDED_DAYS
from bot.service.servers.queries import is_on_boards


async def asking(connection: Connection, guild_id: int, day: date) -> list[int]:
    return [*await connection.scalars(sa.select(reminders.c.player_id).where(*_standing(guild_id, day)))]


async def to_mention(connection: Connection, guild_id: int, day: date) -> list[int]:
    query = (
        sa.select(players.c.id)
        .join_from(reminders, players, players.c.id == reminders.c.player_id)
        .where(*_standing(guild_id, day), players.c.pings, is_on_boards(players.c.id, guild_id))
    )
    return [*await connection.scalars(query.order_by(players.c.id))]


async def add(connection: Connection, guild_id: int, player_id: int, day: date) -> None:
    insert = upsert(connection, reminders).values(guild_id=guild_id, player_id=player_id, day=day)
    await connection.execute(insert.on_conflict_do_nothing())


async def drop(connection: Connection, guild_id: int, player_id: int) -> None:
    await connection.execute(reminders.delete().filter_by(guild_id=guild_id, player_id=player_id))


async def drop_lapsed(connection: Connection, guild_id: int, day: date) -> None:
    here, is_recent = _standing(guild_id, day)
    await connection.execute(reminders.delete().where(here, ~is_recent))


async def renew(connection: Connection, guild_id: int, player_id: int, day: date) -> None:
    """For someone who has played on this day. A reminder that has lapsed stays so."""
    own = reminders.update().where(*_standing(guild_id, day), reminders.c.player_id == player_id)
    await connection.execute(own.where(reminders.c.day < day).values(day=day))


async def servers_of(connection: Connection, player_id: int) -> set[int]:
    return set(await connection.scalars(sa.select(reminders.c.guild_id).filter_by(player_id=player_id)))


def _standing(guild_id: int, day: date) -> tuple[sa.ColumnElement[bool], sa.ColumnElement[bool]]:
    return reminders.c.guild_id == guild_id, reminders.c.day >= day - timedelta(REMINDED_DAYS)
