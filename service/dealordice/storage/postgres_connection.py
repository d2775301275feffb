"""One thread's connection to PostgreSQL, direct or through a pooler, and how units run on it."""

import socket
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus
from sqlalchemy.dialects import postgresql

from dealordice.storage.database import WAIT_SECONDS, Unit, UnitResult
from dealordice.storage.records import Records, Statements

AWAY = (
    psycopg.OperationalError,
    psycopg.InterfaceError,
    errors.ReadOnlySqlTransaction,
    errors.UndefinedTable,
)
"""Failures of the database rather than of one unit."""

_STATEMENTS = Statements(postgresql.psycopg.dialect(paramstyle="pyformat"))  # type: ignore[no-untyped-call]

Access = Literal["read", "read_consistent", "write"]


def _settings(*, local: bool) -> str:
    return f"""
        SELECT set_config('statement_timeout', '{WAIT_SECONDS}s', {local}),
            set_config('idle_in_transaction_session_timeout', '{2 * WAIT_SECONDS}s', {local}),
            CASE current_setting('synchronous_commit')
                WHEN 'off' THEN set_config('synchronous_commit', 'on', {local})
            END
    """


class PostgresConnection:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self._driver = psycopg.connect(**options, autocommit=True)
        self._cursor = self._driver.cursor()
        try:
            # A pooler reports a made-up process id on connecting, so it differs from the server's real one.
            [(process,)] = self._cursor.execute("SELECT pg_backend_pid()")
            self._pooled = process != self._driver.info.backend_pid
            if self._pooled:
                # Each transaction may get another session, which other programs use too: keep nothing in it.
                self._driver.prepare_threshold = None
            else:
                self._command(_settings(local=False))
        except psycopg.Error:
            self.close()
            raise

    @property
    def closed(self) -> bool:
        return self._driver.closed

    def run(self, units: Sequence[Unit[Any]], access: Access) -> list[UnitResult]:
        """Run the units in one transaction, and leave it to be committed. A lone unit's error is raised."""
        try:
            if access != "read" or self._pooled:  # Otherwise a read saves two round trips.
                self._begin(access)
            if len(units) == 1:
                return [UnitResult(units[0](Records(self._cursor, _STATEMENTS)))]
            if (outcomes := self._run_without_savepoints(units)) is not None:
                return outcomes
            self._driver.rollback()
            self._begin(access)
            return [self._run_in_savepoint(unit) for unit in units]
        except BaseException:
            if not self.closed:
                self._driver.rollback()
            raise

    def commit(self) -> None:
        self._driver.commit()

    def close(self) -> None:
        self._driver.close()

    def cut(self) -> None:
        """Free a thread that is waiting on a frozen server, or it would keep the process from ending."""
        with (
            suppress(OSError, psycopg.Error),
            socket.socket(fileno=socket.dup(self._driver.fileno())) as link,
        ):
            link.shutdown(socket.SHUT_RDWR)

    def _run_without_savepoints(self, units: Sequence[Unit[Any]]) -> list[UnitResult] | None:
        """The quick way. Returns None if a failed unit left changes, so that all must be run again."""
        outcomes = []
        for unit in units:
            outcome, must_undo = self._try(unit)
            if must_undo:
                return None
            outcomes.append(outcome)
        return outcomes

    def _run_in_savepoint(self, unit: Unit[Any]) -> UnitResult:
        self._command("SAVEPOINT unit")  # The commit releases them all.
        outcome, must_undo = self._try(unit)
        if must_undo:
            self._command("ROLLBACK TO unit")
        return outcome

    def _try(self, unit: Unit[Any]) -> tuple[UnitResult, bool]:
        """The outcome, and whether the unit left something that must be undone."""
        cursor = _WatchedCursor(self._cursor)
        try:
            return UnitResult(unit(Records(cursor, _STATEMENTS))), False
        except AWAY:
            raise
        except Exception as error:
            aborted = self._driver.info.transaction_status == TransactionStatus.INERROR
            return UnitResult(error=error), cursor.wrote or aborted

    def _begin(self, access: Access) -> None:
        isolation = "REPEATABLE READ" if access == "read_consistent" else "READ COMMITTED"
        self._command(f"BEGIN ISOLATION LEVEL {isolation}; {_settings(local=True) if self._pooled else ''}")

    def _command(self, sql: str) -> None:
        self._cursor.execute(sql, prepare=False)


class _WatchedCursor:
    def __init__(self, cursor: psycopg.Cursor[Any]) -> None:
        self._cursor = cursor
        self.wrote = False

    @property
    def rowcount(self) -> int:
        return self._cursor.rowcount

    def execute(self, sql: str, parameters: Mapping[str, Any], /) -> object:
        self.wrote = self.wrote or not sql.startswith("SELECT")
        return self._cursor.execute(sql, parameters)

    def executemany(self, sql: str, rows: Iterable[Mapping[str, Any]], /) -> None:
        self.wrote = True
        self._cursor.executemany(sql, rows)

    def fetchall(self) -> Sequence[Any]:
        return self._cursor.fetchall()
