"""The PostgreSQL runner: a pool of threads, each with a connection, and a transaction for each unit.

Units are never grouped here: two nodes that lock several games in one transaction can deadlock.
"""

import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import NullPool, create_engine, func, select
from sqlalchemy.dialects import postgresql
from sqlalchemy.exc import DBAPIError

from dealordice.errors import SetupError
from dealordice.storage import schema
from dealordice.storage.database import (
    MAX_WAITING,
    WAIT_SECONDS,
    T,
    Unit,
    database_away,
    first_line,
    queue_full,
)
from dealordice.storage.records import Records, Statements

POOL_SIZE = 8
_MIGRATION_LOCK = 0x6465616C  # "deal"
_STATEMENTS = Statements(postgresql.psycopg.dialect(paramstyle="pyformat"))  # type: ignore[no-untyped-call]
_AWAY = (
    psycopg.OperationalError,
    psycopg.InterfaceError,
    errors.ReadOnlySqlTransaction,
    errors.UndefinedTable,
)

_CONNECTION_DEFAULTS = {
    "application_name": "dealordice",
    "client_encoding": "utf8",
    "connect_timeout": 3,
    "keepalives_idle": WAIT_SECONDS,
    "tcp_user_timeout": 2 * WAIT_SECONDS * 1000,
}
_SESSION_SETUP = f"""
    SET statement_timeout = '{WAIT_SECONDS}s';
    SET idle_in_transaction_session_timeout = '{2 * WAIT_SECONDS}s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
"""


class PostgresDatabase:
    def __init__(self, url: str) -> None:
        try:
            self._options: dict[str, Any] = _CONNECTION_DEFAULTS | conninfo_to_dict(url)
        except psycopg.ProgrammingError:  # Its message may quote the password.
            raise SetupError("DEALORDICE_DATABASE_URL is not a PostgreSQL URL that can be read.") from None
        self._pool = ThreadPoolExecutor(POOL_SIZE, thread_name_prefix="postgres")
        self._cursors: dict[int, psycopg.Cursor[Any]] = {}  # by thread
        self._waiting = 0

    def migrate(self) -> None:
        engine = create_engine(
            "postgresql+psycopg://",
            creator=lambda: psycopg.connect(**self._options),
            poolclass=NullPool,
            isolation_level="READ COMMITTED",
        )
        try:
            with engine.begin() as connection:
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                schema.upgrade(connection)
        except DBAPIError as error:
            raise SetupError(
                f"The PostgreSQL database cannot be used: {first_line(error.orig or error)}."
            ) from None

    async def read(self, unit: Unit[T]) -> T:
        return await self._submit(unit, writes=False)

    async def write(self, unit: Unit[T]) -> T:
        return await self._submit(unit, writes=True)

    async def close(self) -> None:
        stopping = asyncio.create_task(asyncio.to_thread(self._pool.shutdown, cancel_futures=True))
        while not (await asyncio.wait([stopping], timeout=1))[0]:
            for cursor in list(self._cursors.values()):
                _cut(cursor.connection)
        for cursor in self._cursors.values():
            cursor.connection.close()

    async def _submit(self, unit: Unit[T], *, writes: bool) -> T:
        if self._waiting >= MAX_WAITING:
            raise queue_full()
        self._waiting += 1
        try:
            async with asyncio.timeout(2 * WAIT_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._pool, self._run, unit, writes)
        except (*_AWAY, TimeoutError) as error:
            raise database_away(error) from error
        except psycopg.Error as error:
            raise RuntimeError(first_line(error)) from None
        finally:
            self._waiting -= 1

    def _run(self, unit: Unit[T], writes: bool) -> T:
        cursor = self._cursors.get(threading.get_ident()) or self._connect()
        try:
            result = _run_uncommitted(cursor, unit, writes)
        except psycopg.Error as error:
            if not (cursor.connection.closed or isinstance(error, errors.ReadOnlySqlTransaction)):
                raise
            # The connection dates from before a restart or a failover. Nothing was committed, so try anew.
            cursor.connection.close()
            cursor = self._connect()
            result = _run_uncommitted(cursor, unit, writes)
        cursor.connection.commit()
        return result

    def _connect(self) -> psycopg.Cursor[Any]:
        cursor = psycopg.connect(**self._options, autocommit=True).cursor()
        cursor.execute(_SESSION_SETUP)
        self._cursors[threading.get_ident()] = cursor
        return cursor


def _cut(connection: psycopg.Connection[Any]) -> None:
    """Free a thread that is waiting on a frozen server, or it would keep the process from ending."""
    with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(connection.fileno())) as link:
        link.shutdown(socket.SHUT_RDWR)


def _run_uncommitted(cursor: psycopg.Cursor[Any], unit: Unit[T], writes: bool) -> T:
    # Reads run outside a transaction, which saves two round trips.
    cursor.connection.autocommit = not writes
    try:
        return unit(Records(cursor, _STATEMENTS))
    except BaseException:
        if not cursor.connection.closed:
            cursor.connection.rollback()
        raise
