"""Tells totals and subtotals from prizes."""

import functools
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from dealordice.deal.sheets.amounts import Amount
from dealordice.deal.sheets.entries import Entry

_TOTAL = re.compile(r"(?i)(grand |sub-?)?(total|sum):?")
_SPEAKS_OF_A_TOTAL = re.compile(r"(?i)tota+l|\bsum\b|summe|gesamt|[合小]計")
_MOST_COUNT_COLUMNS = 3  # It bounds the work on a wide sheet.


def totals_in(entries: list[Entry], mark: str) -> set[int]:
    """The places of rows that are called totals, or that add up those above and have no prize's name."""
    totals, doubtful = set[int](), set[int]()
    prizes: list[Entry] = []
    section: list[Entry] = []  # the prizes since the last total or blank line
    for n, entry in enumerate(entries):
        if n and entry.row.line > entries[n - 1].row.line + 1 and entry.label:
            section = []
        is_last = n == len(entries) - 1
        if entry.label:
            is_total = _is_a_named_total(entry, section, prizes, mark, is_last)
        else:  # On a board with few labels, such as 1, 2, 3, 6, a sum is chance.
            runs = [
                run for run in (section, prizes) if 2 * sum(bool(prize.label) for prize in run) > len(run)
            ]
            count = max((len(run) for run in runs if _adds_up(entry, run, mark)), default=0)
            is_total = count >= (1 if totals else 2)
            if is_total and count < 3 and not is_last:
                doubtful.add(n)
        if is_total:
            totals.add(n)
            section = []
        elif len(entry.amounts) == 1:
            prizes.append(entry)
            section.append(entry)
    # Two prizes often make a third, as in 5, 5, 10. That is doubted only in a table that labels all the rest.
    is_labelled_table = all(prize.label and prize.row.has_columns for prize in prizes)
    return totals if is_labelled_table or totals != doubtful else set()


def _is_a_named_total(
    entry: Entry, section: list[Entry], prizes: list[Entry], mark: str, is_last: bool
) -> bool:
    if _TOTAL.fullmatch(entry.label):
        return True
    if _SPEAKS_OF_A_TOTAL.search(
        entry.label
    ):  # "Toys total" is one if it adds up, but a film may be so named.
        return _adds_up(entry, section, mark) or _adds_up(entry, prizes, mark)
    return is_last and len(prizes) >= 3 and _adds_up(entry, prizes, mark)


def _adds_up(entry: Entry, run: list[Entry], mark: str) -> bool:
    if len(entry.amounts) != 1 or not (total := _number(entry.amounts[0], mark)):
        return False
    values = [_number(prize.amounts[0], mark) for prize in run]
    return any(
        total == sum(value * count for value, count in zip(values, counts, strict=True))
        for counts in _quantities(entry, run, mark)
    )


def _quantities(entry: Entry, run: list[Entry], mark: str) -> Iterator[list[Decimal]]:
    """One of each, and then each column that the row leaves empty or adds up, as it would one of counts."""
    yield [Decimal(1)] * len(run)
    filled = Counter(place for prize in run for place in prize.row.amounts if place != prize.column)
    for place, _ in filled.most_common(_MOST_COUNT_COLUMNS):
        counts = [_number(prize.row.amounts.get(place, Amount("1")), mark) for prize in run]
        if (own := entry.row.amounts.get(place)) is None or _number(own, mark) == sum(counts):
            yield counts


@functools.lru_cache(maxsize=2048)  # Each row may add up all those above it.
def _number(amount: Amount, mark: str) -> Decimal:
    return amount.value(mark) or Decimal(0)
