"""Connections and transactions, alike for SQLite and PostgreSQL."""

import asyncio
import os
import sqlite3
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.db import fast_path, postgres, wal
from bot.db.pool import Lender
from bot.db.url import Postgres, read_address
from bot.errors import DamagedDatabase, SetupError, StorageError
from engine.phrases import phrase

Connection = AsyncConnection

LOCK_WAIT_SECONDS = 5
SILENCE_SECONDS = 10
_POOL_WAIT_SECONDS = 15
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: phrase("the database is locked by another program"),
    sqlite3.SQLITE_FULL: phrase("the disk is full"),
    sqlite3.SQLITE_IOERR: phrase("the disk is full or failing"),
    sqlite3.SQLITE_CORRUPT: phrase("the database file is damaged"),
    sqlite3.SQLITE_NOTADB: phrase("the database file is damaged, or is not a database"),
    sqlite3.SQLITE_READONLY: phrase("the database file cannot be written"),
    sqlite3.SQLITE_CANTOPEN: phrase("the database file cannot be opened or created"),
}
_POSTGRES_CAUSES = {
    "28000": phrase("the database server refused the user name"),
    "28P01": phrase("the database server refused the password"),
    "3D000": phrase("the database does not exist on that server"),
    "42501": phrase("the database user lacks a permission"),
    "53100": phrase("the disk is full"),
    "55P03": phrase("the database is locked by another program"),
}


class Database:
    """The pools of connections to one SQLite file or PostgreSQL database."""

    def __init__(self, url: str) -> None:
        self._address = address = read_address(url)
        self.file = address if isinstance(address, Path) else None
        # Set by a checkpoint that finds the file gone, or another in its place.
        self.replaced = asyncio.Event()
        self._opened: os.stat_result | None = None
        if isinstance(address, Path):
            if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
                raise SetupError(
                    f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or later. "
                    "Install a newer Python or SQLite, or use PostgreSQL."
                )
            # SQLite takes one writer at a time, and a queue here is fairer and cheaper than its polling.
            self._writers = _sqlite_engine(address, 1)
            self._readers = _sqlite_engine(address, 2)
            self._lenders = {self._writers: Lender(self._writers, 1), self._readers: Lender(self._readers, 2)}
        else:
            self._lenders = {}
            self._writers = self._readers = _postgres_engine(address)

    def __str__(self) -> str:
        if isinstance(self._address, Path):
            return str(self._address)
        return self._address.shown

    def use_key(self, key: bytes) -> None:
        """Whoever has a connection can then recognise a forgotten player."""
        for engine in (self._readers, self._writers):
            engine.update_execution_options(mark_key=key)

    def read(self) -> AbstractAsyncContextManager[Connection]:
        return self._connect(self._readers)

    def write(self, *, patient: bool = False) -> AbstractAsyncContextManager[Connection]:
        """A connection on which each statement is committed by itself. A `patient` one has no time limit."""
        return self._connect(self._writers, patient)

    def transaction(self, *, patient: bool = False) -> AbstractAsyncContextManager[Connection]:
        # A pooler would refuse this limit as a start-up parameter, and pass a session's on to strangers.
        opening = f"BEGIN; SET LOCAL lock_timeout = '{0 if patient else LOCK_WAIT_SECONDS}s'"
        return self._connect(self._writers, patient, "BEGIN IMMEDIATE" if self.file else opening)

    def snapshot(self) -> AbstractAsyncContextManager[Connection]:
        """A connection whose reads all see one moment."""
        return self._connect(
            self._readers, opening="BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ"
        )

    async def checkpoint(self) -> None:
        """Afterwards a SQLite file holds everything by itself, and its log nothing that was deleted."""
        if not self.file:
            return
        with named_failures():
            self._opened = self._opened or self.file.stat()
            if await asyncio.to_thread(wal.was_replaced, self.file, self._opened):
                self.replaced.set()
                return
        async with self.write() as connection:
            await wal.checkpoint(connection)

    async def close(self) -> None:
        for lender in self._lenders.values():
            await lender.close()
        await self._readers.dispose()
        await self._writers.dispose()

    @asynccontextmanager
    async def _connect(
        self, engine: AsyncEngine, patient: bool = False, opening: str = ""
    ) -> AsyncIterator[Connection]:
        silence = None if patient else SILENCE_SECONDS
        with named_failures():
            async with (
                self._lenders[engine].connect(_POOL_WAIT_SECONDS)
                if self.file
                else postgres.connect(engine, opening, silence) as connection
            ):
                if not opening:
                    yield connection
                    return
                try:
                    if self.file:
                        await fast_path.run(connection, opening)
                    yield connection
                    await fast_path.run(connection, "COMMIT")
                except BaseException:
                    # A full disk or a lost connection has rolled back already.
                    with suppress(sa.exc.SQLAlchemyError):
                        await connection.exec_driver_sql("ROLLBACK")
                    raise


def upsert(connection: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can take ON CONFLICT."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    return postgresql.insert(table)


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
        raise StorageError(phrase("the database is too busy")) from error
    except Exception as error:
        if isinstance(error, OSError | sqlite3.Error) or type(error).__module__.startswith("asyncpg"):
            raise _failure(error) from error
        raise


def _failure(error: BaseException | None) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    cause = _SQLITE_CAUSES.get(code) or _POSTGRES_CAUSES.get(getattr(error, "sqlstate", ""))
    is_damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    kind = DamagedDatabase if is_damaged else StorageError
    if isinstance(error, ssl.SSLCertVerificationError):
        return StorageError(
            phrase("the database server's certificate was not accepted"), error.verify_message
        )
    said = str(error).partition("\n")[0].rpartition(">: ")[2] or "it timed out"
    return kind(cause or phrase("the database does not answer"), "" if cause else said)


def _engine(url: sa.URL, connections: int, **driver: object) -> AsyncEngine:
    return create_async_engine(
        url,
        # Transactions are begun by hand: the SQLite driver's own leave out CREATE TABLE and SELECT.
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        hide_parameters=True,
        pool_size=connections,
        max_overflow=0,
        # The connection that was used last is the likeliest to be alive, and to have its statements prepared.
        pool_use_lifo=True,
        pool_timeout=_POOL_WAIT_SECONDS,
        connect_args=driver,
    )


def _sqlite_engine(file: Path, connections: int) -> AsyncEngine:
    engine = _engine(
        sa.URL.create("sqlite+aiosqlite", database=str(file)), connections, timeout=LOCK_WAIT_SECONDS
    )
    sa.event.listen(engine.sync_engine, "do_connect", lambda *_: wal.refuse_foreign_log(file))
    sa.event.listen(engine.sync_engine, "connect", _tune_sqlite)
    return engine


def _postgres_engine(address: Postgres) -> AsyncEngine:
    engine = _engine(
        sa.URL.create("postgresql+asyncpg"),
        postgres.CONNECTIONS,
        dsn=address.dsn,
        ssl=address.tls,
        timeout=address.connect_seconds,
        # No statement is kept prepared until a connection is known to reach no pooler.
        statement_cache_size=0,
        prepared_statement_cache_size=0,
        prepared_statement_name_func=str,
    )
    postgres.tune(engine)
    return engine


def _tune_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA secure_delete = ON")
    # A log that SQLite began by itself would not say which file it belongs to.
    cursor.execute("PRAGMA wal_autocheckpoint = 0")
    cursor.close()
