import shutil
import sqlite3
from contextlib import closing

from bot.db.database import Database
from bot.db.migrate import migrate
from tests.support.clock import DAY, HOUR


async def test_the_bots_own_copies_go_after_thirty_days_by_its_clock(services, tmp_path, clock):
    database = services.context.database
    if database.file:
        own = ["v4_20260310_120000.bak", "replaced_20260310_120000", "replaced_20260310_120000-wal"]
        own = {f"batsford.db.{ending}" for ending in own}
        hosts = {"batsford.db.bak", "other.db.v4_20200101_000000.bak", "batsford.db.v4_20200101_000000.bak2"}
        for name in own | hosts:
            (tmp_path / name).touch()
    else:
        own = {"backup_v4_20260310_120000"}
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


async def syncs_after_a_crash(file, copy, size=None):
    copy.write_bytes(file.read_bytes()[:size])
    shutil.copy(f"{file}-wal", f"{copy}-wal")
    database = Database(f"sqlite:///{copy}")
    await migrate(database)
    await database.close()
    with closing(sqlite3.connect(copy)) as served:
        return served.execute("SELECT count(*) FROM synced_commands").fetchone()[0]
