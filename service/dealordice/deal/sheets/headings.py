"""Tells titles and headings from prizes."""

import itertools
import re

from dealordice.deal.sheets.entries import Entry

_YEAR = re.compile(r"(?<!\d)20(?!00)[0-4]\d$")
_UNKNOWN_AMOUNT = re.compile(r"(?i)#?n/a|nan|inf|tb[acd]|\?+|#[a-z/0]+[!?]|(about|approx\.?|ca\.|~) ?\W?\d.*")


def count_headings(entries: list[Entry]) -> int:
    """They end with the one that names the columns. Any row below that is a prize."""
    above = next((count for count, entry in enumerate(entries) if _is_a_prize(entry)), 0)
    below = entries[above + 1 :]
    if header := _through_header(entries[:above]):
        return header
    if 0 < (header := _through_header(below)) < len(below) and may_be_a_title(entries[above], below):
        return above + 1 + header
    return above


def _is_a_prize(entry: Entry) -> bool:
    return bool(entry.amounts) or any(map(_UNKNOWN_AMOUNT.fullmatch, entry.row.cells))


def _through_header(entries: list[Entry]) -> int:
    """How many rows there are down to the first of the widest, among those before any amount."""
    rows = [entry.row for entry in itertools.takewhile(lambda entry: not _is_a_prize(entry), entries)]
    widths = [len(row.cells) if row.has_columns else 0 for row in rows]
    return widths.index(max(widths)) + 1 if any(widths) else 0


def may_be_a_title(first: Entry, below: list[Entry]) -> bool:
    """Its bare number is a year, as in "Game night,2026", or is signed or placed like none below it."""
    prizes = [entry for entry in below if entry.amounts]
    if len(first.amounts) != 1 or first.amounts[0].value(".") == 0 or not prizes:
        return False
    is_misplaced = all(entry.label and entry.column not in (None, first.column) for entry in prizes)
    if first.amounts[0].sign:  # as in "Win £500 tonight", above a table
        return len(prizes) > 1 and is_misplaced and first.column is None
    is_unlike = is_misplaced or all(entry.amounts[0].sign for entry in prizes)
    return bool(_YEAR.search(first.amounts[0].digits)) or (len(prizes) > 1 and is_unlike)
