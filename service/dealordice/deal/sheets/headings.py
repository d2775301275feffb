"""Tells titles and headings from prizes."""

import re

from dealordice.deal.sheets.amounts import split_last_words
from dealordice.deal.sheets.entries import Entry

_YEAR = re.compile(r"(?<!\d)20(?!00)[0-4]\d$")
_NO_FIGURE = r"(#?n/a|nan|inf|tb[acd]|free|gratis|nothing|nil|zero|priceless|\?+)"
_FREE = re.compile(rf"(?i)[ (]{_NO_FIGURE}\)?$")
_UNKNOWN_AMOUNT = re.compile(rf"(?i){_NO_FIGURE}|#[a-z/0]+[!?]|(about|approx\.?|ca\.|~) ?\W?\d.*")


def count_headings(entries: list[Entry]) -> int:
    """They end with the one that names the columns. Any row below that is a prize."""
    above = _first_prize(entries) or 0
    below = entries[above + 1 :]
    if header := _through_header(entries[:above]):
        return header
    if 0 < (header := _through_header(below)) < len(below) and _may_be_a_title(entries[above], below):
        return above + 1 + header
    # "Sweets 0.20" and "Spoon - free" are no titles, though "Fair 2026" is.
    texts = [_YEAR.sub("year", entry.row.text) for entry in entries[:above]]
    return next((n for n, text in enumerate(texts) if split_last_words(text)[0] or _FREE.search(text)), above)


def _first_prize(entries: list[Entry]) -> int | None:
    prizes = (entry.amounts or any(map(_UNKNOWN_AMOUNT.fullmatch, entry.row.cells)) for entry in entries)
    return next((count for count, is_a_prize in enumerate(prizes) if is_a_prize), None)


def _through_header(entries: list[Entry]) -> int:
    """How many rows there are down to the first of the widest, among those before any amount."""
    widths = [len(row.cells) if row.has_columns else 0 for row, *_ in entries[: _first_prize(entries)]]
    return widths.index(max(widths)) + 1 if any(widths) else 0


def count_doubtful_titles(entries: list[Entry], has_title: bool) -> int:
    """Opening rows with amounts, as "Target: £500" is when the only blank line parts it from the list."""
    gaps = [n for n in range(1, len(entries)) if entries[n].row.line > entries[n - 1].row.line + 1]
    if has_title and len(gaps) == 1 and 2 * gaps[0] < len(entries):
        return gaps[0]
    return int(bool(entries and entries[0].label) and _may_be_a_title(entries[0], entries[1:]))


def _may_be_a_title(first: Entry, below: list[Entry]) -> bool:
    """Its bare number is a year, as in "Game night,2026", or is signed or placed like none below it."""
    prizes = [entry for entry in below if entry.amounts]
    if len(first.amounts) != 1 or first.amounts[0].value(".") == 0 or not prizes:
        return False
    is_misplaced = all(entry.label and entry.column not in (None, first.column) for entry in prizes)
    if first.amounts[0].sign:  # as in "Win £500 tonight", above a table
        return len(prizes) > 1 and is_misplaced and first.column is None
    is_unlike = is_misplaced or all(entry.amounts[0].sign for entry in prizes)
    return bool(_YEAR.search(first.amounts[0].digits)) or (len(prizes) > 1 and is_unlike)
