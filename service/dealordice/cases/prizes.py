"""What a case can hold."""

from typing import NamedTuple

MIN_PRIZES, MAX_PRIZES = 3, 100


class Prize(NamedTuple):
    amount: int  # in cents
    label: str | None = None
