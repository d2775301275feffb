"""Deal or No Deal solved the slow and obvious way, sharing nothing with the solver."""

import functools
import itertools
import statistics
from decimal import Decimal, localcontext
from fractions import Fraction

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


def next_offers(remaining, cases_to_open, offer_for, latest):
    """Tries every held case and every set of the others. `offer_for` gives cents for the prizes left."""
    offers = []
    for held in range(len(remaining)):
        others = [case for case in range(len(remaining)) if case != held]
        for opened in itertools.combinations(others, cases_to_open):
            offers.append(
                offer_for(tuple(cents for case, cents in enumerate(remaining) if case not in opened))
            )
    exact = [Fraction(offer) for offer in offers]
    return {
        "cases_to_open": cases_to_open,
        "lowest": min(offers) / 100,
        "median": round(statistics.median(exact)) / 100,
        "mean": round(statistics.mean(exact)) / 100,
        "highest": max(offers) / 100,
        "chance_higher": None if latest is None else sum(offer > latest for offer in offers) / len(offers),
    }
