"""Counts long work that is under way, so that no address can take every place."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from dealordice.errors import Unavailable


class UnderWay:
    def __init__(self, what: str) -> None:
        """`what` names the work in a refusal."""
        self._what = what
        self._counts: Counter[str] = Counter()  # by address

    def count(self, address: str) -> int:
        return self._counts[address]

    @contextmanager
    def place(self, address: str, *, per_address: int, in_all: int) -> Iterator[None]:
        if self._counts[address] >= per_address:
            raise Unavailable(
                f"Your address has {per_address} {self._what} under way already. Retry shortly."
            )
        if self._counts.total() >= in_all:
            raise Unavailable(f"{in_all} {self._what} are under way already. Retry shortly.")
        self._counts[address] += 1
        try:
            yield
        finally:
            self._counts -= Counter([address])  # This forgets an address that has none left.
