"""Serves /healthz and /metrics to the host."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot import metrics
from bot.chat.app.client import Client
from bot.errors import SetupError, StorageError
from bot.service.deals.stock import DEAL_KINDS
from bot.settings import Settings


@asynccontextmanager
async def serving_health(client: Client, settings: Settings) -> AsyncIterator[None]:
    """It does nothing unless a port is set."""

    async def health(_: web.Request) -> web.Response:
        if not client.connected_shards or len(client.connected_shards) < len(
            client.shard_ids or range(client.shard_count or 1)
        ):
            return web.Response(status=HTTPStatus.SERVICE_UNAVAILABLE, text="not every shard is connected\n")
        try:
            overdue = await client.services.outbox.overdue()
        except StorageError as error:
            return web.Response(status=HTTPStatus.SERVICE_UNAVAILABLE, text=f"{error.cause}\n")
        # A backlog that is draining is no reason for a restart.
        if overdue and client.rate_limit.is_held_up:
            return web.Response(
                status=HTTPStatus.SERVICE_UNAVAILABLE, text=f"held up; overdue errands: {overdue}\n"
            )
        return web.Response(text=f"ok; overdue errands: {overdue}\n" if overdue else "ok\n")

    async def figures(_: web.Request) -> web.Response:
        await _read_gauges(client)
        return web.Response(
            body=generate_latest(metrics.REGISTRY), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    application = web.Application()
    application.add_routes([web.get("/healthz", health), web.get("/metrics", figures)])
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    try:
        if settings.metrics_port:
            await _listen(runner, settings.metrics_address, settings.metrics_port)
        yield
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, address: str, port: int) -> None:
    try:
        await web.TCPSite(runner, address, port).start()
    except OSError as error:
        raise SetupError(
            f"Cannot serve metrics: {error.strerror}. Check METRICS_PORT and METRICS_ADDRESS."
        ) from None


async def _read_gauges(client: Client) -> None:
    services = client.services
    context = client.services.context
    metrics.SHARDS_CONNECTED.set(len(client.connected_shards))
    metrics.QUEUE_DEPTH.labels("interactions").set(client.dispatcher.locks.in_hand)
    metrics.QUEUE_DEPTH.labels("hints").set(context.hint_workers.jobs)
    metrics.QUEUE_DEPTH.labels("solver").set(context.slow_workers.jobs)
    # The rest matters most when the database is down, and /healthz says that it is.
    with suppress(StorageError):
        metrics.UNDELIVERED.set(await services.outbox.undelivered())
        metrics.OVERDUE.set(await services.outbox.overdue())
        stock = await services.deals.in_stock()
        totals = Counter[tuple[str, str]]()
        for deal_kind in DEAL_KINDS:
            totals[deal_kind.variant.key, str(deal_kind.level)] += stock[deal_kind]
        for labels, deals in totals.items():
            metrics.DEALS_IN_STOCK.labels(*labels).set(deals)
