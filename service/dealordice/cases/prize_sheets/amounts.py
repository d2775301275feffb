"""Finds the amount in a cell or a typed row, and reads its digits in the sheet's number format."""

import re
from decimal import Decimal
from typing import NamedTuple

from dealordice.cases.prize_sheets.currencies import SIGN
from dealordice.cases.prize_sheets.problems import Unclear
from dealordice.sheets.rows import Number

SCALE = (
    r"(?i:[mb]il+[ij]\w+|thou(?:sand)?s?|hundreds?|grand|dozen|la(?:kh|c)s?|crores?|tausend|tsd|duizend"
    r"|mil(?:le|a|lon\w*|h\w+)?|mio|mrd|mln|mn|bn|k)\b|[万億千]"
)
_LETTER = r"[^\W\u3000-\u9fff]"  # Chinese and Japanese put no space beside a number.
_AMOUNT = re.compile(
    rf"(?<!{_LETTER})(?<![.,]\b)(?P<minus>[-\u2212])?(?:(?P<before>{SIGN}) ?(?P<inner>-)?)?"
    r"(?P<digits>(?>\d(?:[\d.,'\u2019]{0,30}\d)?(?: \d{3}(?!\d)){0,5}(?:[.,]\d\d?(?!\d))?|[.,]\d+)"
    rf"(?:[eE][+-]\d\d)?)(?: ?(?:(?P<after>{SIGN})|(?P<minor>p|pence|c|¢|cents?))(?![\w$]))?"
)
_FORMATS = {  # by decimal mark, with thousands in threes or, as in India, twos
    mark: re.compile(
        rf"(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group}'\u2019 ]\d\d)*(?:[{group}'\u2019 ]\d{{3}})+)?"
        rf"(?:[{mark}](?P<part>\d\d?))?"
    )
    for mark, group in (".,", ",.")
}
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_LIST_MARK = re.compile(r"^(#?\d{1,3}[.)]|#\d{1,3}|[•*-])( |$)")
_REMARK = re.compile(r"[(\[][^()\[\]]*[)\]]")
_MARKS = str.maketrans(
    "\u066b\u066c\uff0e\uff0c\uff04\uffe1\uffe5\uffe6", ".,.,$£¥₩"
)  # Arabic and full-width
_STYLES = [("remark", r"(?i)[(\[](?!(worth |value:? )?$)[^)\]]*$"), ("colon", ": ?$"), ("last", ".")]
# How the text around an amount, which stands between \0 and \1, may change it.
_DOUBTS = [
    ("scaled", re.compile(rf"\x01(?:[ (-]*(?:and a half )?({SCALE})| ([mM])$|({_LETTER}+))")),
    (
        "runs_on",
        re.compile(r"\x01(?:[-\u2013/:]|[.,] )\d|\d[-\u2013/:]\0|[$£€]\x01 \d"),
    ),  # "$5-10", "$1, 200"
    ("runs_on", re.compile(r"\w \0\d+ [1-9]\d\d|\d [1-9]\d\d\x01 \w")),  # "Dinner for 2 150 €"
    ("multiplied", re.compile(r"^\d+ \0|(?<!\w)(?<!\d )[x\u00d7] ?\d+\b|\b\d+ ?[x\u00d7](?!\w| \d)")),
    ("amid_words", re.compile(r"\w.*\0.*\x01[^\w()\[\]]*\w")),  # "Two $10 vouchers"
    ("amid_words", re.compile(r"(?i)\b(?:min|minimum|spend|over|under|up to|ab|dès|vanaf|desde)\W*\0")),
]
_LONGEST_ROW = 300  # No prize is longer, and patterns that backtrack must not be given a whole sheet.
YEAR = re.compile(r"20[1-4]\d")


class Amount(NamedTuple):
    """A number as it was written."""

    digits: str
    sign: str = ""
    is_minor: bool = False  # in pence or cents
    is_exact: bool = False  # as a workbook holds it, in no country's format
    label: str = ""
    style: str = "column"  # or where it stands in its label, as in _STYLES
    doubt: Unclear | None = None

    @property
    def is_marked(self) -> bool:
        return bool(self.sign) or self.is_minor

    def value(self, decimal_mark: str) -> Decimal | None:
        if self.is_exact:
            return Decimal(self.digits)
        if not (found := _FORMATS[decimal_mark].fullmatch(self.digits)):
            return None
        whole = re.sub(r"\D", "", found["whole"] or "0")
        return Decimal(f"{whole}.{found['part'] or 0}") / (100 if self.is_minor else 1)

    def read(self, decimal_mark: str) -> Decimal:
        if (value := self.value(decimal_mark)) is not None:
            return value
        if _THOUSANDS_OR_DECIMALS.fullmatch(self.digits):
            decimals = self.digits[:-1] if self.digits.endswith("0") else "at most two decimals"
            raise Unclear("ambiguous_number", self.digits, self.digits.replace(".", ""), decimals)
        raise Unclear("number_format", self.digits, "1,250.50" if decimal_mark == "." else "1.250,50")


def decimal_mark(amounts: list[Amount]) -> str | None:
    """The mark that reads more of the amounts, if either does. "1.000" is no evidence."""
    telling = [amount for amount in amounts if not _THOUSANDS_OR_DECIMALS.fullmatch(amount.digits)]
    points, commas = (sum(amount.value(mark) is not None for amount in telling) for mark in ".,")
    return None if points == commas else "." if points > commas else ","


def whole_amount(cell: str) -> Amount | None:
    """If the cell is an amount and nothing else."""
    text = _plain(cell)
    if zero := re.fullmatch(rf"({SIGN}) ?-|- ?({SIGN})", text):  # as Excel's accounting format writes it
        return Amount("0", zero[1] or zero[2])
    found = _AMOUNT.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", text))
    return _amount(found, cell) if found and found["digits"] != "000" else None  # "£000" is a heading's unit.


def amount_in(cell: str) -> Amount | None:
    """The number that has a currency's sign or, if none has, the one that ends or starts the text."""
    if (whole := whole_amount(cell)) or len(cell) > _LONGEST_ROW:
        return whole
    text = _LIST_MARK.sub("", _plain(cell))
    outside = _REMARK.sub(lambda remark: " " * len(remark[0]), text).rstrip()
    signed = [found for found in _AMOUNT.finditer(text) if found["before"] or found["after"]]
    bare = [found for found in _AMOUNT.finditer(outside) if not YEAR.fullmatch(found[0])]
    if not (
        candidates := signed or [each for each in bare if each.start() == 0 or each.end() == len(outside)]
    ):
        return None
    found = candidates[-1]
    before, after, amount = text[: found.start()], text[found.end() :], _amount(found, cell)
    marked = f"{before}\0{found[0]}\1{after}"
    doubts = (
        Unclear(code, *filter(None, hit.groups())) for code, rule in _DOUBTS if (hit := rule.search(marked))
    )
    doubt = amount.doubt or next(doubts, Unclear("several_amounts") if len(signed or bare) > 1 else None)
    label = " ".join(re.sub(r"\(\s*\)", "", f"{before} {after}").split()).strip(" :,=\u2013\u2014-")
    style = next((name for name, rule in _STYLES if re.search(rule, before)), "first")
    return amount._replace(label=label, style=style, doubt=doubt)


def _amount(found: re.Match[str], cell: str) -> Amount:
    digits, minor = found["digits"], found["minor"]
    is_exact = bool(re.fullmatch(r"\d+(\.\d+)?" + ("" if isinstance(cell, Number) else "[eE].*"), digits))
    sign = found["before"] or found["after"] or ("£" if minor in ("p", "pence") else "")
    doubt = Unclear("negative", found[0]) if found["minus"] or found["inner"] else None
    return Amount(digits, sign, bool(minor), is_exact, doubt=doubt)


def _plain(text: str) -> str:
    """With any script's digits and marks as ours, and without the dash of "5,-" or India's "5/-"."""
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text.translate(_MARKS))
    return re.sub(
        r"(?<=\d)(?:([.,])[-\u2013\u2014]+| ?/[-=])(?!\d)", lambda m: f"{m[1]}00" if m[1] else "", text
    )
