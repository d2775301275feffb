"""What a move in any game's rules gives back."""

from typing import Any, Generic, NamedTuple, TypeVar

S_co = TypeVar("S_co", covariant=True)


class Move(NamedTuple, Generic[S_co]):
    state: S_co
    event: Any
    """What happened, as one of the game's own event types. None if nothing changed."""
