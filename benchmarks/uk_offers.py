"""Reads the British show's offers. docs/bankers.md says where the data comes from.

The file has a row for each offer, with the columns `game`, `round`, `offer`, and `remaining` (the prizes in
play, separated by spaces). A game's rows are together, and in order.
"""

import csv
from pathlib import Path

from dealordice import Situation
from dealordice.deal.formats import FORMATS
from dealordice.money import CENTS

UK = FORMATS["uk"].rules


def read(file: str) -> list[dict[str, str]]:
    return list(csv.DictReader(Path(file).read_text("utf-8-sig").splitlines()))


def cents(pounds: str) -> int:
    return round(float(pounds) * CENTS)


def situation(row: dict[str, str]) -> Situation:
    remaining = tuple(sorted(map(cents, row["remaining"].split())))
    return Situation(UK.amounts, remaining, int(row["round"]), UK.rounds)
