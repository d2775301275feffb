"""Finds a sheet's heading, and the columns that hold its amounts."""

import re
from itertools import pairwise
from typing import NamedTuple

from dealordice.cases.prize_sheets.amounts import Amount, amount_in, whole_amount
from dealordice.cases.prize_sheets.currencies import SIGN
from dealordice.cases.prize_sheets.problems import Unclear
from dealordice.sheets.rows import Row

_WORTH = "amount|value|price|worth|cost|betrag|wert|montant|valeur|import[eo]|valore?|bedrag|waarde|金額"
_SAYS_WORTH = re.compile(rf"(?i:{_WORTH})|(?<!\w){SIGN}(?!\w)")
_COLUMN_NAME = re.compile(
    rf"(?i)(prize |cash )?({_WORTH}|prize|preis|gewinn|premio|prijs)s?( ?\(.*| in \w+)?"
)
_NUMBERING = re.compile(
    r"(?i)(n[or°]|number|#|id|case|box|rank|place|lot|table|ticket|ref|year)( n\w+| ?#)?\.?"
)
_QUANTITY = re.compile(
    r"(?i)(qty|qté|[qc]u?anti\w+|count|pcs|units|stock|n\w+\.? of .*|anzahl|menge|aantal)\.?"
)
_NO_FIGURE = re.compile(r"(?i)(^|[ (])(#?n/a|tb[acd]|free|gratis|nothing|priceless|\?+|#\S+[!?])\)?$")


class Layout(NamedTuple):
    amounts: list[int]  # none in a typed list, where each row's words must tell
    numbers: list[int]  # These columns stay out of the labels.
    doubt: Unclear | None = None


def heading_of(rows: list[Row]) -> tuple[list[Row], Row]:
    """The rows above the prizes, and the one of them that names the columns, which may be an empty row."""
    prizes = (n for n, row in enumerate(rows) if any(amount_in(c) or _NO_FIGURE.search(c) for c in row.cells))
    first = next(prizes, max(0, len(rows) - 1))
    # A title may have an amount, so a heading such as "Prize" counts anywhere in the top half.
    top = [
        n
        for n, row in enumerate(rows[:-1][: first + len(rows) // 2 + 1])
        if not any(map(whole_amount, row.cells))
    ]
    named = [n for n in top if any(map(_COLUMN_NAME.fullmatch, rows[n].cells))]
    wide = [n for n in range(first) if len(rows[n].filled) > 1]
    at = max(named + wide, key=lambda n: (len(rows[n].filled), n in named, -n), default=None)
    if at is None or (len(rows[at].filled) == 1 and at < first - 1):
        return rows[:first], Row(0, [])
    return rows[: at + 1], rows[at]


def layout_of(header: Row, rows: list[Row], chosen: int | None, wants_all: bool) -> Layout:
    """One column of numbers has the amounts, unless it only counts. Of several, a person must choose."""
    wide = [row for row in rows if len(row.cells) > 1]
    places = sorted({place for row in wide for place in row.filled})
    cells = {place: [row.cell(place) for row in wide if row.cell(place)] for place in places}
    found = {place: [*filter(None, map(whole_amount, cells[place]))] for place in places}
    numbers = [place for place in places if 2 * len(found[place]) >= len(cells[place])]
    signed = [place for place in places if _mostly_signed(cells[place])]
    if chosen is not None or not numbers:
        return Layout([] if chosen is None else [chosen], numbers)
    worths = {header.cell(place) for place in numbers if _SAYS_WORTH.search(header.cell(place))}
    if wants_all or (places == numbers == signed and len(worths) < 2):  # as on the show's board
        return Layout(numbers, numbers)
    rivals = (
        numbers if worths or set(signed) & set(numbers) else sorted(numbers + signed)
    )  # as "$5 Mug" is to 3
    counted = [str(n) for n in range(1, max(2, len(wide)) + 1)]
    counting = {place for place in rivals if _NUMBERING.fullmatch(header.cell(place))}
    if places != numbers and not header.cell(places[0]) and cells[places[0]] == counted:
        counting.add(places[0])  # 1, 2, 3 beside the prizes' names
    rivals = [place for place in rivals if place not in counting] or rivals
    if len(rivals) > 1:
        names = ", ".join(header.cell(place) or str(place + 1) for place in rivals)
        return Layout([], numbers, Unclear("several_columns", names))
    heading = header.cell(rivals[0])
    if rivals[0] not in signed and heading not in worths:
        if _NUMBERING.fullmatch(heading) or _QUANTITY.fullmatch(heading):
            return Layout([], numbers, Unclear("count_column", heading))
        if len(places) > 1 and is_serial(found[rivals[0]]):
            return Layout([], numbers, Unclear("row_numbers"))
    return Layout(rivals, numbers)


def is_serial(amounts: list[Amount]) -> bool:
    """Three or more different, bare, whole numbers that lie close together, as lots do, even with gaps."""
    numbers = sorted({int(each.digits) for each in amounts if each.digits.isdecimal() and not each.is_marked})
    if len(numbers) < max(3, len(amounts)):
        return False
    span, has_neighbours = numbers[-1] - numbers[0], any(b - a == 1 for a, b in pairwise(numbers))
    return (has_neighbours and span < 3 * len(numbers) - 2) or span < numbers[0] / 5


def _mostly_signed(cells: list[str]) -> bool:
    return 2 * sum(amount.is_marked for amount in filter(None, map(amount_in, cells))) > len(cells)
