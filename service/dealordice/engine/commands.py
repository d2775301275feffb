"""What is asked of a game, and by whom."""

import hashlib
from collections.abc import Awaitable, Callable, Container
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

from dealordice.errors import LimitReached
from dealordice.moves import Move
from dealordice.validation.fields import RequestModel

S = TypeVar("S")

MAX_NO_OP_KEYS = 1_000


class Attempt(NamedTuple):
    """Who asks to change what, and on which conditions."""

    id: str
    token: str | None
    idempotency_key: str | None = None
    if_match: Container[int] | None = None


@dataclass(frozen=True, slots=True)
class Deferred(Generic[S]):
    """The move passed every check, but needs something that cannot be fetched inside a transaction."""

    prepare: Callable[[], Awaitable["Command[S]"]]
    """Fetches it, and gives the command to try instead."""


class Fingerprinted(Protocol):
    @property
    def action(self) -> str: ...

    def fingerprint(self) -> str:
        """Equal for requests that mean the same, so that a retry can be told from a reused key."""


class Command(Fingerprinted, Protocol[S]):
    def apply(self, state: S, /) -> Move[S] | Deferred[S]: ...


class MoveRequest(RequestModel):
    action: ClassVar[str]

    def fingerprint(self) -> str:
        # Without the nulls, a later release's new optional field leaves stored fingerprints valid.
        return hashlib.sha256(f"{self.action} {self.model_dump_json(exclude_none=True)}".encode()).hexdigest()


def require_spare_key(no_op_keys: int) -> None:
    """A move that changes nothing is not bounded by the game's length, so its receipts are counted."""
    if no_op_keys >= MAX_NO_OP_KEYS:
        raise LimitReached(
            f"{MAX_NO_OP_KEYS:,} requests with a new Idempotency-Key have changed nothing here. "
            "Read it instead of asking again. Other moves still work."
        )
