"""What a kind of game must provide to be stored and served."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, Protocol, TypeVar

from pydantic import TypeAdapter, ValidationError

from dealordice.errors import Unavailable
from dealordice.fairness import Seeds
from dealordice.storage.records import GameRow

Role = Literal["player", "banker"]
Json = Mapping[str, Any]


class State(Protocol):
    """A game's rules and secrets: an immutable dataclass whose moves return a new one."""

    @property
    def seeds(self) -> Seeds: ...
    @property
    def finished(self) -> bool: ...
    @property
    def actions(self) -> tuple[str, ...]: ...
    def role_for(self, action: str) -> Role: ...


S = TypeVar("S", bound=State)


@dataclass(frozen=True, slots=True)
class Saved(Generic[S]):
    """A game at one version."""

    id: str
    version: int
    created_at: str
    updated_at: str
    title: str | None
    player: str | None
    state: S

    def after_move(self, state: S, at: str) -> "Saved[S]":
        return Saved(self.id, self.version + 1, self.created_at, at, self.title, self.player, state)


@dataclass(frozen=True)
class Schemas:
    """The types that OpenAPI shows for a kind."""

    game: Any
    created: Any
    events: Any
    transcript: Any


@dataclass(frozen=True)
class Kind(Generic[S]):
    name: str
    """In URLs and in the database."""
    short_name: str
    """In operation ids."""
    title: str
    state_type: type[S]
    schemas: Schemas
    example: Callable[[], Saved[S]]

    view: Callable[[Saved[S]], Json]
    """All that a client may see."""
    event: Callable[[S, Saved[S]], Json]
    """The public record of the move from one state to the next."""
    board: Callable[[S], str]

    csv_columns: tuple[str, ...]
    csv_rows: Callable[[Json], Iterable[Json]]
    """An event as flat rows."""
    summary: Callable[[S], Json]
    """A game's row in `dealordice export`."""

    restart: Callable[[Json, Seeds], S]
    """The state in which a game began, from its final view."""
    replay: Callable[[S, Json], S]
    """Make the move that an event records."""
    taken_on_trust: Callable[[S], str | None] = lambda _: None
    """A sentence on what, if anything, replaying this game cannot check."""

    snapshot_format: int = 1
    """Raise this when older code would misread the state, and convert the older formats in `load`."""

    def dump(self, state: S) -> str:
        return self._snapshots.dump_json(state).decode()

    def load(self, row: GameRow) -> Saved[S]:
        if row.snapshot_format > self.snapshot_format:
            raise Unavailable("A newer release saved this game. Retry once this server has been upgraded.")
        try:
            state = self._snapshots.validate_json(row.snapshot)
        except ValidationError:  # Its message would put the seed in the log.
            raise RuntimeError("A stored snapshot is damaged.") from None
        return Saved(row.id, row.version, row.created_at, row.updated_at, row.title, row.player, state)

    @cached_property
    def _snapshots(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state_type)
