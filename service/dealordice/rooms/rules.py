"""What a game's shared board or cage must do. Like all rules, it is immutable and has no side effect."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

from dealordice.fairness import Seeds
from dealordice.score import Score

Mode = Literal["together", "apart"]
Role = Literal["host", "banker"]

T_co = TypeVar("T_co", covariant=True)


class Entry(NamedTuple):
    """A seat that is still in."""

    number: int
    cents: int | None
    history: str | None
    """What the game keeps about this seat, in its own form."""
    answer: str | None
    """JSON, or None for silence."""


class Draw(NamedTuple):
    """The host's part in the draw that a settle may make."""

    client_seed: str | None = None
    said: Any = None
    """What came out, if the draws are entered."""
    of_others: Any = None
    """In a replay that leaves seats out, what the settle needs to know of them."""


class Change(NamedTuple):
    number: int
    score: Score
    history: str | None


class Settlement(NamedTuple, Generic[T_co]):
    state: T_co
    changes: Sequence[Change]
    details: Mapping[str, Any]
    """What the event tells besides the answers."""


class Shared(Protocol):
    @property
    def seeds(self) -> Seeds: ...
    @property
    def phase(self) -> str: ...
    @property
    def actions(self) -> tuple[str, ...]: ...
    @property
    def roles(self) -> tuple[Role, ...]: ...
    def role_for(self, action: str) -> Role: ...

    @property
    def asks(self) -> str | None:
        """The move with which seats answer, while a prompt is open."""

    @property
    def answers_closed(self) -> bool:
        """Whether the open prompt has stopped taking answers, though it is yet to be settled."""

    @property
    def currency(self) -> str: ...
    @property
    def starting_cents(self) -> int | None: ...

    def settle(self, entries: Sequence[Entry], draw: Draw) -> Settlement[Self]: ...

    def close(self, entries: Sequence[Entry]) -> Settlement[Self]:
        """Finish now, unless it has just finished, and give those who are still in their final scores."""

    def restarted(self, seeds: Seeds) -> Self:
        """The same rules, from the start."""

    def lone_game(self, seeds: Seeds) -> Any:
        """A new game with the same rules, for a seat that plays apart."""
