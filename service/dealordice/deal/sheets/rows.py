"""Splits a sheet into rows at one separator, and finds each row's amount and label."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dealordice.deal.sheets.amounts import Amount, amount_in, split_last_words, split_running_text

NO_SEPARATOR = "\0"

_ITEM_NUMBER = re.compile(r"#?\d{1,3}[.)](?: |$)|#\d{1,3}(?: |$)")


class Row(NamedTuple):
    line: int
    cells: list[str]
    amounts: Sequence[Amount] = ()
    label: str = ""
    column: int | None = None
    """Where the first amount is, if it has a cell to itself."""

    @property
    def text(self) -> str:
        return " | ".join(filter(None, self.cells))

    @property
    def has_columns(self) -> bool:
        return sum(map(bool, self.cells)) > 1


def split(text: str, separator: str) -> list[Row]:
    """Blank rows are left out."""
    return [row for row in _split(text, separator) if any(row.cells)]


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield Row(line, [" ".join(cell.split()) for cell in cells])
            line = reader.line_num + 1
    except csv.Error:  # A quote that was typed, as in "Mona Lisa" print, and is no spreadsheet's.
        for number, rest in itertools.islice(enumerate(io.StringIO(text, newline=None), 1), line - 1, None):
            yield Row(number, [" ".join(cell.split()) for cell in rest.split(separator)])


def as_list(text: str) -> list[Row]:
    """Items such as "1 5 20 $1,000". Commas separate them only if nothing else does."""
    items = re.split(r"\s*[;\t]\s*|,?\s+", text.strip())
    if len(items) == 1 and not _is_one_amount(items[0]):
        items = items[0].split(",")
    return [Row(1, [item], [amount] if (amount := amount_in(item)) else []) for item in items if item]


def _is_one_amount(line: str) -> bool:
    """A board has three prizes or more, so "100,250,500" is a list, but "1,500" and "2,00,000" are not."""
    whole = amount_in(line)
    readable = whole is not None and any(whole.value(mark) is not None for mark in ".,")
    return readable and (line.count(",") < 2 or re.search(r",0\d", line) is not None)


def find_amounts(table: Sequence[Row]) -> list[Row]:
    cells = _without_item_numbers([row.cells for row in table])
    rows = list(map(_with_amounts, table, cells))
    if any(row.amounts for row in rows):
        return rows
    # One row that ends in a number may be a "PlayStation 5". When most do, those are their amounts.
    endings = [split_last_words(" | ".join(filter(None, row))) for row in cells]
    if sum(map(bool, endings)) < max(2, len(rows) / 2):
        return rows
    return [
        row._replace(amounts=[ending[0]], label=ending[1]) if ending else row
        for row, ending in zip(rows, endings, strict=True)
    ]


def without_numbering(rows: Sequence[Row]) -> Sequence[Row]:
    """Leaves out the first column of numbers, if it only counts the rows 1, 2, 3 beside their amounts."""
    numbered = [row for row in rows if row.column is not None]
    place = numbered[0].column if len(numbered) > 1 else None
    if place is None or any(
        (row.column, row.cells[row.column or 0]) != (place, str(count))
        for count, row in enumerate(numbered, 1)
    ):
        return rows
    rest = [_with_amounts(row, [*row.cells[:place], "", *row.cells[place + 1 :]]) for row in rows]
    return rest if rest[rows.index(numbered[0])].amounts else rows


def _without_item_numbers(table: list[list[str]]) -> list[list[str]]:
    """As in "1. $5 Cake". In "1. Preis" and "2. Preis" they are all that tells the labels apart."""
    rests = [row[0][found.end() :] for row in table if (found := _ITEM_NUMBER.match(row[0]))]
    words = {rest.partition(" ")[0].rstrip(":,") for rest in rests}
    if len(rests) > 1 and len(words) == 1 and words.pop().isalpha():
        return table
    return [
        [first[found.end() :] if (found := _ITEM_NUMBER.match(first)) else first, *rest]
        for first, *rest in table
    ]


def _with_amounts(row: Row, cells: list[str]) -> Row:
    if whole := {place: amount for place, cell in enumerate(cells) if (amount := amount_in(cell))}:
        labels = [cell for place, cell in enumerate(cells) if cell and place not in whole]
        return Row(row.line, row.cells, list(whole.values()), ", ".join(labels), min(whole))
    parts = [split_running_text(cell) for cell in cells]
    amounts = [amount for found, _ in parts for amount in found]
    return Row(row.line, row.cells, amounts, ", ".join(label for _, label in parts if label))
