"""How a player stands, in any game."""

from typing import NamedTuple


class Score(NamedTuple):
    cents: int | None = None
    label: str | None = None
    """That of the prize that was won."""
    outcome: str | None = None
    """None while still playing."""
