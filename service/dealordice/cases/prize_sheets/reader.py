"""Reads a sheet: its heading, its columns, and then each prize in the sheet's number format."""

import base64
import re
from collections.abc import Iterator

from dealordice.cases.prize_sheets import schemas
from dealordice.cases.prize_sheets.amounts import SCALE, YEAR, Amount, decimal_mark, whole_amount
from dealordice.cases.prize_sheets.currencies import SIGN, currency_of, usual_decimal_mark
from dealordice.cases.prize_sheets.entries import Entry, entries_in, totals, unlike_the_rest
from dealordice.cases.prize_sheets.layout import Layout, heading_of, is_serial, layout_of
from dealordice.cases.prize_sheets.problems import Unclear
from dealordice.cases.prize_sheets.schemas import LIMITS, Answer, Sheet, SheetPrize, SheetRequest
from dealordice.cases.prizes import MAX_PRIZES
from dealordice.errors import InvalidChoice, InvalidRequest
from dealordice.money import to_units
from dealordice.sheets.files import table_of_file
from dealordice.sheets.rows import Row, Table, tidy
from dealordice.sheets.text import rows_of_text
from dealordice.validation.errors import blaming
from dealordice.validation.fields import Hundredths, Text

_OTHER_UNIT = re.compile(rf"(?i)(?<!\w){SCALE}|(?<![\d.,])000s?\b|\b(pence|cents)\b|(?<=[($£€])[pcm](?=\))")
_COMMA_IN_A_NUMBER = rf"{SIGN} ?[\d,]+,\d{{3}}|,0\d\d|\d,[\d.]+ ?{SIGN}|(€|R\$) ?[\d.]+,\d\d\b"
_COMMA_BY_LOCALE = {".": r"^[^|]*\d,\d{3}[^|]*$", ",": r"^[^|]*\d,\d\d\b[^|]*$|^[\d,]+$"}


def read_sheet(request: SheetRequest) -> Sheet:
    if (request.text is None) == (request.file is None):
        raise InvalidRequest(
            "/text", "Send either text or file.", "not_allowed" if request.file else "missing"
        )
    with blaming("/text" if request.file is None else "/file"):
        if request.file is None:
            return read_table(Table(rows_of_text(request.text or "", LIMITS)), request)
        try:
            data = base64.b64decode("".join(request.file.split()), validate=True)
        except ValueError:
            raise InvalidChoice("Send the file's bytes in base64.") from None
        return read_table(table_of_file(data, LIMITS, request.worksheet), request)


def read_list(text: str) -> Sheet:
    """Amounts alone, however they are wrapped. Their signs are passed over, and so may differ."""
    unread = Amount("", doubt=Unclear("no_amount"))
    entries = [Entry(row, whole_amount(row.text) or unread) for row in _items(1, tidy(text))]
    sheet = Sheet(prizes=[], currency=None, skipped=[], problems=[], columns=[], worksheets=[])
    return _with_prizes(sheet, entries, decimal_mark([each for _, each in entries]) or ".", SheetRequest())


def _items(line: int, text: str) -> list[Row]:
    """Of "1 5 20 $1,000". A board has three prizes, so "100,250,500" is a list, but "1,500" is not."""
    is_packed = " " not in text and text.count(",") > 1 and not re.search(r",0\d", text)
    return [Row(line, [item]) for item in re.split("," if is_packed else r" ?[;|] ?|,? ", text) if item]


def read_table(table: Table, request: SheetRequest) -> Sheet:
    locale = (request.locale or "").lower().replace("_", "-")
    kept, left_out = set(request.keep_lines or ()), set(request.skip_lines or ())
    sheet = Sheet(
        prizes=[], currency=None, skipped=[], problems=[], columns=[], worksheets=[*table.worksheets]
    )
    if len(table.worksheets) > 1 and request.worksheet is None:
        return _asking(
            sheet, table.rows[0], Unclear("several_worksheets", ", ".join(table.worksheets)), ["worksheet"]
        )
    rows = [row for row in table.rows if row.line not in left_out]
    items = _items(rows[0].line, rows[0].text) if len(rows) == 1 else []
    is_list = len(items) > 1 and all(
        (each := whole_amount(item.text)) and each.value(".") is not None for item in items
    )
    rows = LIMITS.take(items) if is_list else rows
    if (comma := _doubtful_comma(rows, locale)) and comma.line not in kept:
        rows = [Row(row.line, row.cut) if row.cut else row for row in rows]
    above, header = heading_of(rows)
    rows, chosen = rows[len(above) :], request.amount_column and request.amount_column - 1
    whole_rows, stock = rows, request.stock_column
    rows = [row._replace(cells=["" if n == stock else c for n, c in enumerate(row.cells, 1)]) for row in rows]
    layout = layout_of(header, rows, chosen, bool(request.all_columns))
    by_line = {row.line: row for row in whole_rows}
    entries = [Entry(by_line[row.line] if stock else row, each) for row, each in entries_in(rows, layout)]
    answers: list[Answer] = ["amount_column", "all_columns"] if len(layout.numbers) > 1 else ["amount_column"]
    if chosen is None and not request.all_columns:
        if comma and comma.line not in kept:
            layout, answers = Layout([], layout.numbers, Unclear("ambiguous_comma")), [*answers, "keep_lines"]
        elif not layout.numbers and is_serial([each for _, each in entries if each.label]):
            layout = Layout([], [], Unclear("row_numbers"))
    joining = rows[0].line - 1 if rows and layout.amounts and not header.cells else None
    doubtful = [row for row in above if row.line in kept or _may_be_a_prize(row, layout, joining)]
    titles = [entry.doubting("title") for entry in entries_in(doubtful, layout)]
    left_out |= {row.line for row in above if row not in doubtful}
    sheet["skipped"] = [{"line": row.line, "text": row.text} for row in table.rows if row.line in left_out]
    sheet["columns"] = [*_columns(header, whole_rows, layout, request)]
    if layout.doubt:
        at = comma if comma and "keep_lines" in answers else header if header.cells else rows[0]
        return _asking(sheet, at, layout.doubt, answers)

    units = " ".join(header.cell(place) for place in layout.amounts) or header.text
    if scale := _OTHER_UNIT.search(units):
        _asking(sheet, header, Unclear("scaled", scale[0]), ["skip_lines"])
    named = re.findall(
        rf"(?<!\w){SIGN}(?!\w)", " ".join([units, *(row.text for row in above if row is not header)])
    )
    signs = [*(each.sign for _, each in entries if each.sign and not each.doubt), *named]
    sheet["currency"] = next(filter(None, (currency_of(sign, locale) for sign in signs)), None)
    mark = decimal_mark([each for _, each in entries]) or usual_decimal_mark(locale) or "."
    return _with_prizes(sheet, [*titles, *_doubted(entries, mark, sheet["currency"], locale)], mark, request)


def _doubtful_comma(rows: list[Row], locale: str) -> Row | None:
    """The first row such as "$5,3", if cutting at such commas makes an even table, or a price in dollars."""
    widths = [len(row.cut or row.cells) for row in rows if re.search(r"\d", row.text)]
    is_even = len(widths) > 1 and len(set(widths)) == 1
    clear = "|".join(
        filter(None, (_COMMA_IN_A_NUMBER, _COMMA_BY_LOCALE.get(usual_decimal_mark(locale) or "")))
    )
    unclear = (row for row in rows if row.cut and not re.search(clear, row.text))
    return next((row for row in unclear if is_even or re.search(r"[$£]\d+,\d", row.text)), None)


def _may_be_a_prize(title: Row, layout: Layout, joining: int | None) -> bool:
    """If it has an amount where the prizes do, or is on the line that joins a table with no heading."""
    has_amount = any(
        whole_amount(c) and not YEAR.fullmatch(c) for c in map(title.cell, layout.amounts or [0])
    )
    return has_amount or (title.line == joining and len(title.cells) > 1)


def _doubted(entries: list[Entry], mark: str, currency: str | None, locale: str) -> Iterator[Entry]:
    sums, unlike = set(totals(entries, mark)), set(unlike_the_rest(entries))
    for n, entry in enumerate(entries):
        sign = entry.amount.sign
        own = currency_of(sign, locale)
        is_shared = own is None or sign.islower()  # "dollars" or "kr" may be the sheet's own.
        if currency and sign and currency != (currency_of(sign, f"-{currency[:2]}") if is_shared else own):
            entry = entry.doubting("second_currency", own or sign, currency)
        yield entry.doubting("total") if n in sums else entry.doubting("title") if n in unlike else entry


def _with_prizes(sheet: Sheet, entries: list[Entry], mark: str, request: SheetRequest) -> Sheet:
    for row, amount in entries:
        doubt = None if row.line in (request.keep_lines or ()) else amount.doubt
        chosen = request.label_columns
        label = amount.label if chosen is None else ", ".join(filter(None, (row.cell(n - 1) for n in chosen)))
        try:
            if len(sheet["prizes"]) == MAX_PRIZES:
                raise Unclear("too_many", str(MAX_PRIZES))
            units = to_units(Hundredths().read(amount.read(mark)))
            prize = SheetPrize(amount=units, label=Text(100).read(label) or None)
            if request.stock_column and (stock := row.cell(request.stock_column - 1)):
                if not re.fullmatch("[1-9][0-9]{0,8}", stock):
                    raise Unclear("not_a_stock", stock)
                prize["stock"] = int(stock)
        except (Unclear, InvalidChoice) as fault:
            _asking(sheet, row, doubt or fault, ["skip_lines"])
            continue
        if doubt:
            _asking(sheet, row, doubt, ["keep_lines", "skip_lines"])["problems"][-1]["if_kept"] = prize
        else:
            sheet["prizes"].append(prize)
    return sheet


def _asking(sheet: Sheet, row: Row, fault: Unclear | InvalidChoice, answers: list[Answer]) -> Sheet:
    where: schemas.SkippedRow = {"line": row.line, "text": row.text}
    values = fault.values if isinstance(fault, Unclear) else []
    sheet["problems"].append(
        {
            **where,
            "detail": str(fault),
            "code": fault.code,
            "values": values,
            "answers": answers,
            "if_kept": None,
        }
    )
    return sheet


def _columns(
    header: Row, rows: list[Row], layout: Layout, request: SheetRequest
) -> Iterator[schemas.SheetColumn]:
    last, labels = max((len(row.cells) for row in rows), default=0), request.label_columns
    if max([request.amount_column or 0, *(labels or ())]) > last:
        field = "/amount_column" if (request.amount_column or 0) > last else "/label_columns"
        raise InvalidRequest(field, f"The sheet's last column is {last}.", "out_of_range", maximum=last)
    if (request.stock_column or 0) > last:
        raise InvalidRequest(
            "/stock_column", f"The sheet's last column is {last}.", "out_of_range", maximum=last
        )
    for place in range(last):
        cells = [row.cell(place) for row in rows if row.cell(place)][:3]
        is_label = cells and place not in layout.numbers if labels is None else place + 1 in labels
        use = "amount" if place in layout.amounts else "label" if is_label else None
        use = "stock" if place + 1 == request.stock_column else use
        yield {"heading": header.cell(place) or None, "cells": cells, "use": use}
