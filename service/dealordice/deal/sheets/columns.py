"""Decides which columns of a table hold the amounts."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from dealordice.deal.sheets.amounts import sign_in, split_running_text
from dealordice.deal.sheets.cells import Row, numbering
from dealordice.deal.sheets.problems import Unclear
from dealordice.deal.sheets.schemas import MAX_COLUMNS, SheetColumn

# CLDR has no words for these.
_COUNT = re.compile(
    r"(?i)(qty|quantit(y|ies|é|à)|quantidade|count|how many|pcs|pieces|units|stock|(no|number)\.? of .*"
    r"|no|nr|number|#|id|case|box|rank|place|lot|table|ticket|ref|year|anzahl|menge|stück|qté|aantal|antal"
    r"|数量|個数)( ?(no|number|#))?[.:?]?"
)
_WORTH = re.compile(r"(?i)amount|val[ueo]|price|worth|cost|betrag|wert|montant|import[eo]|金額|[$£€¥₹]")


class Layout(NamedTuple):
    amounts: list[int]  # none in a typed list, where a row's look must tell
    numbers: set[int]  # These stay out of labels.
    settled: set[int]  # A number in one of these is no rival to the amount.
    width: int | None = None  # A row of another width may have its amount elsewhere. With None, no row may.
    doubt: Unclear | None = None


def layout_of(header: Row, rows: list[Row], chosen: int | None) -> Layout:
    wide = [row for row in rows if len(row.cells) > 1]
    counts = Counter(place for row in wide for place in row.amounts)
    filled = Counter(place for row in wide for place, cell in enumerate(row.cells) if cell)
    numbers = {place for place in counts if 2 * counts[place] > filled[place]}
    signs = Counter(place for row in wide for place, amount in row.amounts.items() if amount.sign)
    counter = None if _WORTH.search(header.cell(min(counts, default=0))) else numbering(rows)
    kinds = "".join("$" if signs[place] else "9" if place in numbers else "a" for place in sorted(filled))
    repeats = re.fullmatch(r"(?=.*a)(.+)\1+", kinds) and len(set(map(header.cell, filled))) < len(filled)
    if repeats and len(numbers - {counter}) > 1:  # as in Prize, Value, Prize, Value
        return Layout([], numbers, set(), doubt=Unclear("side_by_side"))
    if chosen is not None:  # If its cells are like "$5 A mug", it is read as a typed list.
        known = set(range(len(header.cells)) if header.has_columns else filled)
        return Layout([chosen] if counts[chosen] else [], numbers, known - {chosen})
    if any(row.has_doubtful_comma for row in rows):
        return Layout([], numbers, set(), doubt=Unclear("ambiguous_comma"))
    with_signs = [split_running_text(row.joined(set(row.amounts)))[0] for row in rows]
    labels_have_amounts = 2 * sum(map(bool, with_signs)) > len(rows)
    settled = {counter} if counter is not None and (len(counts) > 1 or labels_have_amounts) else set()
    places = sorted(counts.keys() - settled, key=lambda place: (-counts[place], place))  # the fullest first
    if not places or 2 * len(wide) < len(rows):
        return Layout([], numbers, settled)

    full = sorted(place for place in places if 2 * counts[place] >= len(rows))
    full = full if any(len(row.amounts.keys() & full) > 1 for row in rows) else places[:1]
    signed = [place for place in full if 2 * signs[place] > counts[place]]
    width = len(header.cells) if header.has_columns else min(len(row.cells) for row in wide)
    width = width if header.has_columns or width > 2 else 0  # A typed pair may come in either order.
    layout = Layout(signed or full, numbers, settled | set(full), width if len(full) == 1 else None)
    is_board = signed == full and filled.keys() <= layout.settled  # as on the show, with no labels
    # Signs choose the column only if its rivals have no heading, or one such as Qty.
    rivals = [place for place in full if header.cell(place) and not _COUNT.fullmatch(header.cell(place))]
    agree = all(found[0].digits in row.cells for row, found in zip(rows, with_signs, strict=True) if found)
    if not signed and len(full) == 1 and _COUNT.fullmatch(header.cell(full[0])):
        return layout._replace(doubt=Unclear("count_column", header.cell(full[0])))
    heading = header.cell(min(filled))
    is_serial = _is_serial(wide, min(filled)) and not (_WORTH.search(heading) or sign_in(f"({heading})"))
    if layout.amounts == [min(filled)] and (counter == min(filled) or is_serial):
        return layout._replace(doubt=Unclear("row_numbers"))
    is_in_label = labels_have_amounts and not (signed or agree or header.has_columns)  # as in "$5 A mug", 3
    has_rival = is_in_label or (len({*layout.amounts, *rivals}) > 1 and not is_board)
    return layout._replace(doubt=Unclear("several_columns") if has_rival else None)


def _is_serial(rows: list[Row], place: int) -> bool:
    """Three or more bare numbers that rise or fall by one, as places and lots do."""
    cells = [row.cells[place] for row in rows if place in row.amounts]
    if len(cells) < 3 or not all(map(str.isdecimal, cells)):
        return False
    return {int(second) - int(first) for first, second in pairwise(cells)} in ({1}, {-1})


def describe(header: Row, rows: list[Row], layout: Layout, labels: list[int] | None) -> Iterator[SheetColumn]:
    for place in range(min(MAX_COLUMNS, max((len(row.cells) for row in rows), default=0))):
        cells = [row.cell(place) for row in rows if row.cell(place)][:3]
        is_label = cells and place not in layout.numbers if labels is None else place + 1 in labels
        use = "amount" if place in layout.amounts and not layout.doubt else "label" if is_label else None
        yield {"heading": header.cell(place) or None, "cells": cells, "use": use}
