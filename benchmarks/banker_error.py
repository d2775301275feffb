"""How far each built-in banker is from the British show's offers.

Usage: python -m benchmarks.banker_error OFFERS.csv

`uk_offers` describes the file.
"""

import statistics
import sys
from collections import defaultdict

from benchmarks.uk_offers import UK, read, situation
from dealordice.deal.odds.position import quotes
from dealordice.money import CENTS

if __name__ == "__main__":
    errors = defaultdict(list)
    for row in read(sys.argv[1]):
        for name, quote in quotes(UK, situation(row)).items():
            errors[name].append(abs(quote / CENTS / float(row["offer"]) - 1))
    for name, values in errors.items():
        print(f"{name:<10} median error {statistics.median(values):.1%} over {len(values):,} offers")
