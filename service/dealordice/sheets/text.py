"""Splits text into rows of cells, at the one separator that it uses."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from statistics import mode

from dealordice.errors import InvalidChoice
from dealordice.sheets.rows import Limits, Row, tidy

NO_SEPARATOR, _KEPT_COMMA = "\ud801", "\ud800"  # No decoded text has a lone surrogate.
_SURELY_IN_A_NUMBER = re.compile(r"(?<=\d),(?=[-\u2013\u2014](?!\W?\d)|\d{3} [^\W\d])")  # "5,-", "1,500 Car"


def rows_of_text(text: str, limits: Limits, split: Callable[[str], Iterator[Row]] | None = None) -> list[Row]:
    """`split` finds the separator, if the text names none. By default, a comma may be part of an amount."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    if len(text) > 5 * limits.characters:  # A spreadsheet saves the separators of its empty cells too.
        raise InvalidChoice(str(limits), "too_many", maximum=limits.rows)
    text = re.sub(r"(?m)^```\w*$", "", text)  # a chat's code fence
    if hint := re.match(r'"?sep=([^" \n])"?(?=\n)', text):  # Excel's own way of saying
        return limits.take(split_at(text[hint.end() :], hint[1]))
    if re.match(r"(?m)\s*\|(?: |.*\| *$)", text) or re.search(
        r"-:? ?\| ?:?-", text
    ):  # Markdown, with its rule and its borders
        text = re.sub(r"(?m)^[ |:]*+-[ |:-]*+$|^ *\||\| *$", "", text)
    return limits.take((split or _split_around_amounts)(text))


def _split_around_amounts(text: str) -> Iterator[Row]:
    kept = re.sub(r"(?<=\d),(?=\d)", _KEPT_COMMA, _SURELY_IN_A_NUMBER.sub(_KEPT_COMMA, text))
    rows_split = {mark: sum(len(row.cells) > 1 for row in split_at(kept, mark)) for mark in "\t;|,"}
    lines = len(re.findall(r"\S.*", text))
    if 2 * rows_split[","] < lines and not re.search(r",(?! )", kept):  # Those are a sentence's commas.
        rows_split[","] = 0
    if "\t" in text.strip() and 2 * rows_split["\t"] >= lines:
        return split_at(text, "\t")
    separator = max(rows_split, key=rows_split.__getitem__)
    if separator != "," and rows_split[separator]:
        return split_at(text, separator)
    if not rows_split[","] and "," in kept:
        return split_at(text, NO_SEPARATOR)
    return _split_at_commas(text, kept)


def split_at(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield _row(line, cells)
            line = reader.line_num + 1
    except csv.Error:  # A quote that was typed, as in "Mona Lisa" print, and is no spreadsheet's.
        for number, rest in enumerate(text.split("\n")[line - 1 :], line):
            yield _row(number, rest.split(separator))


def _row(line: int, cells: list[str]) -> Row:
    return Row(line, [cell and tidy(cell.replace(_KEPT_COMMA, ",")) for cell in cells])


def _split_at_commas(text: str, kept: str) -> Iterator[Row]:
    """A comma between digits ends a cell if the row is then no wider than those that have no such comma."""
    cut = {row.line: row.cells for row in split_at(_SURELY_IN_A_NUMBER.sub(_KEPT_COMMA, text), ",")}
    rows = [row for row in split_at(kept, ",") if any(row.cells)]
    widths = [
        len(row.cells) for row in reversed(rows) if len(row.cells) > 1 and row.cells == cut.get(row.line)
    ]
    width = mode(widths or [1])
    for row in rows:
        cells = cut.get(row.line, row.cells)
        yield Row(row.line, cells) if len(cells) <= width or cells == row.cells else row._replace(cut=cells)
