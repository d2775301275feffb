"""The exact worth of refusing an offer, by backward induction over every set of prizes that can remain.

Nothing the player sees tells the closed cases apart, so each prize in play is equally likely to be opened
next, or to be in the held case. A position is therefore just the set of prizes in play, and a swap is
worth nothing.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealordice.cases.bankers.base import Banker, Situation
from dealordice.cases.bankers.bulk import Masks, bulk_offers, sum_over
from dealordice.deal.odds.utility import Utility

MAX_PRIZES_IN_PLAY = 20
_MAX_QUICK_PRIZES = 12  # Each prize in play doubles the work.
_FEW_SETS = 10  # For so few, asking the banker about each is quicker than its bulk form.
_BATCH = 32_768  # sets at a time: small enough to stay in the processor's cache

LaterOffers = Banker | bytes
"""A built-in banker, or what another would offer in each of `later_situations`, as `packed` gives it."""


class _Step(NamedTuple):
    size: int
    masks: Masks
    offers: NDArray[Any] | None


class GameTree:
    """Every position that can follow a refusal, with its offer, ready to be solved for any player."""

    def __init__(self, situation: Situation, later: LaterOffers) -> None:
        self.remaining = situation.remaining
        self._final_size = len(situation.prizes) - sum(situation.rounds)
        self._steps: list[_Step] = []
        rounds, quoted = _later_rounds(situation), 0
        for size, masks in _sets_by_size(
            len(self.remaining), range(self._final_size, len(self.remaining) + 1)
        ):
            for batch in _batches(masks):
                if size not in rounds:
                    offers = None
                elif isinstance(later, Banker):
                    offers = bulk_offers(later, situation, rounds[size], batch)
                else:
                    offers = np.frombuffer(later, np.int64)[quoted : quoted + len(batch)]
                    quoted += len(batch)
                self._steps.append(_Step(size, batch, offers))

    def solve(self, utility: Utility) -> "Solution":
        utility = utility.up_to(self.remaining[-1])
        prize_utilities = utility.of(np.array(self.remaining))
        values = np.zeros(1 << len(self.remaining))
        for size, masks, offers in self._steps:
            if size == self._final_size:
                value = sum_over(masks, prize_utilities) / size
            else:
                value = _sum_after_one_opening(values, masks, size) / size
            values[masks] = value if offers is None else np.maximum(value, utility.of(offers))
        return Solution(self.remaining, self._final_size, utility, values)


class Solution(NamedTuple):
    prizes: tuple[int, ...]
    final_size: int
    utility: Utility
    values: NDArray[np.float64]  # of each set, to a player who takes or refuses its offer correctly

    def play_on_value(self, remaining: Sequence[int] | None = None) -> float:
        """The sure amount, in cents, that is as good as refusing and then playing best.

        By default in the first position, and otherwise in a later one.
        """
        if remaining is None or len(remaining) == len(self.prizes):
            return self.utility.certainty_equivalent(float(self.values[-1]))
        if len(remaining) == self.final_size:
            return self.utility.worth(remaining)
        unused = enumerate(self.prizes)
        bits = [1 << next(place for place, prize in unused if prize == amount) for amount in remaining]
        mask = sum(bits)
        return self.utility.certainty_equivalent(
            sum(self.values.item(mask ^ bit) for bit in bits) / len(bits)
        )


def play_on_value(situation: Situation, later: LaterOffers, utility: Utility) -> float:
    return GameTree(situation, later).solve(utility).play_on_value()


def offers_in_next_round(situation: Situation, later: LaterOffers) -> NDArray[np.int64]:
    """The offer for each set of prizes that can remain when the next one is due."""
    size, number = max(_later_rounds(situation).items())
    count = math.comb(len(situation.remaining), size)
    if not isinstance(later, Banker):  # The largest sets are packed last.
        return np.frombuffer(later, np.int64)[-count:]
    if count <= _FEW_SETS:
        sets = itertools.combinations(situation.remaining, size)
        return np.array(
            [later.offer(Situation(situation.prizes, left, number, situation.rounds)) for left in sets],
            np.int64,
        )
    [(_, masks)] = _sets_by_size(len(situation.remaining), [size])
    offers = [bulk_offers(later, situation, number, batch) for batch in _batches(masks)]
    return np.concatenate(offers).astype(np.int64)


def is_quick(situation: Situation) -> bool:
    """Whether solving it takes only milliseconds."""
    return len(situation.remaining) <= _MAX_QUICK_PRIZES


def count_later_situations(situation: Situation) -> int:
    return sum(math.comb(len(situation.remaining), size) for size in _later_rounds(situation))


def later_situations(situation: Situation) -> Iterator[Situation]:
    """Every one in which an offer can still fall due."""
    rounds = _later_rounds(situation)
    for size, masks in _sets_by_size(len(situation.remaining), sorted(rounds)):
        for mask in masks.tolist():
            remaining = tuple([prize for place, prize in enumerate(situation.remaining) if mask >> place & 1])
            yield Situation(situation.prizes, remaining, rounds[size], situation.rounds)


def packed(offers: Sequence[int]) -> bytes:
    """The offers as bytes, which take little room in a cache."""
    return np.array(offers, np.int64).tobytes()


def _later_rounds(situation: Situation) -> dict[int, int]:
    """Their numbers, by how many prizes are in play at their offers."""
    closed = [len(situation.prizes) - opened for opened in itertools.accumulate(situation.rounds)]
    return {size: number for number, size in enumerate(closed, 1) if size < len(situation.remaining)}


def _sets_by_size(count: int, sizes: Sequence[int]) -> Iterator[tuple[int, Masks]]:
    set_sizes = np.bitwise_count(np.arange(1 << count, dtype=np.uint32))
    return ((size, np.flatnonzero(set_sizes == size)) for size in sizes)


def _batches(masks: Masks) -> Iterator[Masks]:
    return (masks[start : start + _BATCH] for start in range(0, len(masks), _BATCH))


def _sum_after_one_opening(values: NDArray[np.float64], masks: Masks, size: int) -> NDArray[np.float64]:
    total = np.zeros(len(masks))
    untried = masks.copy()
    for _ in range(size):
        lowest_bit = untried & -untried
        total += values.take(masks ^ lowest_bit)
        untried ^= lowest_bit
    return total
