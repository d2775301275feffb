"""Decides the separator and the number format for a sheet as a whole, and then reads each row."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from babel import Locale
from babel.numbers import get_decimal_symbol, get_territory_currencies

from dealordice.deal.formats import MAX_PRIZES
from dealordice.deal.sheets import headings
from dealordice.deal.sheets import rows as table
from dealordice.deal.sheets.amounts import Amount, sign_in
from dealordice.deal.sheets.rows import NO_SEPARATOR, Row
from dealordice.deal.sheets.schemas import Sheet, SheetPrize, SheetProblem, SkippedRow
from dealordice.deal.sheets.vocabulary import vocabulary
from dealordice.errors import InvalidChoice
from dealordice.money import to_units
from dealordice.validation.fields import Hundredths, Text

MAX_CHARACTERS, MAX_ROWS = 20_000, 300

_USUAL = {"USD", "GBP", "INR"}  # What dollars, pounds and rupees mean, with nothing else to go by.
_TOTAL = re.compile(r"(grand |sub-?)?(total|sum):?", re.IGNORECASE)
_TOO_LARGE = f"A sheet has at most {MAX_CHARACTERS:,} characters, in {MAX_ROWS} rows."
_NO_AMOUNT = (
    'No amount was found. Give it its own column, or a sign: "$5 A cake". If this is no prize, remove it.'
)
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
        return len({row["line"] for row in (*self.sheet["problems"], *self.sheet["skipped"])})


def read_sheet(text: str, locale: Locale | None = None) -> Sheet:
    """`locale` only breaks a tie. Raises InvalidChoice if the sheet is too large to be a list of prizes."""
    text = _cleaned(text)
    if len(text) > MAX_CHARACTERS or len(re.findall(r"[^\s,;][^\r\n]*", text)) > MAX_ROWS:
        raise InvalidChoice(_TOO_LARGE)
    listed = [] if re.search("[\r\n]", text.strip()) else table.as_list(text)
    if len(listed) > MAX_ROWS:
        raise InvalidChoice(_TOO_LARGE)
    if len(listed) > 1 and all(item.amounts for item in listed):
        return _read([], listed, NO_SEPARATOR, locale).sheet
    if hint := re.match(r"sep=(.)(?=[\r\n])", text):  # Excel's own way of saying
        text, separators = text[hint.end() :], [hint[1]]
    else:
        separators = _separators(text)
    readings = [_read_columns(text, mark, locale) for mark in separators]
    fewest = min(reading.doubts for reading in readings)
    return _choose([reading for reading in readings if reading.doubts == fewest], text, locale)


def read_list(text: str) -> Sheet:
    """Amounts alone, however they are wrapped. Their signs are passed over, and so may differ."""
    items = [
        item._replace(amounts=[amount._replace(sign="") for amount in item.amounts])
        for item in table.as_list(_cleaned(text))
    ]
    return _read([], items, NO_SEPARATOR, None).sheet


def _cleaned(text: str) -> str:
    text = re.sub("[\ufeff\u200b\u200e\u200f]", "", text).replace("\u00a0", " ").replace("\u202f", " ")
    text = re.sub(r"(?<=\d[.,])[\u2013\u2014]", "-", text)  # A Swiss price ends in a dash, of any length.
    return re.sub(r"(?<=\d) ?/[-=](?!\d)", "", text)  # An Indian one may end in "/-".


def _separators(text: str) -> list[str]:
    """Tabs are a spreadsheet's own, and rule out the others, unless they are strays among another's rows."""
    if "\t" not in text.strip():
        return [*(mark for mark in ";|," if mark in text), NO_SEPARATOR]
    lines = [line for line in text.splitlines() if line.strip()]
    if 2 * sum("\t" in line for line in lines) >= len(lines):
        return ["\t"]
    return ["\t", *(mark for mark in ";|," if all(mark in line for line in lines))]


def _choose(best: Sequence[_Reading], text: str, locale: Locale | None) -> Sheet:
    """Only a comma can belong to a number, so only commas against no columns at all can be a real tie."""
    columns, whole = best[0], best[-1]
    if (columns.separator, whole.separator) != (",", NO_SEPARATOR):
        return columns.sheet
    cut = table.split(text, ",")
    if columns.amounts == whole.amounts:
        is_prose = ", " in text and '"' not in text and not columns.sheet["problems"]
        return (whole if is_prose else columns).sheet
    widths = {
        len(row.cells) for row in cut if row.line >= min(line for line, _ in columns.lines or [(0, "")])
    }
    has_header = any(" | " in row["text"] for row in columns.sheet["skipped"])
    if len(widths) > 1 or any(re.match(r"\d", prize["label"] or "") for prize in columns.sheet["prizes"]):
        return whole.sheet
    if has_header and ", " not in text:
        return columns.sheet
    if locale:
        return whole.sheet
    problems = [SheetProblem(line=line, text=row, detail=_TWO_WAYS) for line, row in whole.lines]
    return {**whole.sheet, "prizes": [], "problems": problems + whole.sheet["problems"]}


def _read_columns(text: str, separator: str, locale: Locale | None) -> _Reading:
    rows = table.find_amounts(table.split(text, separator))
    count = headings.count_headings(rows)
    return _read(rows[:count], table.without_numbering(rows[count:]), separator, locale)


def _read(above: Sequence[Row], rows: Sequence[Row], separator: str, locale: Locale | None) -> _Reading:
    amounts = [amount for row in rows for amount in row.amounts if not amount.fault]
    mark = _decimal_mark(amounts, locale)
    signs = [*(amount.sign for amount in amounts), *(sign_in(row.text) for row in reversed(above))]
    currency = next(filter(None, (_currency(sign, locale) for sign in signs)), None)

    faults = list(headings.faults(above, rows))
    if faults and rows and faults[0][0] is rows[0]:
        rows = rows[1:]
    prizes: list[SheetPrize] = []
    lines = []
    for row in rows:
        try:
            _require_currency(row, currency, locale)
            prizes.append(_prize(row, mark, [prize["amount"] for prize in prizes], is_last=row is rows[-1]))
            lines.append((row.line, row.text))
        except ValueError as fault:
            faults.append((row, str(fault)))
    skipped = [SkippedRow(line=row.line, text=row.text) for row in above]
    problems = [SheetProblem(line=row.line, text=row.text, detail=fault) for row, fault in faults]
    return _Reading(
        separator, Sheet(prizes=prizes, currency=currency, skipped=skipped, problems=problems), lines
    )


def _decimal_mark(amounts: Sequence[Amount], locale: Locale | None) -> str:
    """The one that reads more of the amounts. "1.000" is no evidence for either."""
    telling = [amount for amount in amounts if not amount.may_be_thousands_or_decimals]
    points, commas = (sum(amount.value(mark) is not None for amount in telling) for mark in ".,")
    if points == commas:
        return "," if locale and get_decimal_symbol(locale) == "," else "."
    return "." if points > commas else ","


def _currency(sign: str, locale: Locale | None) -> str | None:
    named = set(vocabulary().names.get(sign, ()))
    if locale and sign:
        for code in get_territory_currencies(locale.territory or ""):
            if (
                code in named
                or unicodedata.normalize("NFKC", locale.currency_symbols.get(code, code)) == sign
            ):
                return code
    signed = {code for form in (sign, sign.rstrip(".")) for code in vocabulary().signs.get(form, [])}
    codes = named & _USUAL or named or signed
    return codes.pop() if len(codes) == 1 else None


def _require_currency(row: Row, currency: str | None, locale: Locale | None) -> None:
    for amount in row.amounts:
        own, named = _currency(amount.sign, locale), vocabulary().names.get(amount.sign, ())
        if (own or named) and currency not in (None, own, *named):
            raise ValueError(f"This is in {own or amount.sign}, but an earlier row is in {currency}.")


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
        thousands = amount.digits.replace(".", "")
        decimals = amount.digits[:-1] if amount.digits.endswith("0") else "at most two decimals"
        raise ValueError(
            f'"{amount.digits}" could mean thousands or decimals. Write {thousands} or {decimals}.'
        )
    example = "1,250.50" if mark == "." else "1.250,50"
    raise ValueError(f'"{amount.digits}" is not clear. Write it as the others are written, as in {example}.')
