"""Tells titles and headings from prizes."""

import re
from typing import NamedTuple

from dealordice.deal.sheets.amounts import split_last_words
from dealordice.deal.sheets.cells import Row
from dealordice.deal.sheets.entries import Entry, by_look, without_item_numbers

_YEAR = re.compile(r"(?<!\d)20(?!00)[0-4]\d$")
_NO_FIGURE = r"(#?n/a|nan|inf|tb[acd]|free|gratis|nothing|nil|zero|priceless|\?+)"
_FREE = re.compile(rf"(?i)[ (]{_NO_FIGURE}\)?$")
_UNKNOWN_AMOUNT = re.compile(rf"(?i){_NO_FIGURE}|#[a-z/0]+[!?]|(about|approx\.?|ca\.|~) ?\W?\d.*")
# It is the whole cell, so that "Mystery prize" and "value unknown" make no heading.
_COLUMN_NAME = re.compile(
    r"(?i)(prize |cash )?(prize|amount|value|price|worth|cost|betrag|wert|preis|gewinn|montant|valeur"
    r"|import[eo]|valore?|premio|bedrag|waarde|prijs|金額)s?( ?\(.*\)| in \w+| [$£€¥₹])?:?"
)


class Parts(NamedTuple):
    skipped: list[Row]  # titles and headings
    header: Row  # the last of those, or an empty row
    doubtful: list[Row]  # Each may be a title or a prize.
    prizes: list[Row]


def parts_of(rows: list[Row]) -> Parts:
    """No row above the one that names the columns is a prize. If it is written as one, it is in doubt."""
    looks = _looks(rows)
    start = _count_titles(looks)
    titles, looks = looks[:start], _looks(rows[start:]) if start else looks
    end = start + _count_headings(looks)
    header, looks = rows[end - 1] if end else Row(0, [], {}), looks[end - start :]
    in_doubt = {n for n, title in enumerate(titles) if _is_written_as_a_prize(title, looks)}
    skipped = [row for n, row in enumerate(rows[:end]) if n not in in_doubt]
    count = 0 if header.has_columns else _count_doubtful_titles(looks, has_title=bool(end))
    doubtful = [rows[n] for n in sorted(in_doubt)] + [entry.row for entry in looks[:count]]
    return Parts(skipped, header, doubtful, [entry.row for entry in looks[count:]])


def _looks(rows: list[Row]) -> list[Entry]:
    return by_look(without_item_numbers(rows), set())


def _count_titles(entries: list[Entry]) -> int:
    """The rows above a column's name, if some have amounts, as "Target: £500" has, and more rows follow."""
    for n, entry in enumerate(entries):
        if not _is_a_prize(entry) and any(map(_COLUMN_NAME.fullmatch, entry.row.cells)):
            with_amounts = sum(bool(title.amounts) for title in entries[:n])
            return n if 0 < with_amounts < len(entries) - n - 1 else 0
    return 0


def _is_written_as_a_prize(title: Entry, below: list[Entry]) -> bool:
    is_in_line = any(entry.amounts and entry.column == title.column for entry in below)
    return bool(title.amounts) and is_in_line and not _may_be_a_title(title, below)


def _count_headings(entries: list[Entry]) -> int:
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


def _is_a_prize(entry: Entry) -> bool:
    return bool(entry.amounts) or any(map(_UNKNOWN_AMOUNT.fullmatch, entry.row.cells))


def _first_prize(entries: list[Entry]) -> int | None:
    return next((count for count, entry in enumerate(entries) if _is_a_prize(entry)), None)


def _through_header(entries: list[Entry]) -> int:
    """How many rows there are down to the first of the widest, among those before any amount."""
    widths = [len(row.cells) if row.has_columns else 0 for row, *_ in entries[: _first_prize(entries)]]
    return widths.index(max(widths)) + 1 if any(widths) else 0


def _count_doubtful_titles(entries: list[Entry], has_title: bool) -> int:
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
