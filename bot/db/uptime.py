"""When the bot could last be played, and the times in which it could not."""

import sqlalchemy as sa

from bot.db.database import Connection, upsert
from bot.db.schema import installation, outages
from bot.model.outage import Outage


async def lock_served_until(connection: Connection) -> int | None:
    """None before the first start."""
    moment: int | None = await connection.scalar(sa.select(installation.c.served_until).with_for_update())
    return moment


async def note_served(connection: Connection, now: float) -> None:
    served = {"served_until": int(now)}
    insert = upsert(connection, installation).values(id=1, **served)
    await connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=served))


async def add_outage(connection: Connection, outage: Outage) -> None:
    await connection.execute(outages.insert().values(outage._asdict()))


async def was_down(connection: Connection, moment: int) -> bool:
    during = sa.exists().where(outages.c.began < moment, outages.c.ended >= moment)
    return bool(await connection.scalar(sa.select(during)))


async def long_outages(connection: Connection) -> list[Outage]:
    """Those that can hold a whole day, the shortest of which has 23 hours."""
    query = outages.select().where(outages.c.ended - outages.c.began >= 23 * 3600)
    return [Outage(*row) for row in await connection.execute(query)]
