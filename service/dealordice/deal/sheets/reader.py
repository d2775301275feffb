"""Reads a sheet: its cells, its headings, its columns, and then each prize in the sheet's number format."""

import re

from dealordice.cases.prizes import MAX_PRIZES
from dealordice.deal.sheets.amounts import Amount, decimal_mark, scales_in, sign_in
from dealordice.deal.sheets.cells import as_list, split
from dealordice.deal.sheets.columns import describe, layout_of
from dealordice.deal.sheets.entries import Entry, entries_in
from dealordice.deal.sheets.headings import parts_of
from dealordice.deal.sheets.problems import Unclear
from dealordice.deal.sheets.schemas import Sheet, SheetRequest, SkippedRow
from dealordice.deal.sheets.totals import totals_in
from dealordice.deal.sheets.vocabulary import Locale, currency_of, locale_of, vocabulary
from dealordice.errors import InvalidChoice, InvalidRequest
from dealordice.money import to_units
from dealordice.validation.fields import Hundredths, Text

MAX_CHARACTERS, MAX_ROWS = 20_000, 300
_PLAIN = str.maketrans("\r\xa0\u202f", "\n  ", "\ufeff\u200b\u200e\u200f")
_TOO_LARGE = f"A sheet has at most {MAX_CHARACTERS:,} characters, in {MAX_ROWS} rows."


def read_sheet(request: SheetRequest) -> Sheet:
    text, locale = _cleaned(request.text), locale_of(request.locale)
    if len(text) > MAX_CHARACTERS:
        raise InvalidRequest("/text", _TOO_LARGE, "too_long", maximum=MAX_CHARACTERS)
    listed = [] if "\n" in text.strip() else as_list(text)
    if max(len(listed), len(re.findall(r"[^\s,;].*", text))) > MAX_ROWS:
        raise InvalidRequest("/text", _TOO_LARGE, "too_many", maximum=MAX_ROWS)
    is_list = len(listed) > 1 and all(item.amounts for item in listed)
    above, header, titles, rows = parts_of(listed if is_list else split(text, locale.decimal_mark))
    faults = [(row, Unclear("title")) for row in titles]
    layout = layout_of(header, rows, request.amount_column and request.amount_column - 1)
    columns = list(describe(header, rows, layout, request.label_columns))
    if max([request.amount_column or 0, *(request.label_columns or ())]) > (last := len(columns)):
        field = "/amount_column" if (request.amount_column or 0) > last else "/label_columns"
        raise InvalidRequest(field, f"The sheet's last column is {last}.", "out_of_range", maximum=last)
    if layout.doubt:
        at = [row for row in rows if row.has_doubtful_comma] or [header if header.has_columns else rows[0]]
        faults += [(row, layout.doubt) for row in at]
    units = header.joined(layout.numbers - set(layout.amounts))  # the headings that may speak of the amounts
    faults += [(header, Unclear("scaled", scale)) for scale in scales_in(units)[:1]]

    signs = [sign_in(heading) for heading in (units, *(row.text for row in reversed(above)))]
    named = [Entry(row, [Amount("", fault=fault)], "") for row, fault in faults]
    sheet = _read(
        named + ([] if layout.doubt else entries_in(rows, layout)), locale, signs, request.label_columns
    )
    return {**sheet, "skipped": [{"line": row.line, "text": row.text} for row in above], "columns": columns}


def read_list(text: str) -> Sheet:
    """Amounts alone, however they are wrapped. Their signs are passed over, and so may differ."""
    items = as_list(_cleaned(text))
    entries = [Entry(item, [each._replace(sign="") for each in item.amounts.values()], "") for item in items]
    return _read(entries, locale_of(None), [], None)


def _cleaned(text: str) -> str:
    text = text.replace("\r\n", "\n").translate(_PLAIN)
    text = re.sub(r"(?<=\d[.,])[\u2013\u2014]", "-", text)  # A Swiss price ends in a dash, of any length.
    return re.sub(r"(?m)(?<=\d) ?/[-=](?!\d)|^```\w*$", "", text)  # India's "/-", and a chat's code fence


def _read(entries: list[Entry], locale: Locale, signs: list[str], labels: list[int] | None) -> Sheet:
    amounts = [amount for entry in entries for amount in entry.amounts if not amount.fault]
    mark = decimal_mark(amounts) or locale.decimal_mark or "."
    named = (currency_of(sign, locale) for sign in (*(amount.sign for amount in amounts), *signs))
    currency = next(filter(None, named), None)
    sheet = Sheet(prizes=[], currency=currency, skipped=[], problems=[], columns=[])
    totals = totals_in(entries, mark)
    for place, entry in enumerate(entries):
        try:
            units = to_units(Hundredths().read(_only_amount(entry, currency, locale).read(mark)))
            if place in totals:
                raise Unclear("total")
            if len(sheet["prizes"]) == MAX_PRIZES:
                raise Unclear("too_many", str(MAX_PRIZES))
            parts = [entry.label] if labels is None else [entry.row.cell(number - 1) for number in labels]
            label = Text(100).read(", ".join(filter(None, parts)))
            sheet["prizes"].append({"amount": units, "label": label or None})
        except (Unclear, InvalidChoice) as fault:
            where: SkippedRow = {"line": entry.row.line, "text": entry.row.text}
            values = fault.values if isinstance(fault, Unclear) else []
            sheet["problems"].append({**where, "detail": str(fault), "code": fault.code, "values": values})
    return sheet


def _only_amount(entry: Entry, currency: str | None, locale: Locale) -> Amount:
    if len(entry.amounts) != 1:
        raise Unclear("several_amounts" if entry.amounts else "no_amount")
    [amount] = entry.amounts
    own, named = currency_of(amount.sign, locale), vocabulary().names.get(amount.sign, ())
    if currency and (own or named) and currency not in (own, *named):
        raise Unclear("second_currency", own or amount.sign, currency)
    return amount
