import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.db import migrate, schema
from bot.db.database import Database
from bot.errors import SetupError
from bot.model.contest import ContestState
from bot.model.game import GameState
from bot.model.outbox import Task
from bot.model.player import Actor, Display
from bot.model.server import Server
from bot.model.standings import Wanted
from bot.service.games import queries as game_queries
from bot.service.games.refs import CURRENT, Ref
from bot.service.players.queries import players as player_queries
from bot.service.services import open_services
from engine.moves import DRAW
from engine.variants import AGAIN, BATSFORD
from tests.support.friends import BOB, Friends, bring_home
from tests.support.stock import fill_stock

NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "{next}", "{last}"
def upgrade():
    op.execute("DELETE FROM players")
    op.execute("{then}")
"""


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await migrate.migrate(database)
    async with database.write() as connection:
        await player_queries.lock(connection, 7)
    yield database
    await database.close()


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(then):
        folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/next.py").write_text(
            NEXT_MIGRATION.format(next=schema.VERSION + 1, last=schema.VERSION, then=then)
        )
        monkeypatch.setattr(migrate, "MIGRATIONS", folder)
        monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)

    return install


async def scalar(database, query):
    async with database.read() as connection:
        return await connection.scalar(sa.text(query))


async def test_the_migrations_build_the_schema(database):
    async with database.read() as connection:
        assert (
            await connection.run_sync(
                lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)
            )
            == []
        )


async def test_a_backup_is_taken_before_a_migration(database, next_release, tmp_path):
    next_release("SELECT 1")
    await migrate.migrate(database)
    assert await scalar(database, "SELECT count(*) FROM players") == 0
    if database.file:
        [backup] = tmp_path.glob("*.bak")
        with closing(sqlite3.connect(backup)) as saved:
            assert saved.execute("SELECT id FROM players").fetchall() == [(7,)]
    else:
        saved = await scalar(database, "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'backup%'")
        assert await scalar(database, f"SELECT id FROM {saved}.players") == 7


async def test_a_migration_that_fails_changes_nothing(database, next_release):
    next_release("SELECT * FROM nowhere")
    with pytest.raises(Exception, match=r"nowhere|does not answer"):
        await migrate.migrate(database)
    assert await scalar(database, "SELECT id FROM players") == 7


async def test_a_newer_database_is_refused(database):
    async with database.write() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(SetupError, match="newer release"):
        await migrate.migrate(database)


async def test_a_failed_transaction_leaves_nothing(database):
    async def fail():
        async with database.transaction() as connection:
            await player_queries.forget(connection, 7)
            raise LookupError

    with pytest.raises(LookupError):
        await fail()
    assert await scalar(database, "SELECT id FROM players") == 7


def dump(version, suffix=""):
    return Path(__file__).with_name("saved").joinpath(f"v{version}{suffix}.sql").read_text()


async def restore(url, version, tmp_path, monkeypatch, then="", suffix=""):
    """As that version left it. For PostgreSQL, its rows go into the tables that its own migrations build."""
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as saved:
        saved.executescript(dump(version, suffix) + then)
    if url.startswith("sqlite"):
        return
    upgrade, target = command.upgrade, Database(url)
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, str(version)))
        await migrate.migrate(target)
    old, source = sa.MetaData(), sa.create_engine(f"sqlite:///{tmp_path}/batsford.db")
    old.reflect(source)
    async with target.transaction() as connection:
        with source.connect() as saved:
            for name, table in old.tables.items():
                if name != "alembic_version" and (rows := saved.execute(table.select()).mappings().all()):
                    await connection.execute(table.insert(), [*map(dict, rows)])
        for name in {"games", "contests", "ready_deals", "movers", "tallies"} & old.tables.keys():
            if "id" not in old.tables[name].c:
                continue
            await connection.exec_driver_sql(
                f"SELECT setval('{name}_id_seq', greatest(max(id), 1000)) FROM {name}"
            )
    source.dispose()
    await target.close()


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
async def test_a_database_saved_by_each_version_opens_whole(
    version, tmp_path, database_url, clock, monkeypatch
):
    await restore(database_url, version, tmp_path, monkeypatch)
    ann = Actor(1, "Ann", 5)
    async with open_services(Database(database_url), clock=clock) as services:
        tables = await services.lobby.tables(ann, 0, 10)
        assert [table.stored.state for table in tables] == [
            GameState.OPEN,
            GameState.OPEN,
            GameState.RESIGNED,
            GameState.WON,
        ]
        assert tables[0].player.display == Display.TEXT
        assert (await services.play.redo(ann, CURRENT)).game.view.stock_size == 47
        table = await services.play.move(ann, CURRENT, DRAW)
        assert (table.game.seed, table.stored.help_taken, await services.lobby.take_tip(table)) == (
            10**20 - 1,
            1,
            None,
        )
        stats = await services.stats.stats(1, 2)
        career = stats.careers[1]
        assert (career.games, career.wins, stats.daily_streak, stats.against_viewer) == (3, 1, 1, (1, 0, 0))
        assert [line[:4] for _, line in (await services.stats.boards(ann, "all", 0))[None].lines] == [
            ("Ann", 1, 0, 104),
            ("Bob", 0, 0, 0),
        ]
        assert (await services.coach.step(ann, Ref(5, 3), 0)).steps > 50

        # The same move must tie with the one that was stored, whose merit the migration worked out.
        await services.players.configure(BOB, autoplay=False)
        await services.daily.play(BOB, AGAIN)
        await services.play.move(BOB, CURRENT, DRAW)
        assert [
            place
            for place, _ in (await services.daily.pages(5, services.context.today(), Wanted()))[AGAIN].lines
        ] == [1, 1]

        if version > 1:
            assert (await services.admin.stored(6)).public_channels == (7, 8)
            assert (await services.daily.league(Actor(3, "Cy", 6), 0)).lines == [(1, ("Cy", 2, 0, ""))]
            assert (await services.play.session(Actor(3, "Cy"))).stored.coach.guide
            assert await services.outbox.due(9)
        if version > 2:
            eve, fay = Actor(5, "Eve", 7, 70), Actor(6, "Fay", 7, 70)
            attempt, shared = sorted(
                await services.lobby.tables(fay, 0, 9), key=lambda each: bool(each.shared)
            )
            table = await services.play.move(eve, Ref(shared.stored.id, shared.stored.revision), DRAW)
            assert [table.shared.name_of(author) for author in table.shared.authors] == ["Eve", "Fay", "Eve"]
            assert (attempt.challenge.deals, (await services.admin.stored(7)).zone) == (
                2,
                "America/Los_Angeles",
            )
            assert [name for _, name in await services.blocking.blocked(eve)] == ["Fay"]


async def test_a_result_that_a_late_edit_had_hidden_is_shown_after_the_migration(
    tmp_path, database_url, clock, monkeypatch
):
    await restore(
        database_url, 1, tmp_path, monkeypatch, "UPDATE contests SET unshown_changes = -1 WHERE id = 1;"
    )
    async with open_services(Database(database_url), clock=clock) as services:
        assert [queued.job.task for queued in await services.outbox.due_for(1)] == ["card", "result"]


async def test_the_fifth_version_keeps_daily_channels_and_each_variants_totals(
    tmp_path, database_url, clock, monkeypatch
):
    more = """
        DELETE FROM daily_channels;
        INSERT INTO daily_channels VALUES (6, 60, '2026-03-09'), (99, 990, '2026-03-08');
        INSERT INTO tallies VALUES (3, 5, 'all:batsford', 'Cy', 1, 2, 3, 4, 5, 6);
    """
    await restore(database_url, 4, tmp_path, monkeypatch, more)
    async with open_services(Database(database_url), clock=clock) as services:
        known, untouched, new = [await services.admin.stored(id_) for id_ in (6, 7, 99)]
        boards = await services.stats.boards(Actor(1, "Ann", 5), "all", 0)
    assert (known.daily_channel_id, known.posted_on, known.hour) == (60, date(2026, 3, 9), 18)
    assert untouched.daily_channel_id is None
    assert new == Server(99, daily_channel_id=990, posted_on=date(2026, 3, 8))
    assert boards[BATSFORD].lines == [(1, ("Cy", 1, 2, 3, 4, 5, 6))]
    assert [line.name for _, line in boards[None].lines] == ["Ann", "Bob"]


async def test_the_second_version_works_out_what_the_first_did_not_store(
    tmp_path, database_url, clock, monkeypatch
):
    more = """
        UPDATE players SET private = 1 WHERE id = 2;
        UPDATE games SET contest_id = 2, done = '9-f', best_home = 1, hints = 2 WHERE id = 3;
        UPDATE games SET revision = 0 WHERE id = 2;
        UPDATE games SET analyses = 0 WHERE id = 5;
        INSERT INTO seats VALUES (5, 2, 2, 'Bob');
    """
    await restore(database_url, 1, tmp_path, monkeypatch, more)
    async with open_services(Database(database_url), clock=clock) as services:
        async with services.context.database.read() as connection:
            stored = [await game_queries.load(connection, id_) for id_ in range(1, 6)]
        daily = (await services.daily.pages(5, services.context.today(), Wanted()))[AGAIN].lines
    assert [(game.credit, game.origin, game.shown.kept_private, game.assists.late) for game in stored] == [
        ("won", "chosen", False, 0),
        ("none", "chosen", False, 0),
        ("played", "chosen", True, 0),
        ("played", "dealt", False, 0),
        ("played", "chosen", False, 1),
    ]
    assert [(place, entry.owner.name) for place, entry in daily] == [(1, "Bob"), (2, "Ann")]


@pytest.mark.parametrize("version", [1, 2])
async def test_the_third_version_loses_no_point_or_streak_of_the_day_under_way(
    version, tmp_path, database_url, clock, monkeypatch
):
    more = "UPDATE players SET daily_streak = 4, best_daily_streak = 4 WHERE id = 1;"
    await restore(database_url, version, tmp_path, monkeypatch, more)
    ann = Actor(1, "Ann", 5)
    async with open_services(Database(database_url), clock=clock) as services:
        await fill_stock(services)
        table = await services.daily.play(ann, AGAIN)
        assert (table.contest.rules, table.stored.streak) == ("unlimited", 4)
        assert (await services.daily.league(ann, 0)).lines == [(1, ("Ann", 2, 0, ""))]
        for moment in ("01:59", "02:00"):
            clock.set(f"2026-03-11 {moment}")
            await services.daily.settle_days()
            assert (await services.daily.league(ann, 0)).lines == [(1, ("Ann", 2, 0, ""))]
        assert (await services.daily.play(ann, BATSFORD)).contest.rules == "limited"
        await bring_home(services, await services.play.session(ann), 90)
        assert (await services.play.move(ann, CURRENT, DRAW)).stored.streak == 5
        clock.set("2026-03-16 02:00")
        await services.daily.settle_days()
        assert (await services.daily.league(ann, 0, weeks_ago=1)).lines == [(1, ("Ann", 5, 0, ""))]
        assert (await services.stats.stats(1, 1)).titles == 1


@pytest.mark.parametrize(
    ("cy_plays", "places", "record"),
    [(True, {"Cy": 1, "Dee": 1}, (0, 0, 1)), (False, {"Dee": 1}, (0, 0, 0))],
)
async def test_a_duel_under_way_at_the_upgrade_ends_with_its_last_attempt_or_at_its_deadline(
    cy_plays, places, record, tmp_path, database_url, clock, monkeypatch
):
    await restore(database_url, 2, tmp_path, monkeypatch)
    cy = Actor(3, "Cy", 6)
    async with open_services(Database(database_url), clock=clock) as services:
        friends = Friends(services)
        await services.challenges.close_overdue()
        assert (await services.challenges.read(3)).challenge.state == ContestState.OPEN
        if cy_plays:
            await services.challenges.join(cy, 3)
            await friends.lose(cy)
        else:
            clock.set("2026-03-13 12:00")
            await services.challenges.close_overdue()
        assert (await services.challenges.read(3)).challenge.state == ContestState.CLOSED
        assert await friends.places(3) == places
        assert Task.RESULT in [queued.job.task for queued in await services.outbox.due_for(3)]
        assert (await services.stats.stats(3, 4)).against_viewer == record


async def test_where_only_again_was_posted_it_is_the_variant_that_scores_on_the_days_begun(
    tmp_path, database_url, monkeypatch
):
    await restore(database_url, 2, tmp_path, monkeypatch, "UPDATE servers SET only_variant = 'again';")
    database = Database(database_url)
    await migrate.migrate(database)
    query = "SELECT variant FROM server_days WHERE day = '2026-03-15' AND guild_id = "
    variants = [await scalar(database, f"{query}{guild_id}") for guild_id in (5, 6)]
    await database.close()
    assert variants == ["batsford", "again"]


async def test_the_fourth_version_keeps_each_servers_choices(tmp_path, database_url, clock, monkeypatch):
    more = "UPDATE servers SET poster_language = 'de' WHERE guild_id = 7;"
    await restore(database_url, 3, tmp_path, monkeypatch, more)
    async with open_services(Database(database_url), clock=clock) as services:
        for guild_id in (5, 6, 7):
            manager = Actor(1, "Ann", guild_id)._replace(is_manager=True)
            await services.admin.note_poster(manager)
            await services.admin.choose_zone(manager, "Berlin")
        servers = [await services.admin.stored(guild_id) for guild_id in (5, 6, 7)]
    # The first has posts and no hour, the second an hour and no posts, and the third a zone and past posts.
    assert [(each.hour, each.only_variant) for each in servers] == [(8, None), (18, BATSFORD), (0, None)]


async def test_a_result_that_was_owed_at_the_upgrade_still_reaches_its_player(
    tmp_path, database_url, clock, monkeypatch
):
    await restore(database_url, 3, tmp_path, monkeypatch)
    async with open_services(Database(database_url), clock=clock) as services:
        [result] = [each.job for each in await services.outbox.due_for(7) if each.job.task == Task.RESULT]
        assert (await services.notices.notice(result)).pinged == [6]


async def test_a_result_that_was_owed_at_the_upgrade_is_no_news_to_whoever_closed_the_duel(
    tmp_path, database_url, clock, monkeypatch
):
    closed_by_fay = "UPDATE errands SET name = 'result:5', contest_id = 5, seen_by = 6 WHERE task = 'result';"
    await restore(database_url, 3, tmp_path, monkeypatch, closed_by_fay)
    async with open_services(Database(database_url), clock=clock) as services:
        for player_id, news in ((5, [5]), (6, [])):
            async with services.inbox.take(player_id, 9) as (taken, _):
                assert taken == news
