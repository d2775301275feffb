"""What a case can hold."""

from typing import NamedTuple

MIN_PRIZES, MAX_PRIZES = 3, 100
MAX_STOCK = 10_000


class Prize(NamedTuple):
    amount: int  # in cents
    label: str | None = None


class StockedPrize(NamedTuple):
    prize: Prize
    stock: int | None = None  # how often it can be won, if there is a limit
