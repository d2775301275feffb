"""Finds each row's amount and label, and the rows that stand out from the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from dealordice.cases.prize_sheets.amounts import Amount, whole_amount
from dealordice.cases.prize_sheets.layout import Layout
from dealordice.cases.prize_sheets.problems import Unclear
from dealordice.cases.prize_sheets.typed_rows import YEAR, amount_in
from dealordice.sheets.rows import Number, Row

_TOTAL = r"(?i)\b((grand |sub-?)?(tota+le?s?|sum)|\w*summe|gesamt\w*|in all|altogether|[合小]計)\b"


class Entry(NamedTuple):
    row: Row
    amount: Amount

    def doubting(self, code: str, *values: str) -> "Entry":
        return Entry(self.row, self.amount._replace(doubt=self.amount.doubt or Unclear(code, *values)))


def entries_in(header: Row, rows: list[Row], layout: Layout) -> Iterator[Entry]:
    runs_across = len(rows) == 1 and len(layout.amounts) > 1  # The names are then above the amounts.
    for row in rows:
        if not layout.amounts or len(row.cells) == len(layout.amounts) == 1:
            yield Entry(
                row,
                _typed(
                    [cell for at, cell in row.filled.items() if at in layout.texts] or [*row.filled.values()]
                ),
            )
            continue
        for place in layout.amounts:
            at = layout.label_of(place)
            label = (runs_across and header.cell(place)) or ("" if at is None else row.cell(at))
            if row.cell(place) or label or len(layout.amounts) == 1:
                yield Entry(row, _in_column(row.cell(place), label))


def _typed(cells: list[str]) -> Amount:
    text = cells[0] if len(cells) == 1 else ", ".join(cells)  # A lone cell keeps its type.
    return amount_in(text) or Amount("0", label=text, doubt=Unclear("no_amount"))


def _in_column(cell: str, label: str) -> Amount:
    if (amount := amount_in(cell)) is None:
        guess = _typed([*filter(None, (label, cell))])  # The row may have slipped out of line.
        return guess._replace(doubt=Unclear("not_an_amount", cell) if cell else Unclear("no_amount"))
    doubt = amount.doubt
    if amount.label and (amount.is_bare or isinstance(cell, Number)):  # The words may be a unit.
        doubt = Unclear("not_an_amount", cell)
    elif (rival := whole_amount(label)) and rival.sign:
        doubt = Unclear("several_amounts")
    return amount._replace(label=", ".join(filter(None, (label, amount.label))), style="column", doubt=doubt)


def only_count(amounts: list[Amount]) -> bool:
    """Three or more bare, whole numbers that lie close together, as lots or quantities do."""
    numbers = [int(each.digits) for each in amounts if each.digits.isdecimal() and each.is_bare]
    if len(numbers) < max(3, len(amounts)):
        return False
    span, has_neighbours = max(numbers) - min(numbers), any(number + 1 in numbers for number in numbers)
    return (has_neighbours and span < 3 * len(numbers)) or 0 < span < min(numbers) / 5


def unlike_the_rest(entries: list[Entry]) -> Iterator[int]:
    amounts = [amount for _, amount in entries]
    styles = Counter(amount.style for amount in amounts if amount.style and amount.label and not amount.doubt)
    are_signed = 2 * sum(amount.is_bare for amount in amounts) <= len(amounts)
    for n, amount in enumerate(amounts):
        opens = n == 0 and len(amounts) > 2
        has_a_rare_style = amount.label and styles[amount.style] < max(styles.values(), default=0)
        lacks_a_sign = are_signed and amount.is_bare and amount.label and amount.digits != "0"
        # Amid a table's rows, a bare number is a cell with another format, and no title or note.
        lacks_a_sign = lacks_a_sign and not (len(entries[n].row.filled) > 1 and 0 < n < len(amounts) - 1)
        is_the_only_text = opens and amount.label and not any(each.label for each in amounts[1:])
        is_a_year = opens and amount.is_bare and YEAR.fullmatch(amount.digits)
        is_a_target = re.fullmatch(r"(?i)(target|goal|budget):?", amount.label)
        if has_a_rare_style or lacks_a_sign or is_the_only_text or is_a_year or is_a_target:
            yield n


def totals(entries: list[Entry], mark: str) -> Iterator[int]:
    """A sum that is written like the rest, in a list that goes on rising, is chance."""
    values = [amount.value(mark) or Decimal(0) for _, amount in entries]
    looks = [(row.is_bold, not each.label, bool(re.search(_TOTAL, each.label))) for row, each in entries]
    gaps = [n > 0 and row.line > entries[n - 1].row.line + 1 for n, (row, _) in enumerate(entries)] + [False]
    subtotals, prizes, start = _closing_each_part(values), list[int](), 0
    for n, value in enumerate(values):
        row, amount = entries[n]
        is_named = any(re.fullmatch(rf"{_TOTAL}( \w+)?:?", text) for text in (amount.label, *row.cells))
        has_a_new_look = any(has and not any(looks[at][k] for at in prizes) for k, has in enumerate(looks[n]))
        stands_out = len(prizes) > 1 and has_a_new_look and value >= values[prizes[-1]]
        is_a_sum = n - start > 1 and value == sum(values[start:n])
        ends_a_part = gaps[n] or gaps[n + 1] or any(later < value for later in values[n + 1 : n + 2])
        if is_named or stands_out or (is_a_sum and ends_a_part) or n in subtotals:
            yield n
            start = n + 1
        else:
            prizes.append(n)
            start = n if gaps[n] else start


def _closing_each_part(values: list[Decimal]) -> list[int]:
    """Subtotals and any grand total, if the sheet falls into parts that each end with their sum."""
    ends = [-1]
    for n, value in enumerate(values):
        if n - ends[-1] > 2 and value == sum(values[ends[-1] + 1 : n]):
            ends.append(n)
    return [*ends, len(values) - 1] if len(ends) > 2 and ends[-1] >= len(values) - 2 else []
