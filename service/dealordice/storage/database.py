"""What the two runners have in common."""

import logging
from collections.abc import Callable
from typing import Protocol, TypeVar

from dealordice.errors import Unavailable
from dealordice.storage.records import Records

T = TypeVar("T")
Unit = Callable[[Records], T]
"""A unit of work: a plain function, which may be run again if its transaction never committed."""

MAX_WAITING = 2_000
WAIT_SECONDS = 5

logger = logging.getLogger(__name__)


class Database(Protocol):
    def migrate(self) -> None:
        """Bring the schema up to date and prove that it can be written, or raise SetupError."""

    async def read(self, unit: Unit[T]) -> T:
        """Run a unit that sees only committed data."""

    async def write(self, unit: Unit[T]) -> T:
        """Run a unit all or not at all, and return once it is on disk."""

    async def close(self) -> None: ...


def first_line(error: BaseException) -> str:
    """A driver's later lines may quote a row, and so a seed."""
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__


def database_away(error: BaseException) -> Unavailable:
    logger.error("The database failed: %s.", first_line(error))
    return Unavailable("The database cannot be used just now. Retry shortly, with the same Idempotency-Key.")


def queue_full() -> Unavailable:
    return Unavailable("Too many requests are waiting for the database. Retry shortly.")
