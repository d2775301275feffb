"""Finds a sheet's heading, and the columns that hold its amounts and labels."""

import re
from itertools import pairwise
from typing import NamedTuple

from dealordice.cases.prize_sheets.amounts import whole_amount
from dealordice.cases.prize_sheets.currencies import LONE_SIGN
from dealordice.cases.prize_sheets.problems import Unclear
from dealordice.cases.prize_sheets.schemas import SheetRequest
from dealordice.cases.prize_sheets.typed_rows import amount_in
from dealordice.sheets.rows import Number, Row

_WORTH = "amount|value|price|worth|cost|betrag|wert|montant|valeur|import[eo]|valore?|bedrag|waarde|金額"
_COLUMN_NAME = re.compile(
    rf"(?i)(prize |cash )?({_WORTH}|prize|preis|gewinn|premio|prijs)s?( ?\(.*| in \w+)?"
)
_NO_FIGURE = re.compile(r"(?i)(^|[ (])(#?n/a|tb[acd]|free|gratis|nothing|priceless|\?+|#[^#]+[!?])\)?$")


class Layout(NamedTuple):
    amounts: list[int]  # none in a typed list, where each row's words must tell
    texts: list[int]  # the columns that may give a label
    doubt: Unclear | None = None

    def label_of(self, place: int) -> int | None:
        """The first column of text. Lists that stand side by side each have their own."""
        if len(self.amounts) > 1 and self.amounts[0] < min(self.texts, default=0):
            return place + 1 if place + 1 in self.texts else None
        start = max((at for at in self.amounts if at < place), default=-1)
        return next((at for at in self.texts if at > start and (at < place or len(self.amounts) == 1)), None)


def heading_of(rows: list[Row]) -> tuple[list[Row], Row]:
    """The rows above the prizes, and the one of them that names the columns, which may be an empty row."""
    prizes = (n for n, row in enumerate(rows) if any(amount_in(c) or _NO_FIGURE.search(c) for c in row.cells))
    first = next(prizes, max(0, len(rows) - 1))
    # A title may have an amount, so a heading such as "Prize" counts anywhere in the top half.
    top = {n: row.cells for n, row in enumerate(rows[:-1]) if n <= first + len(rows) // 2}
    named = [
        n for n in top if any(map(_COLUMN_NAME.fullmatch, top[n])) and not any(map(whole_amount, top[n]))
    ]
    wide = [n for n in range(first) if len(rows[n].filled) > 1]
    at = max(named + wide, key=lambda n: (len(rows[n].filled), n in named, -n), default=None)
    if at is None or (len(rows[at].filled) == 1 and at < first - 1):
        return rows[:first], Row(0, [])
    return rows[: at + 1], rows[at]


def layout_of(header: Row, rows: list[Row], request: SheetRequest) -> Layout:
    """One column of numbers has the amounts, if its signs or its heading say so. Or a person must choose."""
    chosen, stock = (n and n - 1 for n in (request.amount_column, request.stock_column))
    rows = [row for row in rows if len(row.cells) > 1]
    places = sorted({place for row in rows for place in row.filled if place != stock})
    cells = {place: [row.cell(place) for row in rows if row.cell(place)] for place in places}
    signed = [at for at in places if 2 * sum(map(_is_signed, cells[at])) > len(cells[at])]
    says_worth = [at for at in places if re.search(rf"(?i:{_WORTH})|{LONE_SIGN}", header.cell(at))]
    numbers = [at for at in places if 2 * sum(map(_is_number, cells[at])) >= len(cells[at])]
    numbers = numbers or [at for at in signed if at in says_worth]  # "£5 each"
    worth = [at for at in numbers if at in says_worth]
    numbering = [at for at in places[:1] if at not in worth and _numbers_the_rows(rows, at)]
    texts = [at for at in places if at not in (*numbers, *numbering, chosen)]
    if chosen is not None:
        return Layout([chosen], texts)
    if not numbers:
        return Layout([], texts)
    is_the_shows_board = places == numbers == signed and len({header.cell(at) for at in worth}) < 2
    if request.all_columns or is_the_shows_board:
        return Layout(numbers, texts)
    rivals = numbers if worth or set(signed) & set(numbers) else sorted(numbers + signed)  # "$5 Mug" beside 3
    if texts or worth:
        rivals = [at for at in rivals if at not in numbering] or rivals
    names = ", ".join(header.cell(at) or str(at + 1) for at in rivals)
    if len(rivals) > 1:
        return Layout([], texts, Unclear("several_columns", names))
    if header.cell(rivals[0]) and rivals[0] not in signed + worth:
        return Layout([], texts, Unclear("count_column", names))
    return Layout(rivals, [at for at in texts if at not in rivals])


def _is_number(cell: str) -> bool:
    return isinstance(cell, Number) or whole_amount(cell) is not None


def _is_signed(cell: str) -> bool:
    return (amount := amount_in(cell)) is not None and not amount.is_bare


def _numbers_the_rows(rows: list[Row], place: int) -> bool:
    """1, 2, 3, with a gap only where a line is missing too."""
    marks = [(row.line, row.cell(place).strip("#.)")) for row in rows if re.search(r"\d", row.cell(place))]
    if len(marks) < 2 or not all(mark.isdecimal() and len(mark) < 4 for _, mark in marks):
        return False
    steps = pairwise([(0, 0), *((line, int(mark)) for line, mark in marks)])
    return all(0 < later - number <= below - line for (line, number), (below, later) in steps)
