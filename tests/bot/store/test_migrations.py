import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.errors import SetupError
from bot.records import Actor, Display, GameState
from bot.service.play import CURRENT
from bot.service.services import open_services
from bot.store import migrate, players, schema
from bot.store.database import Database
from engine.moves import DRAW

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
        await players.lock(connection, 7)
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
            await players.forget(connection, 7)
            raise LookupError

    with pytest.raises(LookupError):
        await fail()
    assert await scalar(database, "SELECT id FROM players") == 7


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
async def test_a_database_saved_by_each_version_opens_whole(version, tmp_path, sqlite_url, clock):
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as saved:
        saved.executescript(Path(__file__).with_name("saved").joinpath(f"v{version}.sql").read_text())
    ann = Actor(1, "Ann", 5)
    async with open_services(Database(sqlite_url), clock=clock) as services:
        tables = await services.lobby.tables(ann, 0, 10)
        assert [table.saved.state for table in tables] == [
            GameState.OPEN,
            GameState.OPEN,
            GameState.RESIGNED,
            GameState.WON,
        ]
        assert tables[0].player.display == Display.TEXT
        assert (await services.play.redo(ann, CURRENT)).game.view.stock_size == 47
        assert (await services.play.move(ann, CURRENT, DRAW)).game.seed == 10**20 - 1
        stats = await services.lookback.stats(1, 2)
        assert (stats.careers[1].wins, stats.daily_streak, stats.against_viewer) == (1, 1, (1, 0, 0))
        assert [tally.name for _, tally in await services.lookback.leaders(5, "all", 0, 10)] == ["Ann", "Bob"]
