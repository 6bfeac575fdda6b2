"""What one worker needs to make a day's dailies for many zones, and what that leaves on the shelves."""

import argparse
import asyncio
import tempfile
from datetime import UTC, datetime
from zoneinfo import available_timezones

import psutil

from bot.db.database import Database
from bot.model.game import Deal
from bot.model.player import Actor
from bot.service.deals import queries as deal_queries
from bot.service.deals.stock import DEAL_KINDS, KEPT_READY
from bot.service.services import open_services
from engine.variants import BATSFORD
from tests.support.stock import empty_stock, fill_stock

# A Thursday, so that tomorrow's daily is a quick game.
NOW = datetime(2026, 3, 5, 10, tzinfo=UTC).timestamp()


def workers_seconds() -> float:
    return sum(worker.cpu_times().user for worker in psutil.Process().children())


async def measure(count: int) -> None:
    zones = sorted(zone for zone in available_timezones() if zone.startswith(("Europe/", "Africa/")))[:count]
    with tempfile.TemporaryDirectory() as folder:
        async with open_services(Database(f"sqlite:///{folder}/zones.db"), clock=lambda: NOW) as services:
            for number, zone in enumerate(zones, 1):
                if number % KEPT_READY == 1:
                    await fill_stock(services)
                player = Actor(number, "", number)
                await services.admin.choose_zone(player._replace(is_manager=True), zone)
                await services.daily.play(player, BATSFORD)
                await services.daily.puzzle(player)
            await empty_stock(services)
            async with services.context.database.write() as connection:
                for deal_kind in DEAL_KINDS * KEPT_READY:
                    await deal_queries.put(
                        connection, deal_kind, Deal(deal_kind.variant, 1, level=deal_kind.level)
                    )

            start = workers_seconds()
            restocking = asyncio.create_task(services.deals.restock())
            fewest = KEPT_READY
            while not (await asyncio.wait([restocking], timeout=1))[0]:
                stock = await services.deals.in_stock()
                fewest = min(fewest, *(stock[deal_kind] for deal_kind in DEAL_KINDS))
            await restocking
            seconds = workers_seconds() - start
    print(f"{len(zones)} zones: {seconds:.0f} s of CPU, and no shelf had fewer than {fewest} deals")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--zones", type=int, default=100)
    asyncio.run(measure(parser.parse_args().zones))
