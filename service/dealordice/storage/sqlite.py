"""The SQLite runner: units run on the event loop, and a thread syncs each group of them to disk at once."""

import asyncio
import sqlite3
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock
from sqlalchemy import NullPool, create_engine
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from dealordice.errors import SetupError, Unavailable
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

_MAX_GROUP = 128
_LOCK_RETRY_SECONDS = 0.001
_SETUP_WAIT_SECONDS = 60
_OWNER_ONLY = 0o600  # The file holds the seeds of games in play.
_STATEMENTS = Statements(sqlite.dialect(paramstyle="named"))


class _Job(NamedTuple):
    unit: Unit[Any]
    answer: asyncio.Future[Any]


class SqliteDatabase:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._waiting: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._syncer = ThreadPoolExecutor(1, thread_name_prefix="sqlite-sync")
        self._connections: list[sqlite3.Connection] = []

    def migrate(self) -> None:
        engine = create_engine(
            "sqlite://", creator=lambda: self._connect(_SETUP_WAIT_SECONDS), poolclass=NullPool
        )
        try:
            if not self.path.exists():
                self.path.touch(_OWNER_ONLY)
            # Turning on WAL does not wait for other processes, so simultaneous first starts take turns.
            with FileLock(f"{self.path}-lock", timeout=_SETUP_WAIT_SECONDS), engine.connect() as connection:
                # Rebuilding a table must not cascade.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                schema.upgrade(connection)
                connection.commit()
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except (OSError, DBAPIError) as error:
            reason = first_line(getattr(error, "orig", error))
            raise SetupError(f"The database {self.path} cannot be written: {reason}.") from None

    def backup(self, target: Path) -> None:
        """Write a consistent copy to a new file while others go on writing."""
        partial = target.with_name(f"{target.name}-partial")
        try:
            partial.unlink(missing_ok=True)
            partial.touch(_OWNER_ONLY)
            with closing(self._connect(WAIT_SECONDS)) as source, closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            partial.rename(target)
        except (OSError, sqlite3.Error) as error:
            with suppress(OSError):
                partial.unlink()
            raise SetupError(f"The backup to {target} failed: {first_line(error)}.") from None

    async def read(self, unit: Unit[T]) -> T:
        # In WAL mode a reader never waits for a writer, and a look-up costs less than a hop to a thread.
        try:
            return unit(Records(self._reader.cursor(), _STATEMENTS))
        except sqlite3.DatabaseError as error:
            raise database_away(error) from error

    async def write(self, unit: Unit[T]) -> T:
        if len(self._waiting) >= MAX_WAITING:
            raise queue_full()
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(unit, answer))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await answer

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._syncer.shutdown()
        for connection in self._connections:
            connection.close()

    async def _drain(self) -> None:
        while self._waiting:
            try:
                await self._begin()
            except sqlite3.Error as error:
                self._fail(self._take(len(self._waiting)), error)
            else:
                await self._run_group(self._take(_MAX_GROUP))
            # Answers go out first, which also gives other processes a turn at the lock.
            await asyncio.sleep(0)

    async def _begin(self) -> None:
        """Take the write lock. SQLite's own waiting would block the loop, and backs off until it starves."""
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                self._writer.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(_LOCK_RETRY_SECONDS)

    async def _run_group(self, group: list[_Job]) -> None:
        # Even a refusal waits for the commit, since it may rest on an earlier move in the same group.
        try:
            outcomes = [self._run_unit(job.unit) for job in group]
            await asyncio.get_running_loop().run_in_executor(self._syncer, self._writer.commit)
        except sqlite3.Error as error:
            self._fail(group, error)
            self._writer.rollback()
            return
        for job, (result, refusal) in zip(group, outcomes, strict=True):
            _settle(job, result, refusal)

    def _run_unit(self, unit: Unit[T]) -> tuple[T | None, Exception | None]:
        cursor = self._writer.cursor()
        cursor.execute("SAVEPOINT unit")
        try:
            outcome: tuple[T | None, Exception | None] = unit(Records(cursor, _STATEMENTS)), None
        except sqlite3.OperationalError:
            raise  # A full or failing disk may have undone the whole transaction.
        except Exception as error:
            cursor.execute("ROLLBACK TO unit")
            outcome = None, error
        cursor.execute("RELEASE unit")
        return outcome

    def _take(self, most: int) -> list[_Job]:
        return [self._waiting.popleft() for _ in range(min(most, len(self._waiting)))]

    def _fail(self, group: list[_Job], error: sqlite3.Error) -> None:
        detail = database_away(error).detail
        for job in group:
            _settle(job, None, Unavailable(detail))

    @cached_property
    def _reader(self) -> sqlite3.Connection:
        self._connections.append(self._connect(wait_seconds=1))
        return self._connections[-1]

    @cached_property
    def _writer(self) -> sqlite3.Connection:
        self._connections.append(self._connect(wait_seconds=0))
        return self._connections[-1]

    def _connect(self, wait_seconds: float) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=wait_seconds, isolation_level=None, check_same_thread=False
        )
        connection.executescript("""
            PRAGMA synchronous = FULL;
            PRAGMA fullfsync = ON;  -- Without it, macOS leaves a commit in the drive's cache.
            PRAGMA foreign_keys = ON;
            PRAGMA temp_store = MEMORY;
            PRAGMA journal_size_limit = 67108864;
        """)
        return connection


def _settle(job: _Job, result: object, error: Exception | None) -> None:
    if job.answer.cancelled():
        return
    if error is None:
        job.answer.set_result(result)
    else:
        job.answer.set_exception(error)
