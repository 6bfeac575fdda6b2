"""Work for many takes few statements, or many short transactions. The counts do not depend on the machine."""

import asyncio
import time
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa

from bot.chat.challenges.post import challenge_reply
from bot.chat.core import outbox
from bot.chat.core.rate_limit import RateLimit
from bot.db import schema
from bot.db.database import Database
from bot.db.rows import challenge_values, contest_values, game_values
from bot.model.contest import ContestState
from bot.model.outbox import DayJob, Task
from bot.model.player import Actor
from bot.service.challenges import matches
from bot.service.games.refs import CURRENT
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.services import open_services
from bot.service.stats import scoring
from engine.coach.levels import Level
from engine.moves import DRAW
from engine.variants import BATSFORD, VARIANTS
from tests.support.clock import DAY
from tests.support.friends import ANN, BOB, SERVER, Friends
from tests.support.relay import Relay
from tests.support.stock import fill_stock


@contextmanager
def statements():
    """Their number in each use of a connection."""
    counts, running = [], {}

    def note(connection, *_):
        counts.extend([] if connection in running else [0])
        counts[running.setdefault(connection, len(counts) - 1)] += 1

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        yield counts
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)


async def copies(connection, stored, changes):
    rows = [game_values(stored) | each for each in changes]
    await connection.execute(schema.games.insert(), rows)


async def scalar(services, query):
    async with services.context.database.read() as connection:
        return await connection.scalar(sa.text(query))


async def test_a_crowd_is_placed_at_once_and_counted_in_short_steps_that_resume(
    services, friends, clock, monkeypatch
):
    challenge = await friends.challenge(ANN, level=Level.EASY)
    stored = (await friends.lose(ANN)).stored
    async with services.context.database.write() as connection:
        await copies(connection, stored, ({"player_id": id_, "peeks": id_} for id_ in range(100, 225)))
    clock.now += 3 * DAY
    score = scoring.score

    async def die_part_way(connection, guild_id, entry, *rest):
        assert entry.player_id != 150
        await score(connection, guild_id, entry, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(scoring, "score", die_part_way)
        with pytest.raises(AssertionError):
            await services.challenges.close_overdue()
    assert sorted(entry.place for entry in (await services.challenges.read(challenge)).entries) == [
        *range(1, 127)
    ]
    with statements() as counts:
        await services.challenges.close_overdue()
    assert max(counts) <= 80
    assert [await scalar(services, f"SELECT {of} FROM careers") for of in ("count(*)", "max(games)")] == [
        126,
        1,
    ]


async def test_a_contest_that_cannot_close_keeps_no_other_open(services, friends, clock):
    first, second = await friends.challenge(ANN), await friends.challenge(BOB)
    async with services.context.database.write() as connection:
        await connection.execute(sa.text(f"UPDATE games SET state = 'broken' WHERE contest_id = {first}"))
    clock.now += 3 * DAY
    with pytest.raises(LookupError):
        await services.challenges.close_overdue()
    assert (await services.challenges.read(second)).challenge.state == ContestState.CLOSED


@pytest.mark.slow
async def test_five_years_are_forgotten_in_a_few_statements(services, friends, clock):
    duel = await services.challenges.load(await friends.duel())
    await friends.lose(BOB)
    await friends.lose(ANN)
    await services.daily.play(ANN, BATSFORD)
    table = await friends.draw(ANN)
    async with services.context.database.transaction() as connection:
        dailies = [{"id": 1000 + n, "day": table.contest.day - timedelta(n)} for n in range(1, 1826)]
        duels = [{"id": id_, "challenge_id": id_} for id_ in range(100, 400)]
        for contest, past in ((table.contest, dailies), (duel.contest, duels)):
            closed = contest_values(contest) | {"state": "closed"}
            await connection.execute(schema.contests.insert(), [closed | each for each in past])
            await copies(connection, table.stored, ({"contest_id": each["id"]} for each in past))
        rows = [challenge_values(duel) | {"id": each["id"], "deal_ids": (each["id"],)} for each in duels]
        await connection.execute(schema.challenges.insert(), rows)
    with statements() as counts:
        await services.erasure.forget(ANN)
    assert sum(counts) <= 60
    assert (
        await scalar(
            services, f"SELECT count(*) FROM games WHERE player_id = {ANN.id} OR player_name = 'Ann'"
        )
        == 0
    )
    assert await scalar(services, "SELECT count(*) FROM games WHERE player_id < 0") == 302


async def test_forgetting_and_a_first_daily_move_never_deadlock(services, friends):
    for number in range(12):
        actor = Actor(100 + number, "Dee", SERVER)
        await services.daily.play(actor, BATSFORD)

        async def move(actor=actor, number=number):
            await asyncio.sleep(number / 400)
            await friends.draw(actor)

        forgot, moved = await asyncio.gather(services.erasure.forget(actor), move(), return_exceptions=True)
        assert (forgot, type(moved).__name__ in ("NoneType", "NoGame")) == (None, True)
    for table in ("league", "seats", "games", "careers"):
        assert await scalar(services, f"SELECT count(*) FROM {table} WHERE player_id > 0") == 0


async def test_a_look_for_jobs_reads_no_more_of_a_longer_queue(stocked_url, clock):
    steps = []
    async with open_services(Database(stocked_url), clock=clock) as services:
        for first, last in ((1, 500), (500, 5000)):
            async with services.context.database.transaction() as connection:
                day, work = services.context.today(), []
                await outbox_queries.add(
                    connection, 5, *(DayJob(Task.DAILY_POST, n, day, n) for n in range(first, last))
                )
                driver = (await connection.get_raw_connection()).driver_connection
                await driver.set_progress_handler(lambda work=work: work.append(1), 100)
                assert len(await outbox_queries.due(connection, clock(), 35, ())) == 35
                steps.append(len(work))
    assert steps[1] < 1.2 * steps[0]


class Channel:
    """Stands where a client would, because only the database's part is counted."""

    id = 1
    rate_limit = RateLimit(time.monotonic)

    def get_partial_messageable(self, _):
        return self

    async def send(self, **_):
        return self


async def test_round_trips_to_a_distant_database(postgres_url, clock):
    port = urlsplit(postgres_url).port
    async with (
        Relay(port) as relay,
        open_services(
            Database(postgres_url.replace(f":{port}/", f":{relay.port}/")), clock=clock
        ) as services,
    ):

        async def trips(work):
            before = relay.round_trips
            await work
            return relay.round_trips - before

        await fill_stock(services)
        await services.players.configure(ANN, autoplay=False)
        await services.daily.set_channel(SERVER, 10)
        # The first of each prepares its statements.
        for _ in range(3):
            await services.daily.play(ANN, BATSFORD)
            await Friends(services).lose(ANN)
            clock.now += DAY
            await services.daily.settle_days()
            async with services.context.database.write() as connection:
                await connection.execute(schema.outbox.delete())
            # One zone's deals are made once for all its servers.
            for variant in VARIANTS.values():
                await services.daily.play(Actor(9, ""), variant)
            await services.daily.puzzle(Actor(9, ""))
            await services.posts.queue_posts()
            post = await trips(outbox.run_all(Channel(), services))
        await services.lobby.new(ANN, seed=1)
        presses = [await trips(services.play.move(ANN, CURRENT, DRAW)) for _ in range(9)]
    assert (5 < post <= 20, min(presses), max(presses[3:]) <= 4) == (True, 2, True)


@contextmanager
def rows_read():
    """Both drivers fetch a statement's rows as it runs."""
    counts = []

    def note(_connection, cursor, *_):
        counts.append(len(cursor._rows))

    sa.event.listen(sa.Engine, "after_cursor_execute", note)
    try:
        yield counts
    finally:
        sa.event.remove(sa.Engine, "after_cursor_execute", note)


@pytest.mark.slow
async def test_a_join_and_a_finish_read_no_more_in_a_big_match_than_in_a_small_one(services, friends):
    async def rows_for_a_newcomer(entrants):
        match = await services.challenges.load(await friends.challenge(ANN, deals=2))
        played = (await friends.lose(ANN)).stored
        crowd = [{"player_id": 100 + n, "contest_id": id_} for n in range(entrants) for id_ in match.deal_ids]
        async with services.context.database.write() as connection:
            await copies(connection, played, crowd)
        with rows_read() as counts:
            for _ in match.deal_ids:
                await services.challenges.join(Actor(entrants + 10_000, "New", SERVER), match.id)
                await friends.lose(Actor(entrants + 10_000, "New", SERVER))
                card = challenge_reply(*await services.challenges.for_the_post(match.id))
        whole = await services.challenges.scoreboard(match.id)
        assert card == challenge_reply(whole, matches.turnout(whole.challenge, whole.entries))
        return sum(counts)

    assert 200 < await rows_for_a_newcomer(120) == await rows_for_a_newcomer(600)
