"""The exact worth of refusing an offer, by backward induction over every set of prizes that can remain.

Nothing the player sees tells the closed cases apart, so each prize in play is equally likely to be opened
next, or to be in the held case. A position is therefore just the set of prizes in play, and a swap is
worth nothing.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dealordice.deal.bankers.base import Banker, Situation
from dealordice.deal.bankers.bulk import Masks, bulk_offers, sum_over

MAX_PRIZES_IN_PLAY = 20
_BATCH = 32_768  # sets at a time: small enough to stay in the processor's cache


@dataclass(frozen=True, slots=True)
class Utility:
    """Constant relative risk aversion in wealth plus winnings, both in cents.

    It is scaled by wealth and lacks the textbook's "- 1", which would swamp the value at high aversions.
    """

    risk_aversion: float
    wealth: int

    def of(self, winnings: NDArray[Any]) -> NDArray[Any]:
        if self.risk_aversion == 1:
            return np.asarray(np.log1p(winnings / self.wealth))
        power = 1 - self.risk_aversion
        return np.asarray((1 + winnings / self.wealth) ** power / power)

    def certainty_equivalent(self, utility: float) -> float:
        if self.risk_aversion == 1:
            return self.wealth * math.expm1(utility)
        power = 1 - self.risk_aversion
        return self.wealth * (math.pow(utility * power, 1 / power) - 1)


def play_on_value(situation: Situation, banker: Banker, utility: Utility) -> float:
    """The sure amount, in cents, that is as good as refusing this round's offer and then playing best."""
    count = len(situation.remaining)
    closed = [len(situation.prizes) - opened for opened in itertools.accumulate(situation.rounds)]
    later_rounds = {size: number for number, size in enumerate(closed, 1) if size < count}
    prize_utilities = utility.of(np.array(situation.remaining))

    sizes = _set_sizes(count)
    values = np.zeros(1 << count)
    for size in range(closed[-1], count + 1):
        for masks in _batches(np.flatnonzero(sizes == size)):
            if size == closed[-1]:
                value = sum_over(masks, prize_utilities) / size
            else:
                value = _sum_after_one_opening(values, masks, size) / size
            if size in later_rounds:
                offers = bulk_offers(banker, situation, later_rounds[size], masks)
                value = np.maximum(value, utility.of(offers))
            values[masks] = value
    return utility.certainty_equivalent(float(values[-1]))


def _set_sizes(count: int) -> NDArray[np.uint8]:
    return np.bitwise_count(np.arange(1 << count, dtype=np.uint32))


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
