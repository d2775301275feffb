"""Deal or No Deal solved the slow and obvious way, sharing nothing with the solver."""

import functools
import itertools
import statistics
from decimal import Decimal, localcontext

from dealordice import Situation


def brute_force(situation, banker, risk_aversion, wealth):
    """Tries every held case and every set that a round can open, with textbook utility in 150 digits."""
    power = 1 - Decimal(str(risk_aversion))

    @functools.cache
    def utility(cents):
        return Decimal(wealth + cents).ln() if power == 0 else (Decimal(wealth + cents) ** power - 1) / power

    @functools.cache
    def refuse(remaining, number):
        if number == len(situation.rounds):
            return statistics.mean(map(utility, remaining))
        values = []
        for held, amount in enumerate(remaining):
            others = remaining[:held] + remaining[held + 1 :]
            for kept in itertools.combinations(others, len(others) - situation.rounds[number]):
                left = tuple(sorted((amount, *kept)))
                offer = banker.offer(Situation(situation.prizes, left, number + 1, situation.rounds))
                values.append(max(utility(offer), refuse(left, number + 1)))
        return sum(values) / len(values)

    with localcontext(prec=150):
        value = refuse(situation.remaining, situation.round)
        return float((value.exp() if power == 0 else (value * power + 1) ** (1 / power)) - wealth)
