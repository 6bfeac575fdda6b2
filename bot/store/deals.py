"""Deals proven winnable that wait to be dealt."""

import sqlalchemy as sa

from bot.store.database import Connection
from bot.store.schema import ready_deals
from engine.variants import Variant


async def add(connection: Connection, variant: Variant, secret: bool, seed: int) -> None:
    await connection.execute(ready_deals.insert().values(variant=variant, secret=secret, seed=seed))


async def take(connection: Connection, variant: Variant, secret: bool) -> int | None:
    deal = ready_deals.c
    oldest = (
        sa.select(deal.id).where(deal.variant == variant, deal.secret == secret).order_by(deal.id).limit(1)
    )
    taken = deal.id == oldest.with_for_update(skip_locked=True).scalar_subquery()
    seed: int | None = await connection.scalar(ready_deals.delete().where(taken).returning(deal.seed))
    return seed


async def counts(connection: Connection) -> dict[tuple[Variant, bool], int]:
    kind = ready_deals.c["variant", "secret"]
    rows = await connection.execute(sa.select(*kind, sa.func.count()).group_by(*kind))
    return {(row.variant, row.secret): row[-1] for row in rows}
