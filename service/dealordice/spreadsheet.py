"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

# A spreadsheet runs a cell that starts with = + - or @, full-width too. Some split cells at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def csv_header(columns: Sequence[str], *, excel: bool = False) -> str:
    """Excel reads a file as UTF-8 only if it starts with a byte-order mark."""
    return ("\ufeff" if excel else "") + csv_lines(columns, [{column: column for column in columns}])


def csv_lines(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """Missing columns and nulls are left blank."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
