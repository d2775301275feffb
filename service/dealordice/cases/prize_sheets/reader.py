"""Reads a sheet: its heading, its columns, and then each prize in the sheet's number format."""

import re
from collections.abc import Iterator

from dealordice.cases.prize_sheets.amounts import Amount, decimal_mark, whole_amount
from dealordice.cases.prize_sheets.currencies import LONE_SIGN, SIGN, currency_of, usual_decimal_mark
from dealordice.cases.prize_sheets.entries import Entry, entries_in, only_count, totals, unlike_the_rest
from dealordice.cases.prize_sheets.layout import Layout, heading_of, layout_of
from dealordice.cases.prize_sheets.problems import Unclear
from dealordice.cases.prize_sheets.schemas import LIMITS, Answer, Sheet, SheetColumn, SheetPrize, SheetRequest
from dealordice.cases.prize_sheets.typed_rows import SCALE, YEAR
from dealordice.cases.prizes import MAX_PRIZES
from dealordice.errors import InvalidChoice, InvalidRequest
from dealordice.money import to_units
from dealordice.sheets.files import bytes_of_base64, table_of_file
from dealordice.sheets.rows import Row, Table, tidy
from dealordice.sheets.text import rows_of_text
from dealordice.validation.errors import blaming
from dealordice.validation.fields import Hundredths, Text

_OTHER_UNIT = re.compile(rf"(?i)(?<!\w){SCALE}|(?<![\d.,])000s?\b|\b(pence|cents)\b|(?<=[($£€])[pcm](?=\))")
_COMMA_IN_A_NUMBER = rf"{SIGN} ?[\d,]+,\d{{3}}|,0\d\d|\d,[\d.]+ ?{SIGN}|(€|R\$) ?[\d.]+,\d\d\b"
_OR_BY_LOCALE = {".": r"|^[^|]*\d,\d{3}[^|]*$", ",": r"|^[^|]*\d,\d\d\b[^|]*$|^[\d,]+$", None: ""}
_ANSWERS: dict[str, list[Answer]] = {  # Any other question is about one row.
    "several_worksheets": ["worksheet"],
    "ambiguous_comma": ["amount_column", "all_columns", "keep_lines"],
    "several_columns": ["amount_column", "all_columns"],
    "count_column": ["amount_column"],
    "row_numbers": ["amount_column"],
}


def read_sheet(request: SheetRequest) -> Sheet:
    if (request.text is None) == (request.file is None):
        raise InvalidRequest("/text", "Send text or a file.", "not_allowed" if request.file else "missing")
    with blaming("/text" if request.file is None else "/file"):
        if request.file is None:
            return _read_table(Table(rows_of_text(request.text or "", LIMITS)), request)
        return read_file(bytes_of_base64(request.file), request)


def read_file(data: bytes, request: SheetRequest) -> Sheet:
    if not data or not (table := table_of_file(data, LIMITS, request.worksheet)).rows:
        raise InvalidChoice("The file is empty. Give each prize a row, with its amount.")
    return _read_table(table, request)


def read_list(text: str) -> Sheet:
    """Amounts alone, however they are wrapped. Their signs are passed over, and so may differ."""
    unread = Amount("", doubt=Unclear("no_amount"))
    entries = [Entry(row, whole_amount(row.text) or unread) for row in _items(Row(1, [tidy(text)]))]
    sheet = Sheet(prizes=[], currency=None, skipped=[], problems=[], columns=[], worksheets=[])
    return _with_prizes(sheet, entries, decimal_mark([each for _, each in entries]) or ".", SheetRequest())


def _items(row: Row) -> list[Row]:
    """Of "1 5 20 $1,000". A board has three prizes, so "100,250,500" is a list, but "1,500" is not."""
    is_packed = " " not in row.text and row.text.count(",") > 1 and not re.search(r",0\d", row.text)
    items = re.split("," if is_packed else r" ?[;|] ?|,? ", row.text)
    return [Row(row.line, [item]) for item in items if item]


def _read_table(table: Table, request: SheetRequest) -> Sheet:
    locale = (request.locale or "").lower().replace("_", "-")
    kept, left_out, names = request.keep_lines or [], request.skip_lines or [], [*table.worksheets]
    sheet = Sheet(prizes=[], currency=None, skipped=[], problems=[], columns=[], worksheets=names)
    if len(names) > 1 and request.worksheet is None:
        return _ask(sheet, table.rows[0], Unclear("several_worksheets", ", ".join(names)))

    rows = _one_to_a_row([row for row in table.rows if row.line not in left_out])
    if comma := _doubtful_comma(rows, locale, kept):
        rows = [Row(row.line, row.cut) if row.cut else row for row in rows]
    above, header = heading_of(rows)
    rows = rows[len(above) :]
    layout = layout_of(header, rows, request)
    entries = [*entries_in(header, rows, layout)]
    doubtful = [row for row in above if row.line in kept or _may_be_a_prize(row, header, rows, layout)]
    left_out = [*left_out, *(row.line for row in above if row not in doubtful)]
    sheet["skipped"] = [{"line": row.line, "text": row.text} for row in table.rows if row.line in left_out]
    sheet["columns"] = [*_columns(header, rows, layout, request)]

    if not request.amount_column and not request.all_columns:
        if comma:
            return _ask(sheet, comma, Unclear("ambiguous_comma"))
        if layout.doubt:
            return _ask(sheet, header if header.cells else rows[0], layout.doubt)
        if not any(map(header.cell, layout.amounts)) and only_count([a for _, a in entries if a.label]):
            return _ask(sheet, rows[0], Unclear("row_numbers"))

    units = " ".join(header.cell(place) for place in layout.amounts) or header.text
    if scale := _OTHER_UNIT.search(units):
        _ask(sheet, header, Unclear("scaled", scale[0]))
    named = re.findall(LONE_SIGN, " ".join([units, *(row.text for row in above if row is not header)]))
    signs = [
        *filter(str.isalpha, re.findall(LONE_SIGN, units)),
        *(each.sign for _, each in entries if each.sign and not each.doubt),
        *named,
    ]
    sheet["currency"] = next(filter(None, (currency_of(sign, locale) for sign in signs)), None)
    mark = decimal_mark([each for _, each in entries]) or usual_decimal_mark(locale) or "."
    titles = [entry.doubting("title") for entry in entries_in(Row(0, []), doubtful, layout)]
    return _with_prizes(sheet, [*titles, *_doubted(entries, mark, sheet["currency"], locale)], mark, request)


def _one_to_a_row(rows: list[Row]) -> list[Row]:
    """A sheet of one row may be a list of amounts."""
    items = _items(rows[0]) if len(rows) == 1 else []
    is_list = all((each := whole_amount(item.text)) and each.value(".") is not None for item in items)
    return LIMITS.take(items) if len(items) > 1 and is_list else rows


def _doubtful_comma(rows: list[Row], locale: str, kept: list[int]) -> Row | None:
    """The first row such as "$5,3", if cutting at such commas makes an even table, or a price in dollars."""
    widths = [len(row.cut or row.cells) for row in rows if re.search(r"\d", row.text)]
    is_even = len(widths) > 1 and len(set(widths)) == 1
    clear = _COMMA_IN_A_NUMBER + _OR_BY_LOCALE[usual_decimal_mark(locale)]
    unclear = (row for row in rows if row.cut and not re.search(clear, row.text))
    first = next((row for row in unclear if is_even or re.search(r"[$£]\d+,\d", row.text)), None)
    return None if first and first.line in kept else first


def _may_be_a_prize(title: Row, header: Row, rows: list[Row], layout: Layout) -> bool:
    """If the row has an amount where the prizes do, or joins a table that has no heading."""
    has_amount = any(
        whole_amount(c) and not YEAR.fullmatch(c) for c in map(title.cell, layout.amounts or [0])
    )
    joins = len(title.cells) > 1 and not header.cells and title.line == rows[0].line - 1
    return has_amount or (joins and bool(layout.amounts))


def _doubted(entries: list[Entry], mark: str, currency: str | None, locale: str) -> Iterator[Entry]:
    sums, unlike = set(totals(entries, mark)), set(unlike_the_rest(entries))
    for n, entry in enumerate(entries):
        sign = entry.amount.sign
        if (
            currency and sign and (own := currency_of(sign, f"-{currency[:2]}")) != currency
        ):  # "$" may be AUD.
            entry = entry.doubting("second_currency", own or sign, currency)
        yield entry.doubting("total") if n in sums else entry.doubting("title") if n in unlike else entry


def _with_prizes(sheet: Sheet, entries: list[Entry], mark: str, request: SheetRequest) -> Sheet:
    for row, amount in entries:
        is_kept = row.line in (request.keep_lines or ())
        try:
            if len(sheet["prizes"]) == MAX_PRIZES:
                raise Unclear("too_many", str(MAX_PRIZES))
            value, guess = amount.likeliest(mark)
            prize = _prize(row, to_units(Hundredths().read(value)), amount.label, request)
        except (Unclear, InvalidChoice) as fault:
            _ask(sheet, row, fault if is_kept else amount.doubt or fault)
            continue
        if (doubt := amount.doubt or guess) and not is_kept:
            _ask(sheet, row, doubt, prize)
        else:
            sheet["prizes"].append(prize)
    return sheet


def _prize(row: Row, amount: float, label: str, request: SheetRequest) -> SheetPrize:
    if request.label_columns is not None:
        label = ", ".join(filter(None, (row.cell(n - 1) for n in request.label_columns)))
    prize = SheetPrize(amount=amount, label=Text(100).read(label) or None)
    if request.stock_column and (stock := row.cell(request.stock_column - 1)):
        if not re.fullmatch("[1-9][0-9]{0,8}", stock):
            raise Unclear("not_a_stock", stock)
        prize["stock"] = int(stock)
    return prize


def _ask(sheet: Sheet, row: Row, fault: Unclear | InvalidChoice, if_kept: SheetPrize | None = None) -> Sheet:
    answers = _ANSWERS.get(fault.code, ["keep_lines", "skip_lines"] if if_kept else ["skip_lines"])
    values = fault.values if isinstance(fault, Unclear) else []
    sheet["problems"].append(
        {
            "line": row.line,
            "text": row.text,
            "detail": str(fault),
            "code": fault.code,
            "values": values,
            "answers": answers,
            "if_kept": if_kept,
        }
    )
    return sheet


def _columns(header: Row, rows: list[Row], layout: Layout, request: SheetRequest) -> Iterator[SheetColumn]:
    last, chosen = max((len(row.cells) for row in rows), default=0), request.label_columns
    numbers = request.amount_column, request.stock_column, max(chosen or [0])
    for field, number in zip(("/amount_column", "/stock_column", "/label_columns"), numbers, strict=True):
        if number and number > last:
            raise InvalidRequest(field, f"The sheet's last column is {last}.", "out_of_range", maximum=last)
    usual = [*map(layout.label_of, layout.amounts)] or layout.texts[:1]
    labels, stock = usual if chosen is None else [n - 1 for n in chosen], (request.stock_column or 0) - 1
    uses = dict.fromkeys(labels, "label") | dict.fromkeys(layout.amounts, "amount") | {stock: "stock"}
    for place in range(last):
        cells = [row.cell(place) for row in rows if row.cell(place)][:3]
        yield {"heading": header.cell(place) or None, "cells": cells, "use": uses.get(place)}
