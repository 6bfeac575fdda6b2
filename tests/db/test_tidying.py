import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.db.database import Database
from bot.db.migrate import migrate
from bot.db.restore import restore_sqlite
from tests.support.clock import DAY, HOUR


async def test_the_bots_own_copies_go_after_thirty_days_whatever_clock_named_them(services, tmp_path, clock):
    database = services.context.database
    if database.file:
        own = ["v4_19700101_000000.bak", "replaced_20990310_120000", "replaced_20260310_120000-wal"]
        own = {f"batsford.db.{ending}" for ending in own}
        hosts = {"batsford.db.bak", "other.db.v4_20200101_000000.bak", "batsford.db.v4_20200101_000000.bak2"}
        for name in own | hosts:
            (tmp_path / name).touch()
    else:
        own = {"backup_v4_19700101_000000", "backup_v4_20990310_120000"}
        hosts = {"backup_v4", "backup_v4_20200101_000000_mine"}
        async with database.write() as connection:
            for name in own | hosts:
                await connection.exec_driver_sql(f"CREATE SCHEMA {name} CREATE TABLE alembic_version ()")

    async def left_after(seconds):
        clock.now += seconds
        await services.tidy_database()
        if database.file:
            return (own | hosts) & {each.name for each in tmp_path.iterdir()}
        async with database.read() as connection:
            names = await connection.exec_driver_sql("SELECT nspname FROM pg_namespace")
            return (own | hosts) & set(names.scalars())

    assert await left_after(0) == own | hosts
    assert await left_after(30 * DAY - HOUR) == own | hosts
    assert await left_after(HOUR) == hosts


async def test_checkpoints_give_way_to_a_backup_and_the_log_stays_the_files_own(tmp_path, stocked_url):
    database = Database(stocked_url)
    await migrate(database)
    with closing(sqlite3.connect(database.file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM claims").fetchall()
        for number in range(3):
            async with database.write() as connection:
                await connection.exec_driver_sql(f"INSERT INTO synced_commands VALUES ({number}, '')")
            await database.checkpoint()
        await database.close()
        assert await syncs_after_a_crash(database.file, tmp_path / "crashed.db") == 3


async def test_a_crash_in_the_middle_of_a_checkpoint_loses_nothing(tmp_path, stocked_url):
    database = Database(stocked_url)
    await migrate(database)
    size = database.file.stat().st_size
    async with database.write() as connection:
        await connection.exec_driver_sql("INSERT INTO synced_commands VALUES (1, hex(zeroblob(99999)))")
        await connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")
    assert database.file.stat().st_size > size
    assert await syncs_after_a_crash(database.file, tmp_path / "crashed.db", size) == 1
    await database.close()


async def test_a_log_that_an_earlier_release_left_is_taken_in(tmp_path, stocked_url):
    with closing(sqlite3.connect(tmp_path / "batsford.db")) as earlier:
        earlier.executescript(
            "PRAGMA user_version = 0; PRAGMA wal_checkpoint(TRUNCATE);"
            "INSERT INTO synced_commands VALUES (1, '')"
        )
        assert await syncs_after_a_crash(tmp_path / "batsford.db", tmp_path / "crashed.db") == 1


@pytest.mark.parametrize("is_own_log", [True, False])
async def test_what_a_restore_replaces_is_kept_as_one_file_if_the_log_is_its_own(
    tmp_path, stocked_url, stocked_template, is_own_log
):
    database = Database(stocked_url)
    await migrate(database)
    earlier = database.file.read_bytes()
    await database.checkpoint()
    async with database.write() as connection:
        await connection.exec_driver_sql("INSERT INTO synced_commands VALUES (1, '')")
    killed = tmp_path / "killed.db"
    killed.write_bytes(database.file.read_bytes() if is_own_log else earlier)
    shutil.copy(f"{database.file}-wal", f"{killed}-wal")
    await database.close()

    kept = await asyncio.to_thread(restore_sqlite, stocked_template, killed)
    if is_own_log:
        assert [*tmp_path.glob(f"{kept.name}*")] == [kept]
        with closing(sqlite3.connect(kept)) as alone:
            assert alone.execute("SELECT count(*) FROM synced_commands").fetchone() == (1,)
    else:
        assert kept.read_bytes() == earlier
        assert kept.with_name(f"{kept.name}-wal").exists()


async def syncs_after_a_crash(file, copy, size=None):
    copy.write_bytes(file.read_bytes()[:size])
    shutil.copy(f"{file}-wal", f"{copy}-wal")
    database = Database(f"sqlite:///{copy}")
    await migrate(database)
    await database.close()
    with closing(sqlite3.connect(copy)) as served:
        return served.execute("SELECT count(*) FROM synced_commands").fetchone()[0]


async def test_a_stop_in_the_middle_of_a_checkpoint_is_not_swallowed(stocked_url):
    database = Database(stocked_url)

    @sa.event.listens_for(database._writers.sync_engine, "before_cursor_execute")
    def stop(_connection, _cursor, statement, *_):
        if "wal_checkpoint" in statement:
            asyncio.current_task().cancel()

    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(database.checkpoint())
    await database.close()
