"""Deals proven winnable that wait to be dealt."""

from collections import Counter
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from bot.db.database import Connection
from bot.db.schema import contests, ready_deals
from bot.model.contest import ContestKind
from bot.model.game import Deal
from engine.coach.levels import Level
from engine.variants import Variant


class DealKind(NamedTuple):
    """One kind of deal in stock."""

    variant: Variant
    level: Level | None
    secret: bool
    short: bool = False  # a puzzle that will do for a daily


async def put(connection: Connection, deal_kind: DealKind, deal: Deal, day: date | None = None) -> None:
    """With a day, it is set aside for that daily."""
    values = {**deal_kind._asdict(), "seed": deal.seed, "start_log": deal.start_log, "day": day}
    await connection.execute(ready_deals.insert().values(values))


async def take_from(connection: Connection, deal_kind: DealKind, day: date | None) -> Deal | None:
    taken = (
        ready_deals.delete()
        .where(_oldest(deal_kind, day))
        .returning(*ready_deals.c["seed", "start_log", "level"])
    )
    row = (await connection.execute(taken)).first()
    return Deal(deal_kind.variant, *row)._replace(proven=True) if row else None


async def set_aside(connection: Connection, deal_kind: DealKind, day: date) -> bool:
    """False if there is none."""
    return (
        await connection.execute(ready_deals.update().where(_oldest(deal_kind, None)).values(day=day))
    ).rowcount == 1


async def in_stock(connection: Connection) -> Counter[DealKind]:
    kind = ready_deals.c[DealKind._fields]
    query = sa.select(*kind, sa.func.count()).where(ready_deals.c.day.is_(None)).group_by(*kind)
    return Counter({DealKind(*deal_kind): number for *deal_kind, number in await connection.execute(query)})


async def set_aside_counts(connection: Connection) -> Counter[tuple[DealKind, date]]:
    kind = ready_deals.c[(*DealKind._fields, "day")]
    query = sa.select(*kind, sa.func.count()).where(ready_deals.c.day.is_not(None)).group_by(*kind)
    return Counter(
        {(DealKind(*deal_kind), day): number for *deal_kind, day, number in await connection.execute(query)}
    )


def _oldest(deal_kind: DealKind, day: date | None) -> sa.ColumnElement[bool]:
    on_it = (ready_deals.c[name] == value for name, value in {**deal_kind._asdict(), "day": day}.items())
    oldest = sa.select(ready_deals.c.id).where(*on_it).order_by(ready_deals.c.id).limit(1)
    return ready_deals.c.id == oldest.with_for_update(skip_locked=True).scalar_subquery()


async def dailies_since(connection: Connection, day: date) -> set[tuple[date, str, Variant, bool]]:
    """The day, the zone, the variant and whether it is a puzzle, of each daily from this day on."""
    query = sa.select(*contests.c["day", "zone", "variant", "kind"]).where(contests.c.day >= day)
    return {(*row[:3], row.kind == ContestKind.PUZZLE) for row in await connection.execute(query)}
