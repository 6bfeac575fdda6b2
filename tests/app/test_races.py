"""Two processes write one server's standings at once. One is paused at each of its statements in turn."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from datetime import date
from itertools import count, permutations
from typing import NamedTuple

import asyncpg
import pytest
import sqlalchemy as sa
from sqlalchemy.util import await_

from bot.db import schema
from bot.db.database import Database
from bot.model.player import Actor
from bot.service.daily.queries import dailies as daily_queries
from bot.service.services import Services, open_services
from engine.variants import AGAIN
from tests.support.clock import Clock
from tests.support.friends import ANN, BOB, CY, SERVER, Friends
from tests.support.games import WON_SECRET
from tests.support.simulation import recount
from tests.support.simulation.rows import reading
from tests.support.stock import deal_next, fill_stock

DEE = Actor(4, "Dee", SERVER)
MANAGER = ANN._replace(is_manager=True)
DAYTIME, LAST_MOMENT, FINAL = "2026-03-10 12:00", "2026-03-11 01:59:59", "2026-03-11 02:00"
WAITING = "SELECT count(*) FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE NOT granted AND datname = $1"


class Deed(NamedTuple):
    moment: str
    do: Callable[[Services], Awaitable[object]]


# Ann leads Bob and Dee. Bob can pass her with his next move. Cy has opened the day, and not moved.
AT_THE_DAYS_END = {
    "settling": Deed(FINAL, lambda services: services.daily.settle_days()),
    "forgetting": Deed(LAST_MOMENT, lambda services: services.erasure.forget(DEE)),
    "benching": Deed(LAST_MOMENT, lambda services: services.admin.exclude(MANAGER, DEE.id, off=True)),
    "a better position": Deed(
        LAST_MOMENT, lambda services: Friends(services).win(BOB, WON_SECRET.rewind(60))
    ),
    "a first move": Deed(LAST_MOMENT, lambda services: Friends(services).draw(CY)),
}
BEFORE_THE_DAY_IS_OPENED = {
    "a change of zone": Deed(DAYTIME, lambda services: services.admin.choose_zone(MANAGER, "Europe/Berlin")),
    "the first /daily": Deed(DAYTIME, lambda services: services.daily.play(DEE, AGAIN)),
    "the post": Deed(DAYTIME, lambda services: services.posts.queue_posts()),
}


async def a_day_under_way(services):
    friends = Friends(services)
    await services.admin.change(MANAGER, only_variant=AGAIN)
    await deal_next(services, WON_SECRET)
    for actor, actions in ((ANN, 30), (BOB, 10), (DEE, 1), (CY, 0)):
        await services.daily.play(actor, AGAIN)
        if actions:
            await friends.win(actor, WON_SECRET.rewind(actions))


async def a_day_to_come(services):
    await services.daily.set_channel(SERVER, 10)
    async with services.context.database.write() as connection:
        await daily_queries.look_again(connection, SERVER, date(2026, 3, 9))


class Process:
    """It can be paused after a chosen statement."""

    def __init__(self, services, clock):
        self.services, self.clock = services, clock
        self.paused, self.resumed = asyncio.Event(), asyncio.Event()
        self._statements_left = -1
        sa.event.listen(services.context.database._writers.sync_engine, "after_cursor_execute", self._count)

    def start(self, deed, pause_at=-1):
        self.clock.set(deed.moment)
        self.services.context.known_servers.clear()
        self._statements_left = pause_at
        self.paused.clear()
        self.resumed.clear()
        return asyncio.ensure_future(deed.do(self.services))

    def _count(self, *_):
        if self._statements_left == 0:
            self.paused.set()
            await_(self.resumed.wait())
        self._statements_left -= 1


@pytest.fixture
async def processes(postgres_url):
    async with AsyncExitStack() as stack:
        found = []
        for clock in (Clock(), Clock()):
            opening = open_services(Database(postgres_url), clock=clock)
            found.append(Process(await stack.enter_async_context(opening), clock))
        await fill_stock(found[0].services)
        yield found


@pytest.fixture
async def watcher(postgres_url):
    connection = await asyncpg.connect(postgres_url)
    yield connection
    await connection.close()


async def until_done_or_blocked(task, watcher):
    name = await watcher.fetchval("SELECT current_database()")
    while not task.done() and not await watcher.fetchval(WAITING, name):
        await asyncio.wait([task], timeout=0.005)


async def stored(watcher):
    """Gives the statements that put the database back as it is now."""
    names = [*schema.metadata.tables]
    await watcher.execute("".join(f"CREATE TEMP TABLE old_{name} AS TABLE {name};" for name in names))
    return "".join(f"DELETE FROM {name}; INSERT INTO {name} TABLE old_{name};" for name in names)


async def races(processes, watcher, paused, other):
    """Runs both from the same start, once for each place to pause. Gives whether the other had to wait."""
    slow, quick = processes
    restoring = await stored(watcher)
    for pause_at in count():
        await watcher.execute(restoring)
        first = slow.start(paused, pause_at)
        pausing = asyncio.create_task(slow.paused.wait())
        await asyncio.wait([first, pausing], return_when=asyncio.FIRST_COMPLETED)
        if first.done():
            pausing.cancel()
            first.result()
            return
        second = quick.start(other)
        await until_done_or_blocked(second, watcher)
        has_waited = not second.done()
        slow.resumed.set()
        await asyncio.gather(first, second)
        yield has_waited


def wrong_in(rows, names):
    is_forgotten = "forgetting" in names
    yield from recount.wrong_standings(rows)
    for table in rows.tables if is_forgotten else ():
        if "'Dee'" in str(getattr(rows, table)):
            yield f"{table} names Dee"
    server = rows.one("servers", guild_id=SERVER)
    for day in rows.server_days:
        if day.zone != (server.held_zone if server.held_day and day.day <= server.held_day else server.zone):
            yield f"{day.day} runs by {day.zone}"


@pytest.mark.parametrize(
    ("prepare", "deeds", "names"),
    [
        pytest.param(prepare, deeds, names, id=" during ".join(names[::-1]))
        for prepare, deeds in ((a_day_under_way, AT_THE_DAYS_END), (a_day_to_come, BEFORE_THE_DAY_IS_OPENED))
        for names in permutations(deeds, 2)
    ],
)
async def test_wherever_one_is_paused_the_standings_match_a_recount(
    postgres_url, processes, watcher, prepare, deeds, names
):
    await prepare(processes[0].services)
    async with reading(postgres_url) as read:
        wrong = [
            [*wrong_in(await read(), names)] async for _ in races(processes, watcher, *map(deeds.get, names))
        ]
    assert len(wrong) > 2
    assert {statement: faults for statement, faults in enumerate(wrong) if faults} == {}


async def test_one_player_of_a_daily_is_forgotten_without_waiting_for_another(processes, watcher):
    await a_day_under_way(processes[0].services)
    deeds = [Deed(FINAL, lambda services, who=who: services.erasure.forget(who)) for who in (ANN, BOB)]
    waits = [each async for each in races(processes, watcher, *deeds)]
    assert (len(waits) > 20, any(waits)) == (True, False)
