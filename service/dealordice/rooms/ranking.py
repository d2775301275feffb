"""A seat's place. Every order and every rank, stored or shown, comes from its rank key.

The key is the score in cents, or for a seat with no rank, one of two numbers below every score.
"""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from dealordice.money import CENTS

ABSENT = -(2**62)
"""The room has finished, and the seat took no part."""
UNSCORED = ABSENT + 1


class Rankable(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def rank_key(self) -> int: ...


R = TypeVar("R", bound=Rankable)


def net_cents(cents: int | None, rebuys: int) -> int | None:
    """The score: what the game gives the seat, less the whole units that it was lent."""
    return None if cents is None else cents - rebuys * CENTS


def rank_key(score: int | None) -> int:
    return UNSCORED if score is None else score


def has_rank(key: int) -> bool:
    return key > UNSCORED


def in_order(rows: Iterable[R]) -> list[R]:
    return sorted(rows, key=lambda row: (-row.rank_key, row.number))


def ranked(rows: Iterable[R], offset: int = 0, first_rank: int | None = 1) -> Iterator[tuple[R, int | None]]:
    """For rows in order, from `offset`. A tie may have begun on an earlier page, hence `first_rank`."""
    rank, previous = first_rank, None
    for place, row in enumerate(rows, offset + 1):
        if previous not in (None, row.rank_key):
            rank = place
        previous = row.rank_key
        yield row, rank if has_rank(row.rank_key) else None
