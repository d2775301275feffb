"""What the British show's contestants' decisions say of their attitude to risk.

Usage: python -m benchmarks.contestants OFFERS.csv [WEALTH] [GAMES]

The file is that of `uk_offers`, with the columns `game` and `decision` too. Later offers are taken to be
`uk-tv`'s, and each contestant to have WEALTH pounds (25,000 by default). GAMES takes only the first.
"""

import itertools
import statistics
import sys
from collections.abc import Iterable

from benchmarks.uk_offers import cents, read, situation
from dealordice.cases.bankers.television import UkTvBanker
from dealordice.deal.odds.break_even import break_even
from dealordice.deal.odds.review import aversion_range
from dealordice.deal.odds.schemas import AversionRange


def _range(offers: Iterable[dict[str, str]], wealth: int) -> AversionRange:
    def even(row: dict[str, str]) -> float | None:
        return break_even(situation(row), UkTvBanker(), wealth, cents(row["offer"]))

    return aversion_range((row["decision"], even(row)) for row in offers)


def main(file: str, wealth: str = "25000", most: str = str(sys.maxsize)) -> None:
    games = itertools.islice(itertools.groupby(read(file), lambda row: row["game"]), int(most))
    ranges = [_range(offers, cents(wealth)) for _, offers in games]
    pairs = [(each["at_least"], each["at_most"]) for each in ranges]
    bounded = [(low, high) for low, high in pairs if low is not None and high is not None]
    midpoints = [(low + high) / 2 for low, high in bounded if low <= high]
    lower, median, upper = statistics.quantiles(midpoints, method="inclusive")
    print(f"{len(ranges):,} contestants, of whom {len(bounded):,} are bounded on both sides.")
    print(f"Of those, {len(midpoints):,} are consistent.")
    print(f"Their midpoints have the median {median:.2f}, and quartiles {lower:.2f} and {upper:.2f}.")
    of_all = statistics.median(sum(pair) / 2 for pair in bounded)
    print(f"With the inconsistent ones, the median is {of_all:.2f}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
