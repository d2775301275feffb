"""How far each built-in banker is from the British show's offers.

Usage: python -m benchmarks.banker_error OFFERS.csv

The file has a row for each offer, with the columns `round`, `offer`, and `remaining` (the prizes in play,
separated by spaces). docs/bankers.md says where the data comes from.
"""

import csv
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from dealordice import Situation
from dealordice.deal.formats import FORMATS
from dealordice.deal.odds.position import quotes
from dealordice.money import CENTS

UK = FORMATS["uk"].rules

if __name__ == "__main__":
    errors = defaultdict(list)
    for row in csv.DictReader(Path(sys.argv[1]).read_text("utf-8-sig").splitlines()):
        remaining = tuple(sorted(round(float(prize) * CENTS) for prize in row["remaining"].split()))
        for name, quote in quotes(UK, Situation(UK.amounts, remaining, int(row["round"]), UK.rounds)).items():
            errors[name].append(abs(quote / CENTS / float(row["offer"]) - 1))
    for name, values in errors.items():
        print(f"{name:<10} median error {statistics.median(values):.1%} over {len(values):,} offers")
