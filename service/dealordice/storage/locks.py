"""A lock on a number rather than on a row, for a limit that spans many rows."""

from typing import Any

from sqlalchemy import ColumnElement
from sqlalchemy.ext.compiler import compiles


class TransactionLock(ColumnElement[None]):
    """Select this to wait for the lock, which is then held until the transaction ends."""

    inherit_cache = False

    def __init__(self, number: int) -> None:
        self.number = number


@compiles(TransactionLock, "sqlite")
def _on_sqlite(*_: Any, **__: Any) -> str:
    return "NULL"  # It has only one writer at a time.


@compiles(TransactionLock, "postgresql")
def _on_postgres(lock: TransactionLock, *_: Any, **__: Any) -> str:
    return f"pg_advisory_xact_lock({lock.number})"
