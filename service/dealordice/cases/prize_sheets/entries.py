"""Finds each row's amount and label, and the rows that stand out from the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from dealordice.cases.prize_sheets.amounts import YEAR, Amount, amount_in, whole_amount
from dealordice.cases.prize_sheets.layout import Layout
from dealordice.cases.prize_sheets.problems import Unclear
from dealordice.sheets.rows import Row

_TOTAL = r"(?i)\b((grand |sub-?)?(tota+le?s?|sum)|\w*summe|gesamt\w*|in all|altogether|[合小]計)\b"
_TITLE = re.compile(r"(?i)(target|goal|budget):?")


class Entry(NamedTuple):
    row: Row
    amount: Amount

    def doubting(self, code: str, *values: str) -> "Entry":
        return Entry(self.row, self.amount._replace(doubt=self.amount.doubt or Unclear(code, *values)))


def entries_in(rows: list[Row], layout: Layout) -> Iterator[Entry]:
    """Side by side, each amount takes the text before it or, if the table starts with one, after it."""
    starts = [0, *(place + 1 for place in layout.amounts[:-1])] if 0 not in layout.amounts else layout.amounts
    for row in rows:
        if not layout.amounts or len(row.cells) == len(layout.amounts) == 1:
            yield Entry(row, _typed(row))
            continue
        for place, start, end in zip(layout.amounts, starts, [*starts[1:], len(row.cells)], strict=True):
            if cells := {at: cell for at, cell in row.filled.items() if start <= at < end}:
                yield Entry(row, _in_column(cells, place, layout.numbers))


def _typed(row: Row) -> Amount:
    text = _joined([*row.filled.values()])
    return amount_in(text) or Amount("0", label=text, doubt=Unclear("no_amount"))


def _in_column(cells: dict[int, str], place: int, numbers: list[int]) -> Amount:
    cell = cells.get(place, "")
    words = [text for at, text in cells.items() if at != place and not (at in numbers and whole_amount(text))]
    if (amount := amount_in(cell)) and (amount.is_marked or not amount.label):
        has_rival = any(rival.sign for rival in filter(None, map(whole_amount, words)))
        doubt = amount.doubt or (Unclear("several_amounts") if has_rival else None)
        return amount._replace(label=_joined([amount.label, *words]), doubt=doubt)
    # The row may have slipped out of line, so its other cells say what keeping it would give.
    guess = _typed(Row(0, [*words, cell]))
    return guess._replace(
        style="column", doubt=Unclear("not_an_amount", cell) if cell else Unclear("no_amount")
    )


def _joined(cells: list[str]) -> str:
    cells = [cell for cell in cells if not re.fullmatch(r"(\d+[.)])?", cell)]  # "1." numbers its row.
    return cells[0] if len(cells) == 1 else ", ".join(cells)  # A lone cell keeps its type.


def unlike_the_rest(entries: list[Entry]) -> Iterator[int]:
    """A label that is placed as fewer are, a bare number among signs, or an opening that reads as a title."""
    amounts = [entry.amount for entry in entries]
    styles = Counter(amount.style for amount in amounts if amount.label and not amount.doubt)
    are_marked = 2 * sum(amount.is_marked for amount in amounts) >= len(amounts)
    for n, amount in enumerate(amounts):
        is_typed, opens = bool(amount.label) and amount.style != "column", n == 0 and len(amounts) > 2
        is_bare = not amount.is_marked and amount.digits != "0"
        if (
            (is_typed and styles[amount.style] < max(styles.values(), default=0))
            or (is_bare and are_marked and amount.label and (is_typed or opens))
            or (
                opens
                and is_typed
                and not any(each.label for each in amounts[1:])
                and (is_bare or amount.style != "first")
            )
            or (opens and is_bare and YEAR.fullmatch(amount.digits))
            or _TITLE.fullmatch(amount.label)
        ):
            yield n


def totals(entries: list[Entry], mark: str) -> Iterator[int]:
    """The rows that are called totals, or that add up those above and stand out. Any other sum is chance."""
    values = [entry.amount.value(mark) or Decimal(0) for entry in entries]
    lines, subtotals = [entry.row.line for entry in entries], _closing_each_part(values)
    gaps = [n > 0 and line > lines[n - 1] + 1 for n, line in enumerate(lines)] + [False]
    looks = [
        (row.is_bold, bool(amount.label), bool(re.search(_TOTAL, amount.label))) for row, amount in entries
    ]
    prizes, start = list[int](), 0  # The part since the last total or blank line is prizes[start:].
    for n, (value, following) in enumerate(zip(values, [*values[1:], None], strict=False)):
        runs = [run for run in (prizes[start:], prizes) if run and len(prizes) > 1 and value]
        run = next((run for run in runs if sum(values[at] for at in run) == value), [])
        if (
            following is None
            and runs
            and len(entries[0].row.filled) > 2
            and not entries[n].amount.label
            and value > sum(values[at] for at in prizes)
        ):
            run = prizes  # With a column of quantities, a total counts each prize several times.
        is_labelled = 2 * sum(looks[at][1] for at in run) > len(run)
        stands_out = (
            n in subtotals
            or (is_labelled and all(looks[at] != looks[n] for at in run))
            or (is_labelled and len(run) > 2 and following is not None and following < value)
            or (len(run) > 1 and not gaps[n - 1] and (gaps[n] or gaps[n + 1]))
        )
        if stands_out or re.fullmatch(rf"{_TOTAL}( (prizes?|value|cost|amount))?:?", entries[n].amount.label):
            yield n
            start = len(prizes)
        else:
            start = len(prizes) if gaps[n] else start
            prizes.append(n)


def _closing_each_part(values: list[Decimal]) -> list[int]:
    """Subtotals and any grand total, if the sheet falls into parts that each end with their sum."""
    ends = [-1]
    for n, value in enumerate(values):
        if n - ends[-1] > 2 and value == sum(values[ends[-1] + 1 : n]):
            ends.append(n)
    return [*ends, len(values) - 1] if len(ends) > 2 and ends[-1] >= len(values) - 2 else []
