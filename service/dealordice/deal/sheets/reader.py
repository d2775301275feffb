"""Decides the separator and the number format for a sheet as a whole, and then reads each row."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from babel import Locale
from babel.numbers import get_decimal_symbol, get_territory_currencies

from dealordice.deal.formats import MAX_PRIZES
from dealordice.deal.sheets import rows as table
from dealordice.deal.sheets.amounts import Amount, scale_in, sign_in
from dealordice.deal.sheets.rows import NO_SEPARATOR, Row
from dealordice.deal.sheets.schemas import Sheet, SheetPrize, SheetProblem, SkippedRow
from dealordice.deal.sheets.vocabulary import vocabulary
from dealordice.errors import InvalidChoice
from dealordice.money import to_units
from dealordice.validation.fields import Hundredths, Text

MAX_CHARACTERS, MAX_ROWS = 20_000, 300

_TOTAL = re.compile(r"(grand |sub-?)?(total|sum):?", re.IGNORECASE)
_TOO_LARGE = f"A sheet has at most {MAX_CHARACTERS:,} characters, in {MAX_ROWS} rows."
_NO_AMOUNT = 'No amount was found. Give it its own column, or a sign: "$5 A cake".'
_SEVERAL = "There is more than one number. Give each prize a row, with just its amount and label."
_TWO_WAYS = (
    "Its comma could be part of the amount, or end a column. Add a heading, or use tabs or semicolons."
)


class _Reading(NamedTuple):
    separator: str
    sheet: Sheet
    lines: list[tuple[int, str]]  # those of the prizes

    @property
    def amounts(self) -> list[float]:
        return [prize["amount"] for prize in self.sheet["prizes"]]

    @property
    def doubts(self) -> int:
        return len(self.sheet["problems"]) + len(self.sheet["skipped"])


def read_sheet(text: str, locale: Locale | None = None) -> Sheet:
    """`locale` only breaks a tie. Raises InvalidChoice if the sheet is too large to be a list of prizes."""
    text = re.sub("[\ufeff\u200b\u200e\u200f]", "", text).replace("\u00a0", " ").replace("\u202f", " ")
    text = re.sub(r"(?<=\d[.,])[\u2013\u2014]", "-", text)  # A Swiss price ends in a dash, of any length.
    if len(text) > MAX_CHARACTERS or len(re.findall(r"[^\s,;][^\r\n]*", text)) > MAX_ROWS:
        raise InvalidChoice(_TOO_LARGE)
    if listed := table.as_list(text):
        if len(listed) > MAX_ROWS:
            raise InvalidChoice(_TOO_LARGE)
        return _read(listed, NO_SEPARATOR, locale).sheet
    if hint := re.match(r"sep=(.)(?=[\r\n])", text):  # Excel's own way of saying
        text, separators = text[hint.end() :], [hint[1]]
    else:
        separators = (
            ["\t"] if "\t" in text.strip() else [*(mark for mark in ";|," if mark in text), NO_SEPARATOR]
        )
    readings = [_read(table.find_amounts(table.split(text, mark)), mark, locale) for mark in separators]
    fewest = min(reading.doubts for reading in readings)
    return _choose([reading for reading in readings if reading.doubts == fewest], text, locale)


def _choose(best: Sequence[_Reading], text: str, locale: Locale | None) -> Sheet:
    """Only a comma can belong to a number, so only commas against no columns at all can be a real tie."""
    columns, whole = best[0], best[-1]
    if columns.separator != "," or columns is whole:
        return columns.sheet
    cut = table.split(text, ",")
    if columns.amounts == whole.amounts:
        return (columns if '"' in text or not re.search(", ", text) else whole).sheet
    widths = {
        len(row.cells) for row in cut if row.line >= min(line for line, _ in columns.lines or [(0, "")])
    }
    headings = [row for row in columns.sheet["skipped"] if " | " in row["text"]]
    if len(widths) > 1 or any(re.match(r"\d", prize["label"] or "") for prize in columns.sheet["prizes"]):
        return whole.sheet
    if headings and ", " not in text:
        return columns.sheet
    if locale:
        return whole.sheet
    problems = [SheetProblem(line=line, text=row, detail=_TWO_WAYS) for line, row in whole.lines]
    return {**whole.sheet, "prizes": [], "problems": problems + whole.sheet["problems"]}


def _read(rows: Sequence[Row], separator: str, locale: Locale | None) -> _Reading:
    headings = _headings(rows)
    rows = rows[len(headings) :]
    amounts = [amount for row in rows for amount in row.amounts if not amount.fault]
    mark = _decimal_mark(amounts, locale)
    signs = [*(amount.sign for amount in amounts), *(sign_in(row.text) for row in reversed(headings))]
    currency = next(filter(None, (_currency(sign, locale) for sign in signs)), None)

    skipped = [SkippedRow(line=row.line, text=row.text) for row in headings]
    reading = _Reading(
        separator, {"prizes": [], "currency": currency, "skipped": skipped, "problems": []}, []
    )
    for row in headings[-1:]:
        if fault := scale_in(row.text):
            reading.sheet["problems"].append({"line": row.line, "text": row.text, "detail": fault})
    for row in rows:
        try:
            _require_currency(row, currency, locale)
            prize = _prize(row, mark, reading.amounts, is_last=row is rows[-1])
        except ValueError as fault:
            reading.sheet["problems"].append({"line": row.line, "text": row.text, "detail": str(fault)})
        else:
            reading.sheet["prizes"].append(prize)
            reading.lines.append((row.line, row.text))
    return reading


def _headings(rows: Sequence[Row]) -> list[Row]:
    """They end with the one that names the columns. Any row below that is a prize."""
    above = list(itertools.takewhile(lambda row: not row.amounts, rows))
    if len(above) == len(rows):
        return []
    return next((above[: place + 1] for place, row in enumerate(above) if " | " in row.text), above)


def _decimal_mark(amounts: Sequence[Amount], locale: Locale | None) -> str:
    """The one that reads more of the amounts. "1.000" is no evidence for either."""
    telling = [amount for amount in amounts if not amount.may_be_thousands_or_decimals]
    points, commas = (sum(amount.value(mark) is not None for amount in telling) for mark in ".,")
    if points == commas:
        return "," if locale and get_decimal_symbol(locale) == "," else "."
    return "." if points > commas else ","


def _currency(sign: str, locale: Locale | None) -> str | None:
    if locale and sign:
        for code in get_territory_currencies(locale.territory or ""):
            if unicodedata.normalize("NFKC", locale.currency_symbols.get(code, code)) == sign:
                return code
    codes = {code for form in (sign, sign.rstrip(".")) for code in vocabulary().signs.get(form, [])}
    return codes.pop() if len(codes) == 1 else None


def _require_currency(row: Row, currency: str | None, locale: Locale | None) -> None:
    for amount in row.amounts:
        if (own := _currency(amount.sign, locale)) and currency not in (None, own):
            raise ValueError(f"This is in {own}, but an earlier row is in {currency}.")


def _prize(row: Row, mark: str, earlier: Sequence[float], *, is_last: bool) -> SheetPrize:
    if len(row.amounts) != 1:
        raise ValueError(_SEVERAL if row.amounts else _NO_AMOUNT)
    [amount] = row.amounts
    units = to_units(Hundredths().read(_value(amount, mark)))
    is_the_sum = is_last and row.label and len(earlier) >= 3 and 0 < units == round(sum(earlier), 2)
    if is_the_sum or _TOTAL.fullmatch(row.label):
        raise ValueError(
            "This looks like a total. Remove the row, or if it is a prize, rename it and move it up."
        )
    if len(earlier) == MAX_PRIZES:
        raise ValueError(f"A board has at most {MAX_PRIZES} prizes.")
    return {"amount": units, "label": Text(100).read(row.label) or None}


def _value(amount: Amount, mark: str) -> Decimal:
    if amount.fault:
        raise ValueError(amount.fault)
    if (value := amount.value(mark)) is not None:
        return value
    if amount.may_be_thousands_or_decimals:
        thousands, decimals = amount.digits.replace(".", ""), f"{float(amount.digits):.2f}"
        raise ValueError(
            f'"{amount.digits}" could mean thousands or decimals. Write {thousands} or {decimals}.'
        )
    example = "1,250.50" if mark == "." else "1.250,50"
    raise ValueError(f'"{amount.digits}" is not clear. Write it as the others are written, as in {example}.')
