"""Splits a sheet into rows of cells, at the one separator that it uses."""

import csv
import io
import re
from typing import NamedTuple

from dealordice.deal.sheets.amounts import Amount, amount_in, split_running_text

_NO_SEPARATOR, _KEPT_COMMA = "\0", "\ud800"  # No decoded text has a lone surrogate.
_COMMA_BESIDE_A_NUMBER = re.compile(r"[^\d\s],[^\w\s]?\d|\d ?[^\w\s]?,[^\d\s]")  # as in "Mug,$5"


class Row(NamedTuple):
    line: int
    cells: list[str]
    amounts: dict[int, Amount]  # the cells that are wholly amounts, by their place
    has_doubtful_comma: bool = False

    @property
    def text(self) -> str:
        return " | ".join(filter(None, self.cells))

    @property
    def has_columns(self) -> bool:
        return sum(map(bool, self.cells)) > 1

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def joined(self, left_out: set[int]) -> str:
        return ", ".join(cell for place, cell in enumerate(self.cells) if cell and place not in left_out)


def row_of(line: int, cells: list[str]) -> Row:
    return Row(line, cells, {place: found for place, cell in enumerate(cells) if (found := amount_in(cell))})


def as_list(text: str) -> list[Row]:
    """Items such as "1 5 20 $1,000". Commas separate them only if nothing else does."""
    items = re.split(r"\s*[;\t]\s*|,?\s+", text.strip())
    is_amount = (whole := amount_in(items[0])) and whole.is_readable()
    # A board has three prizes or more, so "100,250,500" is a list, but "1,500" and "2,00,000" are not.
    if len(items) == 1 and not (is_amount and (text.count(",") < 2 or re.search(r",0\d", text))):
        items = items[0].split(",")
    return [row_of(1, [item]) for item in items if item]


def split(text: str, usual_mark: str | None) -> list[Row]:
    """Blank rows are left out. `usual_mark` is the writer's decimal mark, if it is known."""
    if hint := re.match(r"sep=([^\" \n])(?=\n)", text):  # Excel's own way of saying
        return _split(text[hint.end() :], hint[1])
    if rule := re.search(r"(?m)^(?=.*\|)[ |:]*-[ |:-]*$", text):  # the row under a Markdown table's heading
        return _split(re.sub(r"(?m)^ *\||\| *$", "", text[: rule.start()] + text[rule.end() :]), "|")
    tables = {mark: _split(text, mark) for mark in "\t;|" if mark in text}
    if "\t" in text.strip() and 2 * sum(len(row.cells) > 1 for row in tables["\t"]) >= len(tables["\t"]):
        return tables["\t"]
    if "," in text:  # The comma of "5,-" is always its number's.
        tables[","] = _split_at_commas(re.sub(r"(?<=\d),(?=-(?!\W?\d))", _KEPT_COMMA, text), usual_mark)
    fit = {mark: sum(len(row.cells) > 1 and bool(row.amounts) for row in tables[mark]) for mark in tables}
    best = max(fit, key=fit.__getitem__, default=None)
    is_slip = "," in fit and 2 * fit[","] < len(tables[","]) and re.search(r"\d, \d{3}\b", text)  # "$1, 200"
    is_prose = best == "," and (is_slip or (not fit[best] and ", " in text and '",' not in text))
    return _split(text, _NO_SEPARATOR) if best is None or is_prose else tables[best]


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    found, line = [], 1
    try:
        for cells in reader:
            found.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:  # A quote that was typed, as in "Mona Lisa" print, and is no spreadsheet's.
        found += enumerate((rest.split(separator) for rest in text.split("\n")[line - 1 :]), line)
    rows = (row_of(n, [" ".join(cell.replace(_KEPT_COMMA, ",").split()) for cell in row]) for n, row in found)
    return [row for row in rows if any(row.cells)]


def _split_at_commas(text: str, usual_mark: str | None) -> list[Row]:
    """A comma between digits may end a cell (`cut`) or belong to a number (`kept`), so both are tried."""
    cut, kept = _split(text, ","), _split(re.sub(r"(?<=\d),(?=\d)", _KEPT_COMMA, text), ",")
    doubtful = [a._replace(has_doubtful_comma=a.cells != b.cells) for a, b in zip(cut, kept, strict=True)]
    if not (differing := [row for row in doubtful if row.has_doubtful_comma]):
        return cut
    joined = "\n".join(b.text for a, b in zip(doubtful, kept, strict=True) if a.has_doubtful_comma)
    numbers = re.findall(r"(?<![\d.])[\d.]++(?:,[\d.]*\d)+", joined)  # what kept commas would make
    has_decimals = any(re.search(r",\d\d?$", number) for number in numbers)
    have_signs = set(numbers) <= {amount.digits for amount in split_running_text(joined)[0]}
    is_uneven = len({len(row.cells) for row in cut if re.search(r"\d", row.text)}) > 1

    lines, above = text.split("\n"), cut[: doubtful.index(differing[0])]
    wordy = (row for row in above if row.has_columns and not (row.amounts or split_running_text(row.text)[0]))
    # A heading, written as "Prize,Value", tells how many cells a row has.
    if width := next((len(row.cells) for row in wordy if re.search(r",\S", lines[row.line - 1])), 0):
        if have_signs and not has_decimals and (is_uneven or re.search(r",0\d\d", joined)):
            return kept  # a typed $1,000
        are_prices = have_signs and not re.search(r",\d\b", joined)  # as 2,50 € is, and $5,3 is not
        mended = kept if are_prices or not has_decimals else doubtful
        return [new if any(row.cells[width:]) else row for row, new in zip(cut, mended, strict=True)]

    # With no heading, a reading that alone gives each row one amount wins. Then the sheet's look decides.
    is_csv, is_numbered = _COMMA_BESIDE_A_NUMBER.search(text), numbering(cut) is not None
    cut_fits = all(len(row.amounts) - is_numbered == 1 for row in differing) and ",00" not in joined
    kept_fits = all(Amount(number).is_readable() for number in numbers) and not (is_csv and has_decimals)
    looks_cut = not have_signs and (is_csv or (is_numbered and usual_mark == "," and not has_decimals))
    if cut_fits and (looks_cut or not kept_fits):
        return cut
    if _may_be_prices_and_counts(joined, numbers, is_uneven, usual_mark):
        return doubtful
    looks_typed = not is_csv and (have_signs or is_uneven or usual_mark == ("," if has_decimals else "."))
    return kept if looks_typed or (not cut_fits and (kept_fits or not is_csv)) else doubtful


def _may_be_prices_and_counts(text: str, numbers: list[str], is_uneven: bool, usual_mark: str | None) -> bool:
    """As "$5,3" may be. Any one hint is common in true decimals, so it takes two."""
    are_pairs = all(re.fullmatch(r"\d+,[1-9]\d?", number) for number in numbers)
    cells = re.split(r"[,|\n]", text)
    found = [amount for cell in cells for amount in (amount_in(cell.strip()), *split_running_text(cell)[0])]
    signed = {amount.digits for amount in found if amount and amount.sign}
    signs_lead = all(number.partition(",")[0] in signed for number in numbers)
    has_one_decimal = any(number[-2] == "," for number in numbers)
    takes_a_point = usual_mark != "," and bool(re.search(r"(?<!R)[$£] ?\d", text))  # Brazil's R$ does not.
    return are_pairs and signs_lead and has_one_decimal + takes_a_point + (not is_uneven) >= 2


def numbering(rows: list[Row]) -> int | None:
    """The first column of numbers, if they run 1, 2, 3."""
    rows = [row for row in rows if row.amounts and row.has_columns]
    place = min((min(row.amounts) for row in rows), default=0)
    numbers = [row.cells[place] for row in rows if place in row.amounts]
    return place if len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))] else None
