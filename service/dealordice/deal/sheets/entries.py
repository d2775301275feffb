"""Finds the amount and the label in each row: by column in a table, and by their look in a typed list."""

import re
from typing import NamedTuple

from dealordice.deal.sheets.amounts import Amount, split_last_words, split_running_text
from dealordice.deal.sheets.cells import Row, row_of
from dealordice.deal.sheets.columns import Layout
from dealordice.deal.sheets.problems import Unclear

_ITEM_NUMBER = re.compile(r"^(#?\d{1,3}[.)]|#\d{1,3})( |$)")


class Entry(NamedTuple):
    row: Row
    amounts: list[Amount]  # A prize has just one.
    label: str
    column: int | None = None


def without_item_numbers(rows: list[Row]) -> list[Row]:
    """As in "1. $5 Cake". In "1. Preis" and "2. Preis" they are all that tells the labels apart."""
    rests = [_ITEM_NUMBER.sub("", row.cells[0]) for row in rows if _ITEM_NUMBER.match(row.cells[0])]
    words = {rest.partition(" ")[0].rstrip(":,") for rest in rests}
    if not rests or (len(rests) > 1 and len(words) == 1 and words.pop().isalpha()):
        return rows
    return [row_of(row.line, [_ITEM_NUMBER.sub("", row.cells[0]), *row.cells[1:]]) for row in rows]


def entries_in(rows: list[Row], layout: Layout) -> list[Entry]:
    is_board = len(layout.amounts) > 1  # Its columns may differ in length.
    places = [(row, place) for row in rows for place in layout.amounts if row.cell(place) or not is_board]
    if places:
        return [_by_column(row, place, layout) for row, place in places]
    entries = by_look(rows, layout.settled)
    # An amount in a remark is the prize's own only in a list that is mostly written so.
    remarks = [len(entry.amounts) == 1 and entry.amounts[0].is_in_remark for entry in entries]
    is_usual = 2 * sum(remarks) >= len(entries) and not any(row.amounts and row.has_columns for row in rows)
    return [
        Entry(entry.row, [], "") if is_remark and not is_usual else entry
        for entry, is_remark in zip(entries, remarks, strict=True)
    ]


def by_look(rows: list[Row], left_out: set[int]) -> list[Entry]:
    entries = [_by_look(row, left_out) for row in rows]
    # One row that ends in a number may be a "PlayStation 5". When most do, those are their amounts.
    endings = [Entry(row, *split_last_words(row.text)) for row in rows]
    labels = [entry.label for entry in endings if entry.amounts]
    # A second number in every row, as in "Mug: 250: 3", could be the amount, unless it numbers the rows.
    is_numbered = all(label.startswith(str(n)) for n, label in enumerate(labels, 1))
    have_two = all(re.search(r"\b\d", label) for label in labels) and not is_numbered
    are_amounts = len(labels) >= max(2, len(rows) / 2) and not have_two
    has_signs = any(not amount.is_minor for entry in entries for amount in entry.amounts)
    return endings if are_amounts and not has_signs else entries


def _by_look(row: Row, left_out: set[int]) -> Entry:
    if whole := {place: amount for place, amount in row.amounts.items() if place not in left_out}:
        label = row.joined({*whole, *left_out})
        rivals = [other for other in split_running_text(label)[0] if other.digits not in row.cells]
        return Entry(row, [*whole.values(), *rivals], label, min(whole))
    parts = [split_running_text(cell) for place, cell in enumerate(row.cells) if place not in left_out]
    label = ", ".join(rest for _, rest in parts if rest)
    return Entry(row, [amount for found, _ in parts for amount in found], label)


def _by_column(row: Row, place: int, layout: Layout) -> Entry:
    others = [amount for at, amount in row.amounts.items() if at != place and at not in layout.settled]
    if amount := row.amounts.get(place):
        rivals = [other for other in others if other.sign or not amount.sign]  # A label may be "2048".
        return Entry(row, [amount, *rivals], row.joined({place, *layout.numbers}), place)
    if len(row.cells) == 1 or (others and layout.width not in (None, len(row.cells))):  # out of line
        entry = _by_look(row, layout.settled - {place} if len(row.cells) > 1 else set())
        # "$40 Radio" has only lost its separator, but an amount amid words belongs to the label.
        is_label = not row.amounts and any(amount.is_amid_words for amount in entry.amounts)
        return Entry(row, [], "") if is_label else entry
    fault = Unclear("not_an_amount", row.cell(place)) if row.cell(place) else Unclear("no_amount")
    return Entry(row, [Amount("", fault=fault)], "")
