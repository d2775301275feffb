"""How far each built-in banker, and the forecast, is from the British show's offers.

Usage: python -m benchmarks.banker_error OFFERS.csv

`uk_offers` describes the file.
"""

import itertools
import statistics
import sys
from collections import defaultdict

from benchmarks.uk_offers import UK, cents, read, situation
from dealordice.deal.odds.forecast import forecast
from dealordice.deal.odds.position import Position, RealOffer, quotes


def main(file: str) -> None:
    errors = defaultdict(list)
    for _, rows in itertools.groupby(read(file), lambda row: row["game"]):
        previous = None
        for row in rows:
            real = RealOffer(situation(row), cents(row["offer"]))
            expected = forecast(Position(UK, real.situation, at_offer=True, previous=previous))
            assert expected is not None
            for name, quote in (quotes(UK, real.situation) | {"forecast": expected}).items():
                errors[name].append(abs(quote / real.amount - 1))
            previous = real
    for name, values in errors.items():
        print(f"{name:<10} median error {statistics.median(values):.1%} over {len(values):,} offers")


if __name__ == "__main__":
    main(sys.argv[1])
