"""Connections and transactions, alike for SQLite and PostgreSQL."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import DamagedDatabase, SetupError, StorageError

Connection = AsyncConnection

LOCK_WAIT_SECONDS = 5
_POOL_WAIT_SECONDS = 15
_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: "the database is locked by another program",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CORRUPT: "the database file is damaged",
    sqlite3.SQLITE_NOTADB: "the database file is damaged, or is not a database",
    sqlite3.SQLITE_READONLY: "the database file cannot be written",
    sqlite3.SQLITE_CANTOPEN: "the database file cannot be opened or created",
}
_POSTGRES_CAUSES = {
    "28000": "the database server refused the user name",
    "28P01": "the database server refused the password",
    "3D000": "the database does not exist on that server",
    "42501": "the database user lacks a permission",
    "53100": "the disk is full",
    "55P03": "the database is locked by another program",
}


class Database:
    """The pools of connections to one SQLite file or PostgreSQL database."""

    def __init__(self, url: str) -> None:
        self._url = _parse(url)
        self.file = Path(self._url.database or "") if self._url.get_backend_name() == "sqlite" else None
        if self.file:
            # SQLite takes one writer at a time, and a queue here is fairer and cheaper than its polling.
            self._writers, self._readers = self._engine(1), self._engine(2)
        else:
            self._writers = self._readers = self._engine(8)

    def __str__(self) -> str:
        return str(self.file or f"{self._url.database} on {self._url.host or 'the local server'}")

    def read(self) -> AbstractAsyncContextManager[Connection]:
        return _connect(self._readers)

    def write(self) -> AbstractAsyncContextManager[Connection]:
        """A connection on which each statement is committed by itself."""
        return _connect(self._writers)

    def transaction(self) -> AbstractAsyncContextManager[Connection]:
        return _begin(self._writers, "BEGIN IMMEDIATE" if self.file else "BEGIN")

    def snapshot(self) -> AbstractAsyncContextManager[Connection]:
        """A connection whose reads all see one moment."""
        return _begin(self._readers, "BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ")

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writers.dispose()

    def _engine(self, connections: int) -> AsyncEngine:
        lock_timeout = {"server_settings": {"lock_timeout": f"{LOCK_WAIT_SECONDS}s"}}
        engine = create_async_engine(
            self._url,
            # Transactions are begun by hand: the SQLite driver's own leave out CREATE TABLE and SELECT.
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            hide_parameters=True,
            pool_size=connections,
            max_overflow=0,
            pool_timeout=_POOL_WAIT_SECONDS,
            connect_args={"timeout": LOCK_WAIT_SECONDS, **({} if self.file else lock_timeout)},
        )
        if self.file:
            sa.event.listen(engine.sync_engine, "connect", _tune_sqlite)
        return engine


def upsert(connection: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can take ON CONFLICT."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


@contextmanager
def named_failures() -> Iterator[None]:
    try:
        yield
    except (sa.exc.IntegrityError, sa.exc.ProgrammingError) as error:
        # These are faults in the code, unless the server gave a cause that the host can mend.
        if getattr(error.orig, "sqlstate", None) not in _POSTGRES_CAUSES:
            raise
        raise _failure(error.orig) from error
    except sa.exc.DBAPIError as error:
        raise _failure(error.orig) from error
    except sa.exc.TimeoutError as error:
        raise StorageError("the database is too busy") from error
    except Exception as error:
        if isinstance(error, OSError | sqlite3.Error) or hasattr(error, "sqlstate"):
            raise _failure(error) from error
        raise


def _failure(error: BaseException | None) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    cause = _SQLITE_CAUSES.get(code) or _POSTGRES_CAUSES.get(getattr(error, "sqlstate", ""))
    kind = DamagedDatabase if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else StorageError
    return kind(cause or "the database does not answer")


@asynccontextmanager
async def _connect(engine: AsyncEngine) -> AsyncIterator[Connection]:
    with named_failures():
        async with engine.connect() as connection:
            yield connection


@asynccontextmanager
async def _begin(engine: AsyncEngine, begin: str) -> AsyncIterator[Connection]:
    async with _connect(engine) as connection:
        await connection.exec_driver_sql(begin)
        try:
            yield connection
            await connection.exec_driver_sql("COMMIT")
        except BaseException:
            # A full disk or a lost connection has rolled back already.
            with suppress(sa.exc.SQLAlchemyError):
                await connection.exec_driver_sql("ROLLBACK")
            raise


def _tune_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA secure_delete = ON")
    cursor.close()


def _parse(text: str) -> sa.URL:
    advice = "Use sqlite:///batsford.db for a file, or postgresql://user:password@host/name."
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise SetupError(f"DATABASE_URL cannot be read. {advice}") from None
    backend = url.get_backend_name()
    if backend == "sqlite" and url.database and url.database != ":memory:":
        return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database).expanduser()))
    if backend not in ("postgresql", "postgres"):
        raise SetupError(f"DATABASE_URL names neither a SQLite file nor a PostgreSQL database. {advice}")
    if not find_spec("asyncpg"):
        raise SetupError(
            "PostgreSQL needs the postgres extra: pip install '.[postgres]' in the project's folder."
        )
    # Providers hand out libpq's name for this option.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    return url.set(drivername="postgresql+asyncpg", query=query)
