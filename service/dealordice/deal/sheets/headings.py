"""Tells titles and headings from prizes, and finds what they say against taking the numbers as amounts."""

import itertools
import re
from collections.abc import Iterator, Sequence

from dealordice.deal.sheets.amounts import scale_in
from dealordice.deal.sheets.rows import Row

_YEAR = re.compile(r"(?<!\d)20(?!00)[0-4]\d$")
# CLDR has no words for these.
_COUNT = re.compile(
    r"(qty|quantit(y|ies|é|à)|quantidade|count|how many|pcs|pieces|units|stock|(no|number)\.? of .*"
    r"|no|nr|number|#|id|case|box|rank|place|anzahl|menge|stück|qté|aantal|antal|数量|個数)[.:?]?",
    re.IGNORECASE,
)
_MAY_BE_A_TITLE = (
    "This may be a title. Remove the row, or if it is a prize, write it as the others, or move it down."
)


def count_headings(rows: Sequence[Row]) -> int:
    """They end with the one that names the columns. Any row below that is a prize."""
    above = _wordy(rows)
    if above == len(rows):
        return 0
    if header := _through_header(rows):
        return header
    below = rows[above + 1 :]
    if 0 < (header := _through_header(below)) < len(below) and _may_be_a_title(rows[above], below):
        return above + 1 + header
    return above


def faults(headings: Sequence[Row], rows: Sequence[Row]) -> Iterator[tuple[Row, str]]:
    if rows and rows[0].label and not _through_header(headings) and _may_be_a_title(rows[0], rows[1:]):
        yield rows[0], _MAY_BE_A_TITLE
    for header in headings[-1:]:
        if fault := scale_in(header.text) or _counted(header, rows):
            yield header, fault


def _wordy(rows: Sequence[Row]) -> int:
    """How many of the opening rows have no amount."""
    return len(list(itertools.takewhile(lambda row: not row.amounts, rows)))


def _through_header(rows: Sequence[Row]) -> int:
    return next((count for count, row in enumerate(rows[: _wordy(rows)], 1) if row.has_columns), 0)


def _may_be_a_title(row: Row, below: Sequence[Row]) -> bool:
    """Its bare number is a year, as in "Game night,2026", or is signed or placed like none below it."""
    if len(row.amounts) != 1 or row.amounts[0].sign or row.amounts[0].value(".") == 0:
        return False
    prizes = [other for other in below if other.amounts]
    is_unlike = all(other.amounts[0].sign for other in prizes) or all(
        other.label and other.column != row.column for other in prizes
    )
    return bool(prizes and _YEAR.search(row.amounts[0].digits)) or (len(prizes) > 1 and is_unlike)


def _counted(header: Row, rows: Sequence[Row]) -> str | None:
    columns = {row.column for row in rows if len(row.amounts) == 1 and not row.amounts[0].sign}
    for place, name in enumerate(header.cells):
        if place in columns and _COUNT.fullmatch(name):
            return (
                f'"{name}" counts things. Put the amounts in its place, or if these are amounts, rename it.'
            )
    return None
