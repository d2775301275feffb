"""What every reader of a sheet gives, and the limits that it keeps to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dealordice.errors import InvalidChoice

MAX_FILE_BYTES, MAX_COLUMNS = 2 * 2**20, 100
TOO_LARGE = "The file is too large. Copy the rows that you need into a new one."
WRONG_KIND = "This file cannot be read. Save it as an Excel workbook (.xlsx) with no password, or as CSV."
_NO_WIDTH = str.maketrans("", "", "\ufeff\u200b\u200e\u200f")


class Number(str):
    """A workbook's number: plain digits with a decimal point, then any unit that its format shows."""


class Wrapped(str):
    """A cell that was written on several lines, as one line."""

    lines: list[str]


class Row(NamedTuple):
    line: int  # from 1
    cells: list[str]
    cut: list[str] | None = None  # the cells, if a comma that was kept between digits ends a cell after all
    is_bold: bool = False

    @property
    def filled(self) -> dict[int, str]:
        return {place: cell for place, cell in enumerate(self.cells) if cell}

    @property
    def text(self) -> str:
        return " | ".join(self.filled.values())

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Table(NamedTuple):
    rows: list[Row]  # without the empty ones
    worksheets: Sequence[str] = ()  # a workbook's, if they are visible and not empty


class Limits(NamedTuple):
    characters: int
    rows: int

    def __str__(self) -> str:
        size = f"{self.characters:,} characters, {self.rows:,} rows and {MAX_COLUMNS} columns"
        return f"A sheet has at most {size}."

    def take(self, rows: Iterable[Row]) -> list[Row]:
        """All the rows that are not empty. Reading stops at the first row that passes a limit."""
        taken, characters = list[Row](), 0
        for row in (row for row in rows if any(row.cells)):
            taken.append(row._replace(cells=row.cells[:MAX_COLUMNS]))
            characters += sum(map(len, row.cells))
            if len(taken) > self.rows or characters > self.characters or any(row.cells[MAX_COLUMNS:]):
                raise InvalidChoice(str(self), "too_many", maximum=self.rows)
        return taken


def tidy(cell: str) -> str:
    cell = cell.translate(_NO_WIDTH).strip()
    if "\n" not in cell:
        return " ".join(cell.split())
    wrapped = Wrapped(" ".join(cell.split()))
    wrapped.lines = [line.rstrip() for line in cell.splitlines()]
    return wrapped
