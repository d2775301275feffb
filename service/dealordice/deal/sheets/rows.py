"""Splits a sheet into rows at one separator, and finds each row's amount and label."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dealordice.deal.sheets.amounts import Amount, amount_in, split_running_text

NO_SEPARATOR = "\0"


class Cells(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " | ".join(filter(None, self.cells))


class Row(NamedTuple):
    line: int
    text: str
    amounts: list[Amount]
    label: str


def split(text: str, separator: str) -> list[Cells]:
    """Blank rows are left out."""
    return [row for row in _split(text, separator) if any(row.cells)]


def _split(text: str, separator: str) -> Iterator[Cells]:
    lines = io.StringIO(text, newline=None)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield Cells(line, [" ".join(cell.split()) for cell in cells])
            line = reader.line_num + 1
    except csv.Error:  # A quote that was typed, as in "Mona Lisa" print, and is no spreadsheet's.
        for number, rest in itertools.islice(enumerate(io.StringIO(text, newline=None), 1), line - 1, None):
            yield Cells(number, [" ".join(cell.split()) for cell in rest.split(separator)])


def as_list(text: str) -> list[Row] | None:
    """One line of amounts, such as "1 5 20 $1,000". Commas separate them only if nothing else does."""
    line = text.strip()
    items = re.split(r"\s*[;\t]\s*|,?\s+", line)
    if len(items) == 1 and not _is_one_amount(line):
        items = line.split(",")
    items = [item for item in items if item]
    amounts = [amount for item in items if (amount := amount_in(item))]
    if "\n" in line or "\r" in line or len(amounts) < max(2, len(items)):
        return None
    return [Row(1, item, [amount], "") for item, amount in zip(items, amounts, strict=True)]


def _is_one_amount(line: str) -> bool:
    """A board has three prizes or more, so "100,250,500" is a list, but "1,500" and "2,00,000" are not."""
    whole = amount_in(line)
    readable = whole is not None and any(whole.value(mark) is not None for mark in ".,")
    return readable and (line.count(",") < 2 or re.search(r",0\d", line) is not None)


def find_amounts(table: Sequence[Cells]) -> list[Row]:
    numbering = _numbering(table)
    return [
        _row(row, [cell for place, cell in enumerate(row.cells) if cell and place != numbering])
        for row in table
    ]


def _row(row: Cells, cells: list[str]) -> Row:
    read = [amount_in(cell) for cell in cells]
    if any(read):
        labels = [cell for cell, amount in zip(cells, read, strict=True) if amount is None]
        return Row(row.line, row.text, [amount for amount in read if amount], ", ".join(labels))
    parts = [split_running_text(cell) for cell in cells]
    amounts = [amount for found, _ in parts for amount in found]
    return Row(row.line, row.text, amounts, ", ".join(label for _, label in parts if label))


def _numbering(table: Sequence[Cells]) -> int | None:
    """The first column, if it only counts the rows 1, 2, 3 beside another that has their amounts."""
    rows = [row.cells for row in table if any(amount_in(cell.rstrip(".")) for cell in row.cells)]
    if len(rows) < 2:
        return None
    place = next(place for place, cell in enumerate(rows[0]) if cell)
    if not any(map(amount_in, rows[0][place + 1 :])):
        return None
    counted = [row[place].rstrip(".") if place < len(row) else "" for row in rows]
    return place if counted == [str(number) for number in range(1, len(rows) + 1)] else None
